# Train with `sgspen fit --config config.yaml`. Paths are relative to this file.
model:
  class_path: sgspen.methods.SGSPEN
data:
  class_path: sgspen.data.TextFile
  init_args:
    rules: rules.yaml
    train: sample.txt  # one string a line, or a CSV, TSV or JSON Lines file; no labels
    # val: labelled.txt  # optional: labelled examples, which are only scored
trainer:
  max_steps: 600  # enough for a few hundred strings; try 2000 or more for thousands
