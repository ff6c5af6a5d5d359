# SG-SPEN as published: text-CNN energy, cold start, truncated random search, the hinge alone.
model:
  class_path: sgspen.methods.SGSPEN
  init_args:
    search: {moves: token, budget: 1000, margin: 6.0}
    alpha: 1.0
    hinge: 1.0
    anchor: 0.0
    with_rules: false
    memory: false
    blend: 0.0
    network: {masking: 0.0, boundary: 0.0, lstm_width: 0, energy: cnn, energy_width: 64,
              warm_start: false, steps: 5, step_size: 0.5, decay: 0.7, noise: 0.1}
    optimization: {learning_rate: 5.0e-3, weight_decay: 0.0, l2: 1.0e-6}
data:
  class_path: sgspen.data.Cora
  init_args: {rules: citations-plain}
trainer:
  max_steps: 4000
