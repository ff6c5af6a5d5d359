# SG-SPEN on ICD-9 codes, from the `icd9` pack and no labels. The settings were chosen on the
# training reports' labels.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    blend: 0.0
    search: {budget: 300}
    network: {width: 128, word_dropout: 0.0}
    optimization: {learning_rate: 0.005, weight_decay: 0.05}
data:
  class_path: sgspen.data.Icd9
  init_args: {reworded: 50000}
trainer:
  max_steps: 6000
