model:
  class_path: sgspen.methods.DVN
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all}
