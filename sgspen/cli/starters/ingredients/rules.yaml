# yaml-language-server: $schema=rules.schema.json
#
# Rules that split a recipe's line, such as "2 cups of plain flour, sifted", into fields.
# For a task of your own, replace the labels, the rules and sample.txt.
#
# A broken rule costs its weight (1 unless given), and training seeks the labelling that costs
# least. Rules may be wrong at times, and may leave words alone. Put regexes in 'single quotes'.
format: 1

# Every token gets one label. `other` is for text outside any field.
labels: [quantity, unit, food, preparation, other]

# A regex for one token. This one takes words, numbers and single marks.
# '\S+' takes whatever stands between spaces, and '\S' single characters.
tokens: '\w+|[^\w\s]'

# Word lists and regexes that rules use as {{name}}.
patterns:
  measure: [cup, cups, tsp, tbsp, teaspoon, teaspoons, tablespoon, tablespoons, g, kg, ml, oz, lb]

rules:
  # Text that matches a regex or a word list takes a label, or doesn't.
  numbers are quantities: {match: '\d+(?:[/.-]\d+)?', label: quantity, weight: 3}
  words are not quantities: {match: '\p{L}+', not_label: quantity, weight: 2}
  measures are units: {match: '{{measure}}', label: unit, weight: 3}
  past participles are preparation: {match: '\b\w{3,}ed\b', label: preparation, weight: 2}
  adverbs are preparation: {words: [finely, roughly, thinly], label: preparation}
  fillers are in no field: {match: '\bof\b|,|\(.*\)|to taste', label: other, weight: 2}

  # A change of label between two tokens costs, or with a negative weight earns.
  fractions hold together: {split_inside: '\d[/.-]\d', weight: 2}

  # The order and number of fields.
  there is a food: {present: food, weight: 3}
  one of each: {contiguous: [quantity, unit, food], weight: 2}
  a unit follows its quantity: {label: unit, follows: quantity, weight: 2}
  a unit is one word: {label: unit, max_length: 1}
  the rest needs evidence: {segment: [unit, preparation, other], weight: 0.5}
  food is the default: {match: '\S+', label: food, weight: 0.1}
