# SG-SPEN on US addresses, from the `addresses` pack and no labels.
# The settings were chosen on the validation addresses.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    hinge: 0.2
    blend: 0.2
    search: {budget: 3000, temperature: 1.5}
    optimization: {learning_rate: 0.005, weight_decay: 0.1}
data:
  class_path: sgspen.data.Addresses
  init_args:
    reworded: 12000
trainer:
  max_steps: 5000
