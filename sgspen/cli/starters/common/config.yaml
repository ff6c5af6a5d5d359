# Train with `sgspen fit --config config.yaml`. Paths are relative to this file.
model:
  class_path: sgspen.methods.SGSPEN
  # For ordinary language, a pretrained encoder lets a few words stand for all that are like them:
  # init_args:
  #   network: {pretrained: sentence-transformers/all-MiniLM-L6-v2}  # or a folder's full path
data:
  class_path: sgspen.data.TextFile
  init_args:
    rules: rules.yaml
    train: sample.txt  # one string a line, or a CSV, TSV or JSON Lines file; no labels
    # val: labelled.txt  # optional: labelled examples, which are only scored
