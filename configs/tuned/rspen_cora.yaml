# R-SPEN with the parts of the recipe that need no search, on the plain rules.
model:
  class_path: sgspen.methods.RSPEN
  init_args:
    hinge: 0.1
    noise_run: 24.0
    anchor: 1.0
    memory: true
    network: {steps: 6, noise: 0.7}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 1500
