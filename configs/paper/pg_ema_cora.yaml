# PG as published, with the ema baseline and the plain rules.
# With a weaker entropy bonus, some seeds never try another label for the authors than `editor`.
model:
  class_path: sgspen.methods.PG
  init_args:
    baseline: ema
    entropy: 2.0
    network: {masking: 0.0, boundary: 0.0, lstm_width: 0, energy_width: 64}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 4000
