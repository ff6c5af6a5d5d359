extends: citations-plain
rules:
  journals: {label: journal, share: 0.15, weight: 6}
