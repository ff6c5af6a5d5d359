# SG-SPEN on Cora by the recipe, which the constructors' defaults hold, with every web citation.
model:
  class_path: sgspen.methods.SGSPEN
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all, min_count: 3}
trainer:
  max_steps: 4000
