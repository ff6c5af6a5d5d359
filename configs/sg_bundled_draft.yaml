# The second stage of `make model`, which passes it the teacher and the templates of the CSL styles.
# It trains too briefly to learn the teacher's slips by heart, and so splits the pool better.
model:
  class_path: sgspen.methods.EndToEnd
  init_args:
    network: {lstm_width: 64, word_dropout: 0.25, masking: 0.0, boundary: 0.0}
    optimization: {learning_rate: 0.006, weight_decay: 0.03, averaging: 0.998}
data:
  class_path: sgspen.data.RestyledCitations
  init_args:
    {pool: bundled, wide: true, restyled: 80000, trusted: 0.8, repeats: 2, min_count: 18, batch_size: 48}
trainer:
  max_steps: 5000
