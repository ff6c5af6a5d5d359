# Six validation trials: how widely the method explores, and the blend.
# `make tuning` runs them here, and `wandb sweep FILE` through W&B.
project: sgspen
method: grid
metric: {name: val/token_accuracy, goal: maximize}
parameters:
  model.spread: {values: [1.5, 3.0, 6.0]}
  model.blend: {values: [0.0, 0.15]}
command: ['${env}', python, -m, sgspen, fit, --config, configs/tuned/dvn_cora.yaml, --data.test=false,
          '${args}']
