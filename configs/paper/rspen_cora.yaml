# R-SPEN as published: the text-CNN energy and the plain rules.
# With larger steps, descent's points are so sure of their labels that noise stops giving pairs.
model:
  class_path: sgspen.methods.RSPEN
  init_args:
    network: {masking: 0.0, boundary: 0.0, lstm_width: 0, energy: cnn, energy_width: 64,
              warm_start: false, steps: 5, step_size: 0.5, decay: 0.85, noise: 1.0}
    optimization: {learning_rate: 5.0e-3, weight_decay: 0.0, l2: 1.0e-6}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 4000
