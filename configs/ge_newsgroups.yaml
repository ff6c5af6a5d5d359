# GE on baseball against hockey, from the talk's 19 keywords. A batch is the whole corpus. Dropping
# most words makes the network learn from those that go with the keywords.
model:
  class_path: sgspen.methods.GE
  init_args:
    target: 0.99
    network: {word_dropout: 0.9}
    optimization: {l2: 0.003}
data:
  class_path: sgspen.data.Newsgroups
  init_args: {rules: rules/sports-19.yaml, batch_size: 1000}
trainer:
  max_steps: 300
