# GE with the rich pack's token rules as labelled features, and the recipe's encoder.
model:
  class_path: sgspen.methods.GE
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all, min_count: 3}
