# The first stage of `make model`: SG-SPEN learns to split the web citations from the rules alone.
model:
  class_path: sgspen.methods.SGSPEN
  init_args: {with_rules: false}
data:
  class_path: sgspen.data.Cora
  init_args: {pool: bundled, wide: true, min_count: 3, batch_size: 32}
trainer:
  max_steps: 4000
