# Train with `sgspen fit --config config.yaml`. Paths are relative to this file.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    search:
      budget: 40  # calls of the reward for each string in a step; Python is slow
data:
  class_path: sgspen.data.TextFile
  init_args:
    rules: rules.yaml
    train: sample.txt
    batch_size: 16
trainer:
  max_steps: 400
