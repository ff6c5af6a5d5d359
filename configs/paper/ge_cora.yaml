# GE as published: a CRF on token features, with the plain pack's token rules as labelled features.
# They allow `author` and `editor` alike, so without `first_label` the seed picks one.
model:
  class_path: sgspen.methods.GE
  init_args:
    first_label: 0.02
    network: {masking: 0.0, boundary: 0.0, lstm_width: 0}
    optimization: {l2: 3.0e-3}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain, batch_size: 128}
trainer:
  max_steps: 1000
