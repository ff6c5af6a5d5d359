# R-SPEN on the rules, text and backbone of configs/sg_icd9.yaml.
model:
  class_path: sgspen.methods.RSPEN
  init_args:
    alpha: 3.0
    network: {width: 128, word_dropout: 0.0, noise: 2.0}
    optimization: {learning_rate: 0.005, weight_decay: 0.05}
data:
  class_path: sgspen.data.Icd9
  init_args: {reworded: 50000}
trainer:
  max_steps: 6000
