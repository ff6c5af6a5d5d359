# yaml-language-server: $schema=rules.schema.json
#
# Splits dates such as 1/31/2024, 31.1.2024 and 20240131, a character at a time.
# The reward is a black box: a Python function that sees a whole labelling and returns a number.
format: 1
labels: [day, month, year, other]
tokens: '\S'

rules:
  the calendar accepts it: {python: 'reward.py:calendar_reward', weight: 2}

  # Plain rules are far faster than Python, so let them say what they can.
  marks are in no field: {match: '\W', label: other, weight: 3}
  digits are in a field: {match: '\d', not_label: other, weight: 3}
  with slashes the month comes first: {match: '^\d+(?=/)', label: month}
  one of each: {contiguous: [day, month, year], weight: 2}
