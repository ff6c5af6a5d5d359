extends: citations-plain
rules:
  journals: {label: journal, share: 0.33, weight: 6}
