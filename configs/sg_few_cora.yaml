# SG-SPEN on Cora from 18 rules and a pretrained encoder.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    network: {pretrained: sentence-transformers/all-MiniLM-L6-v2}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: rules/citations-few.yaml}
