# DVN with the rich rules and the recipe's backbone, for as long as configs/sg_cora.yaml trains.
model:
  class_path: sgspen.methods.DVN
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all, min_count: 3}
trainer:
  max_steps: 5500
