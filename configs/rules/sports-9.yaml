extends: sports-4.yaml
rules:
  goal: {words: [goal], label: hockey}
  buffalo: {words: [buffalo], label: hockey}
  leafs: {words: [leafs], label: hockey}
  puck: {words: [puck], label: hockey}
  lemieux: {words: [lemieux], label: hockey}
