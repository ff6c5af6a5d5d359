# The recipe on the plain rules. More text or more steps did no better on validation.
model:
  class_path: sgspen.methods.SGSPEN
  init_args: {alpha: 6.0}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 1500
