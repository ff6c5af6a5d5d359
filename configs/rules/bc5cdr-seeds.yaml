# Twenty seed terms, those of Li et al.'s TALLOR (2021).
format: 1
labels: [Chemical, Disease, other]
tokens: '\S+'
rules:
  chemicals: {words: [nicotine, morphine, haloperidol, warfarin, clonidine, creatinine, sirolimus, tacrolimus, isoproterenol, cyclophosphamide], label: Chemical, weight: 3}
  diseases: {words: [proteinuria, esrd, thrombosis, tremor, hepatotoxicity, hypertensive, thrombotic microangiopathy, thrombocytopenia, akathisia, confusion], label: Disease, weight: 3}
  other is the default: {match: '\S+', label: other, weight: 0.1}
  about a tenth of the tokens are in a field: {label: [Chemical, Disease], token_share: 0.11}
