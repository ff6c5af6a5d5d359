# SG-SPEN on Bibtex with F1 against the gold tags as its reward. Memory would hand it those tags.
# The settings were chosen with `validate: true`, which holds out a tenth of the training records.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    hinge: 1.0
    search: {budget: 1000}
    memory: false
    blend: 0.0
    network: {width: 512, dropout: 0.6, word_dropout: 0.5, threshold: 0.15}
    optimization: {averaging: 0.998, weight_decay: 0.1}
data:
  class_path: sgspen.data.Bibtex
  init_args: {validate: false}
trainer:
  max_steps: 5000
