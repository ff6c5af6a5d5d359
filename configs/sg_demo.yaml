# A short run on the bundled sample of invented references.
model:
  class_path: sgspen.methods.SGSPEN
data:
  class_path: sgspen.data.Sample
  init_args:
    min_count: 3  # so that training meets enough unknown words
trainer:
  max_steps: 600
