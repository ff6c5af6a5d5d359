# A structured SVM on Cora's gold labels. The rules give only the label names and word-list features.
model:
  class_path: sgspen.methods.SSVM
  init_args:
    network: {masking: 0.0, boundary: 0.0, word_dropout: 0.5}
    optimization: {learning_rate: 0.004, weight_decay: 0.1}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain, num_labeled: 300}
trainer:
  max_steps: 800
