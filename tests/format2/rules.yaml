format: 1
labels: [name, number, unit]
rules:
  names: {match: '\b[A-Z]\w+', label: name, weight: 2}
  numbers: {match: '\d+', label: number, weight: 2}
  units: {words: [kg, cm, ml, oz], label: unit, weight: 4}
  one name: {contiguous: name, weight: 0.25}
