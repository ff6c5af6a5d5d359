# PG with the rich rules and the BiLSTM encoder.
# Without many samples and a strong entropy bonus it gives every token one label.
model:
  class_path: sgspen.methods.PG
  init_args: {samples: 16, entropy: 6.0, network: {masking: 0.0}}
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all, min_count: 3, batch_size: 8}
trainer:
  max_steps: 5000
