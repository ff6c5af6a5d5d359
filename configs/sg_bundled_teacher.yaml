# The first stage of `make model`: SG-SPEN learns to split the web citations from the rules alone.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    search: {budget: 1000, temperature: 1.0, beam: 0}
    hinge: 1.0
    unknown: 1.0
    blend: 0.5
    with_rules: false
    network: {masking: 0.0, boundary: 0.0}
data:
  class_path: sgspen.data.Cora
  init_args: {pool: bundled, wide: true, min_count: 3, batch_size: 32}
trainer:
  max_steps: 4000
