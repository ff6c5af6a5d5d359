extends: sports-14.yaml
rules:
  batting: {words: [batting], label: baseball}
  base: {words: [base], label: baseball}
  nhl: {words: [nhl], label: hockey}
  bruins: {words: [bruins], label: hockey}
  penguins: {words: [penguins], label: hockey}
