format: 1
labels: [name, number, unit]
tokens: '\w+|[^\w\s]'
list_markers: false
patterns:
  units: [kg, cm, ml]
rules:
  names: {match: '\b[A-Z]\w+', label: name, weight: 2}
  numbers: {match: '\d+', label: number, weight: 2}
  units: {match: '{{units}}', label: unit, weight: 2}
  listed: {words: [Ada, Bo], not_label: unit}
  after a number: {split_after: '\d', split_before: '[a-z]', into: unit, weight: -0.5}
  within names: {split_inside: '[A-Z]\w+ [A-Z]', weight: 0.5}
  one name: {contiguous: name}
  order: {label: name, before: number}
  neighbours: {label: unit, follows: number}
  opening: {first: name}
  needed: {present: number}
  apart: {label: name, excludes: unit, weight: 0.125}
  together: {label: unit, requires: number}
  short: {label: number, max_length: 1}
  each: {segment: unit, weight: 0.25}
