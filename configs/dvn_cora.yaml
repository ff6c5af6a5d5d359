# DVN with the rich rules and the BiLSTM encoder.
model:
  class_path: sgspen.methods.DVN
  init_args:
    network: {masking: 0.0, boundary: 0.0}
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all, min_count: 3}
trainer:
  max_steps: 5500
