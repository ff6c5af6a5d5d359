# SG-SPEN on restaurant queries from 17 rules and a pretrained encoder.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    network: {pretrained: sentence-transformers/all-MiniLM-L6-v2}
data:
  class_path: sgspen.data.Restaurants
  init_args: {rules: rules/restaurants.yaml}
