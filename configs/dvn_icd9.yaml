# DVN on the rules, text and backbone of configs/sg_icd9.yaml. Longer runs do worse on validation.
model:
  class_path: sgspen.methods.DVN
  init_args:
    samples: 8
    spread: 3.0
    scale: 3.0
    network: {width: 128, word_dropout: 0.0}
    optimization: {learning_rate: 0.005, weight_decay: 0.05}
data:
  class_path: sgspen.data.Icd9
  init_args: {reworded: 50000}
trainer:
  max_steps: 600
