# SG-SPEN on US addresses, from the `addresses` pack and no labels.
model:
  class_path: sgspen.methods.SGSPEN
data:
  class_path: sgspen.data.Addresses
  init_args: {reworded: 10000}
