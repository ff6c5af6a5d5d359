# The talk's reward for ICD-9-CM codes: a point for each code that shares a word with its official
# description (CMS), less γ for each code after the first. Only function words are left out.
format: 1
task: multilabel
labels: [
  '079.99', '277.00', '279.12', '462', '486', '493.90', '511.9', '518.0', '591', '592.0',
  '593.1', '593.5', '593.70', '593.89', '596.54', '596.8', '599.0', '599.7', '741.90', '753.0',
  '753.21', '753.3', '758.6', '759.89', '780.6', '783.0', '785.6', '786.05', '786.07', '786.09',
  '786.2', '786.50', '786.59', '787.03', '788.30', '788.41', '789.00', '789.09', '791.0',
  '795.5', 'V13.02', 'V13.09', 'V42.0', 'V67.09', 'V72.5'
]
tokens: '\w+'
rules:
  gamma: {max_labels: 1, weight: 0.9}
  code 079.99: {label: '079.99', words: [unspecified, viral, infection]}
  code 277.00: {label: '277.00', words: [cystic, fibrosis, mention, meconium, ileus]}
  code 279.12: {label: '279.12', words: [wiskott, aldrich, syndrome]}
  code 462: {label: '462', words: [acute, pharyngitis]}
  code 486: {label: '486', words: [pneumonia, organism, unspecified]}
  code 493.90: {label: '493.90', words: [asthma, unspecified, type]}
  code 511.9: {label: '511.9', words: [unspecified, pleural, effusion]}
  code 518.0: {label: '518.0', words: [pulmonary, collapse]}
  code 591: {label: '591', words: [hydronephrosis]}
  code 592.0: {label: '592.0', words: [calculus, kidney]}
  code 593.1: {label: '593.1', words: [hypertrophy, kidney]}
  code 593.5: {label: '593.5', words: [hydroureter]}
  code 593.70: {label: '593.70', words: [vesicoureteral, reflux, unspecified, nephropathy]}
  code 593.89: {label: '593.89', words: [specified, disorders, kidney, ureter]}
  code 596.54: {label: '596.54', words: [neurogenic, bladder]}
  code 596.8: {label: '596.8', words: [specified, disorders, bladder]}
  code 599.0: {label: '599.0', words: [urinary, tract, infection, site, specified]}
  code 599.7: {label: '599.7', words: [hematuria, unspecified]}
  code 741.90: {label: '741.90', words: [spina, bifida, mention, hydrocephalus, unspecified, region]}
  code 753.0: {label: '753.0', words: [renal, agenesis, dysgenesis]}
  code 753.21: {label: '753.21', words: [congenital, obstruction, ureteropelvic, junction]}
  code 753.3: {label: '753.3', words: [specified, anomalies, kidney]}
  code 758.6: {label: '758.6', words: [gonadal, dysgenesis]}
  code 759.89: {label: '759.89', words: [specified, congenital, anomalies]}
  code 780.6: {label: '780.6', words: [fever, unspecified]}
  code 783.0: {label: '783.0', words: [anorexia]}
  code 785.6: {label: '785.6', words: [enlargement, lymph, nodes]}
  code 786.05: {label: '786.05', words: [shortness, breath]}
  code 786.07: {label: '786.07', words: [wheezing]}
  code 786.09: {label: '786.09', words: [respiratory, abnormalities]}
  code 786.2: {label: '786.2', words: [cough]}
  code 786.50: {label: '786.50', words: [chest, pain, unspecified]}
  code 786.59: {label: '786.59', words: [chest, pain]}
  code 787.03: {label: '787.03', words: [vomiting, alone]}
  code 788.30: {label: '788.30', words: [urinary, incontinence, unspecified]}
  code 788.41: {label: '788.41', words: [urinary, frequency]}
  code 789.00: {label: '789.00', words: [abdominal, pain, unspecified, site]}
  code 789.09: {label: '789.09', words: [abdominal, pain, specified, site]}
  code 791.0: {label: '791.0', words: [proteinuria]}
  code 795.5: {label: '795.5', words: [nonspecific, reaction, tuberculin, skin, test, active, tuberculosis]}
  code V13.02: {label: 'V13.02', words: [personal, history, urinary, tract, infection]}
  code V13.09: {label: 'V13.09', words: [personal, history, specified, urinary, system, disorders]}
  code V42.0: {label: 'V42.0', words: [kidney, replaced, transplant]}
  code V67.09: {label: 'V67.09', words: [follow, up, examination, following, surgery]}
  code V72.5: {label: 'V72.5', words: [radiological, examination, classified]}
