# Six validation trials: how widely the method explores, and the blend.
# `make tuning` runs them here, and `wandb sweep FILE` through W&B.
project: sgspen
method: grid
metric: {name: val/token_accuracy, goal: maximize}
parameters:
  model.search.budget: {values: [50, 200, 800]}
  model.blend: {values: [0.3, 0.6]}
command: ['${env}', python, -m, sgspen, fit, --config, configs/tuned/sg_cora.yaml, --data.test=false,
          '${args}']
