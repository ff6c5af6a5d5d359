# DVN as published: the text-CNN energy and the plain rules.
# With less noise, some seeds never try another label for the authors than `editor`.
model:
  class_path: sgspen.methods.DVN
  init_args:
    spread: 10.0
    scale: 0.2
    network: {masking: 0.0, boundary: 0.0, lstm_width: 0, energy: cnn, energy_width: 64,
              warm_start: false, steps: 5, step_size: 20.0, decay: 1.0, noise: 16.0}
    optimization: {learning_rate: 5.0e-3, weight_decay: 0.0, l2: 1.0e-6}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 4000
