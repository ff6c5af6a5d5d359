# SG-SPEN on US addresses, from the `addresses` pack and no labels.
# The settings were chosen on the validation addresses.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    hinge: 0.2
    blend: 0.0
    search: {budget: 2500, temperature: 2.0}
    network: {word_dropout: 0.15}
    optimization: {learning_rate: 0.005, weight_decay: 0.1}
data:
  class_path: sgspen.data.Addresses
  init_args:
    reworded: 25000
trainer:
  max_steps: 8000
