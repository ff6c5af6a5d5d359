extends: sports-9.yaml
rules:
  ball: {words: [ball], label: baseball}
  oilers: {words: [oilers], label: hockey}
  sox: {words: [sox], label: baseball}
  pens: {words: [pens], label: hockey}
  runs: {words: [runs], label: baseball}
