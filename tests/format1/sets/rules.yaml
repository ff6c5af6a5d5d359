format: 1
task: multilabel
labels: [red, green, blue]
rules:
  red: {words: [ruby, cherry], unless: [fake], label: red, weight: 2}
  green: {match: 'lime|moss', label: green, weight: 2}
  blue: {words: [navy, sky], along_with: [old, new, hat, car], label: blue, weight: 2}
  few: {max_labels: 1, weight: 0.25}
  costly: {price: [red, green, blue], weight: 0.5}
  linked: {label: red, implies: green, weight: 0.125}
  common: {label: blue, min_share: 0.1}
