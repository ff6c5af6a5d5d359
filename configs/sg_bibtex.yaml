# SG-SPEN on Bibtex with F1 against the gold tags as its reward. Memory would hand it those tags.
# The settings were chosen with `validate: true`, which holds out a tenth of the training records.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    memory: false
    blend: 0.0
    search: {budget: 500}
    network: {width: 256, dropout: 0.5, word_dropout: 0.4, threshold: 0.1}
data:
  class_path: sgspen.data.Bibtex
  init_args: {validate: false}
trainer:
  max_steps: 5000
