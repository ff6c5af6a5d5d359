# PG on the rules, text and backbone of configs/sg_icd9.yaml.
model:
  class_path: sgspen.methods.PG
  init_args:
    samples: 4
    entropy: 0.3
    network: {width: 128, word_dropout: 0.0}
    optimization: {learning_rate: 0.005, weight_decay: 0.05}
data:
  class_path: sgspen.data.Icd9
  init_args: {reworded: 50000}
trainer:
  max_steps: 6000
