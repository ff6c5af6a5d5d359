# The recipe on the plain rules.
model:
  class_path: sgspen.methods.SGSPEN
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 4000
