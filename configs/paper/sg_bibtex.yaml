# SG-SPEN on Bibtex by the paper's search and loss, with F1 against the gold tags as its reward.
# The settings were chosen with `validate: true`, which holds out a tenth of the training records.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    alpha: 5.0
    hinge: 1.0
    anchor: 0.0
    memory: false
    blend: 0.0
    search: {moves: token, budget: 300}
    network: {width: 256, dropout: 0.5, word_dropout: 0.4, threshold: 0.1}
data:
  class_path: sgspen.data.Bibtex
  init_args: {validate: false}
trainer:
  max_steps: 5000
