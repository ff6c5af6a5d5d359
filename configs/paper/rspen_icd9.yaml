# The talk's ICD-9 experiment: a SPEN trained to rank by its keyword reward. It sees only words.
model:
  class_path: sgspen.methods.RSPEN
  init_args:
    alpha: 3.0
    network: {rule_features: false, word_dropout: 0.0, noise: 1.0, steps: 8, step_size: 0.2, decay: 0.8}
    optimization: {learning_rate: 0.005}
data:
  class_path: sgspen.data.Icd9
  init_args: {rules: icd9-talk}
