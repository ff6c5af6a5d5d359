# A W&B sweep over α, δ and the search budget of SG-SPEN as published:
#   wandb sweep configs/sweep.yaml && wandb agent SWEEP_ID
# It chooses by validation labels.
project: sgspen
method: random
run_cap: 24
metric: {name: val/token_accuracy, goal: maximize}
parameters:
  model.alpha: {distribution: log_uniform_values, min: 0.3, max: 10.0}
  model.search.margin: {distribution: log_uniform_values, min: 0.01, max: 30.0}
  model.search.budget: {values: [100, 300, 1000]}
command: ['${env}', python, -m, sgspen, fit, --config, configs/paper/sg_cora.yaml, '${args}']
