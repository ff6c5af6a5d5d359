# PG as published, with the ema baseline and the plain rules.
model:
  class_path: sgspen.methods.PG
  init_args:
    baseline: ema
    entropy: 0.5
    network: {masking: 0.0, boundary: 0.0, lstm_width: 0, energy_width: 64}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 4000
