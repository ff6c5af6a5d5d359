# R-SPEN with its tuned settings, on the rich rules and every web citation.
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
  init_args: {pool: all, min_count: 3}
trainer:
  max_steps: 3000
