# R-SPEN with the rich rules and the BiLSTM encoder.
model:
  class_path: sgspen.methods.RSPEN
  init_args:
    alpha: 0.1
    network: {masking: 0.0, boundary: 0.0, noise: 2.0, steps: 6}
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all, min_count: 3}
trainer:
  max_steps: 5500
