model:
  class_path: sgspen.methods.GE
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all}
