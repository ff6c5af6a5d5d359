# SG-SPEN on Cora from the 150 rules of the `citations` pack, with every web citation.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    with_rules: false  # running so many regexes would take far longer than the network does
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all, min_count: 3}
