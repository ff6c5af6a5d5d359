# GE with the rich pack's token rules as labelled features, and the BiLSTM encoder.
model:
  class_path: sgspen.methods.GE
  init_args:
    network: {masking: 0.0}
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all, min_count: 3}
