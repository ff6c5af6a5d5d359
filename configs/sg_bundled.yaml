# The bundled model's second stage. `make model` trains configs/sg_cora.yaml first and passes it
# as --data.teacher; the fields that it finds are written in other styles and join the pool.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    network: {word_dropout: 0.35}
    optimization: {learning_rate: 0.004, weight_decay: 0.05, averaging: 0.998}
data:
  class_path: sgspen.data.Cora
  init_args: {pool: all, wide: true, min_count: 12, restyled: 50000}
trainer:
  max_steps: 16000
