# SG-SPEN with the default recipe, and its network alone, on the plain rules.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    with_rules: false
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 1500
