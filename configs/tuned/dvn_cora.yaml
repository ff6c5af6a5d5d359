# DVN with the parts of the recipe that need no search, on the plain rules.
model:
  class_path: sgspen.methods.DVN
  init_args:
    regression: 0.01
    samples: 16
    spread: 3.0
    noise_run: 8.0
    anchor: 1.0
    memory: true
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 1500
