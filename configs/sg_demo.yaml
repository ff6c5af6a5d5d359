# A short run on the bundled sample of invented references.
model:
  class_path: sgspen.methods.SGSPEN
data:
  class_path: sgspen.data.Sample
trainer:
  max_steps: 600
