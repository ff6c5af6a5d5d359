# R-SPEN as published: the text-CNN energy and the plain rules.
model:
  class_path: sgspen.methods.RSPEN
  init_args:
    network: {masking: 0.0, boundary: 0.0, lstm_width: 0, energy: cnn, energy_width: 64,
              warm_start: false, steps: 8, step_size: 4.0, decay: 1.0, noise: 2.0}
    optimization: {weight_decay: 0.0, l2: 1.0e-6}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 1000
