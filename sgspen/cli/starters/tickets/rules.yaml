# yaml-language-server: $schema=rules.schema.json
#
# Rules that give a support ticket its topics. For a task of your own, replace the labels, the
# rules and sample.txt. A broken rule costs its weight (1 unless given), and training seeks the
# labels that cost least.
format: 1

# `multilabel` gives a text any set of labels, and `classification` exactly one.
task: multilabel
labels: [billing, refund, delivery, account, fault, praise]
tokens: '\w+'

rules:
  # A label costs 1, so it needs a keyword that is worth more.
  labels need evidence: {max_labels: 0}
  every ticket has a topic: {min_labels: 1, weight: 1.5}

  money words: {words: [invoice, charged, payment, bill, receipt], label: billing, weight: 3}
  refund words: {words: [refund, money back, reimburse], label: refund, weight: 4}
  parcel words: {words: [parcel, package, courier, tracking, delivered], label: delivery, weight: 3}
  login words: {words: [password, log in, login, username], label: account, weight: 3}
  fault words: {words: [crashes, error, broken, freezes], label: fault, weight: 3}
  thanks for something: {words: [thanks, thank], along_with: [great, wonderful, quick], label: praise, weight: 3}

  a refund is about billing: {label: refund, implies: billing, weight: 2}
  nobody praises a fault: {label: praise, excludes: fault, weight: 3}
