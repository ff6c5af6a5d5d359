# PG as published, with the parametric baseline and the plain rules.
# With one sample or a weak entropy bonus, some seeds end with the authors labelled `editor`.
model:
  class_path: sgspen.methods.PG
  init_args:
    baseline: parametric
    samples: 4
    entropy: 1.5
    network: {masking: 0.0, boundary: 0.0, lstm_width: 0, energy_width: 64}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 4000
