# SG-SPEN with the default recipe but a weaker blend, and its network alone, on the plain rules.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    with_rules: false
    blend: 0.3
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 1500
