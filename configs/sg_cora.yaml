# SG-SPEN on Cora by the recipe, which the constructors' defaults hold.
model:
  class_path: sgspen.methods.SGSPEN
data:
  class_path: sgspen.data.Cora
