# SG-SPEN on Cora from the 49 plain rules, with the default settings.
model:
  class_path: sgspen.methods.SGSPEN
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
