# SG-SPEN on chemicals and diseases from 20 terms and a pretrained encoder.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    network: {pretrained: sentence-transformers/all-MiniLM-L6-v2}
data:
  class_path: sgspen.data.Bc5cdr
  init_args: {rules: rules/bc5cdr-seeds.yaml}
