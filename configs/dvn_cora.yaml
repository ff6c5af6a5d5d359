# DVN with its tuned settings, on the rich rules and every web citation.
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
  init_args: {pool: all, min_count: 3}
trainer:
  max_steps: 3000
