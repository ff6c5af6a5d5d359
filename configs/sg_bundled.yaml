# The bundled model: the last stage of `make model`, which passes it the draft as its teacher, and
# the templates of the CSL styles. Every label that it learns comes from those two; none is gold.
model:
  class_path: sgspen.methods.EndToEnd
  init_args:
    network: {lstm_width: 48, word_dropout: 0.25, masking: 0.0, boundary: 0.0}
    optimization: {learning_rate: 0.006, weight_decay: 0.03, averaging: 0.998}
data:
  class_path: sgspen.data.RestyledCitations
  init_args:
    {pool: bundled, wide: true, restyled: 240000, trusted: 0.85, repeats: 5, min_count: 55, batch_size: 48}
trainer:
  max_steps: 20000
