model:
  class_path: sgspen.methods.RSPEN
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all}
