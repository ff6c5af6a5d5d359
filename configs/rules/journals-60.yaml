extends: citations-plain
rules:
  journals: {label: journal, share: 0.60, weight: 6}
