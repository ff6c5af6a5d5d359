# PG with the parts of the recipe that need no search, on the plain rules.
model:
  class_path: sgspen.methods.PG
  init_args:
    baseline: samples
    samples: 4
    entropy: 2.0
    boundary: 0.5
    anchor: 0.3
    memory: true
    optimization: {learning_rate: 4.0e-3}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 1500
