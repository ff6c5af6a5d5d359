# GE as published: a CRF on token features, with the plain pack's token rules as labelled features.
model:
  class_path: sgspen.methods.GE
  init_args:
    score: kl
    network: {masking: 0.0, boundary: 0.0, lstm_width: 0}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain, batch_size: 128}
trainer:
  max_steps: 600
