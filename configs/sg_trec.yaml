# SG-SPEN on question classes from 68 regexes and a pretrained encoder.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    network: {pretrained: sentence-transformers/all-MiniLM-L6-v2}
data:
  class_path: sgspen.data.Trec
