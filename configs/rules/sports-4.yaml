# The talk's first labelled features. The other sports-*.yaml files add its later ones.
format: 1
task: classification
labels: [baseball, hockey]
tokens: '\w+'
rules:
  hockey: {words: [hockey], label: hockey}
  baseball: {words: [baseball], label: baseball}
  hr: {words: [hr], label: baseball}
  mets: {words: [mets], label: baseball}
