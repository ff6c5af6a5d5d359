# yaml-language-server: $schema=rules.schema.json
format: 1

# The pack brings its labels, tokens, patterns and rules.
# `sgspen rules check rules.yaml sample.txt` lists the rules by name.
extends: PACK

rules:
  # A new name adds a rule:
  #   my words: {words: [first, second], label: LABEL, weight: 2}
  # The name of one of the pack's rules replaces that rule. With only a weight it keeps the rest,
  # and a weight of 0 removes it:
  #   NAME: {weight: 0}
