# Train with `sgspen fit --config config.yaml`. Paths are relative to this file.
model:
  class_path: sgspen.methods.SGSPEN
  # For ordinary language, a pretrained encoder lets a few words stand for all that are like them:
  # init_args:
  #   network: {pretrained: sentence-transformers/all-MiniLM-L6-v2}
data:
  class_path: sgspen.data.TextFile
  init_args:
    rules: rules.yaml
    train: sample.txt  # one text a line, or a CSV, TSV, JSON Lines or ARFF file; no labels
    reworded: 5000  # copies with the rules' keywords mixed in, so that the network meets them all
    # val: labelled.csv  # optional: the columns `text` and `labels`, which are only scored
