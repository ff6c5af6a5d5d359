model:
  class_path: sgspen.methods.PG
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all}
