# A structured SVM on Bibtex's gold tags.
# The settings were chosen with `validate: true`, which holds out a tenth of the training records.
model:
  class_path: sgspen.methods.SSVM
  init_args:
    network: {width: 256, dropout: 0.5, word_dropout: 0.4, threshold: 0.1}
data:
  class_path: sgspen.data.Bibtex
  init_args: {validate: false}
trainer:
  max_steps: 5000
