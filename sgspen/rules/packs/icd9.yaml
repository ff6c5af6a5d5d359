# ICD-9-CM codes for children's chest and kidney radiology reports. The rules use single words, so
# that they work on bags of words. They follow two coding conventions: an uncertain diagnosis isn't
# coded, and a symptom isn't coded beside the diagnosis that explains it.
# Every keyword occurs in a training report or in a code's official description.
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
  # Every code costs 1, so a keyword of weight w gives its code a lead of w - 1.
  codes need evidence: {max_labels: 0}
  a report has a code: {min_labels: 1, weight: 3}
  with nothing named it is just an examination: {price: V72.5, weight: -0.3}
  seldom more than two: {max_labels: 2, weight: 0.6}

  # Chest: symptoms
  cough: {words: [cough, coughing], label: '786.2', weight: 3}
  fever: {words: [fever, fevers, febrile, temperature], label: '780.6', weight: 2.5}
  wheezing: {words: [wheezing], label: '786.07', weight: 3}
  shortness of breath: {words: [shortness], label: '786.05', weight: 2.5}
  trouble breathing: {words: [breathing], label: '786.09', weight: 1.5}
  chest pain: {words: [pain], along_with: [chest], label: '786.50', weight: 2.5}
  sore throat: {words: [throat, pharyngitis], label: '462', weight: 1.5}
  positive skin test: {words: [ppd, tuberculin, tb], label: '795.5', weight: 3}
  vomiting: {words: [vomiting, emesis], label: '787.03', weight: 2}
  poor appetite: {words: [anorexia], label: '783.0', weight: 2}
  swollen nodes: {words: [lymphadenopathy, adenopathy], unless: [normal], label: '785.6', weight: 0.9}

  # Chest: diagnoses
  pneumonia is named: {words: [pneumonia], label: '486', weight: 0.9}
  pneumonia has a place:
    words: [pneumonia]
    along_with: [lobe, lobes, lingula, round, perihilar, bibasilar]
    unless: [normal, versus, possibly, questionable, exclude, excluded, favor, favored]
    label: '486'
    weight: 7
  atelectasis is named: {words: [atelectasis, collapse], label: '518.0', weight: 0.8}
  atelectasis alone:
    words: [atelectasis, collapse]
    unless: [pneumonia, versus, infiltrate, represent, representing, possibly]
    label: '518.0'
    weight: 4
  effusion: {words: [effusion], unless: [normal], label: '511.9', weight: 1.5}
  asthma: {words: [asthma], label: '493.90', weight: 6}
  reactive airways: {words: [reactive], unless: [viral, versus], label: '493.90', weight: 1.5}
  viral illness: {words: [viral], label: '079.99', weight: 0.7}
  cystic fibrosis: {words: [fibrosis], label: '277.00', weight: 4}
  a diagnosis explains chest symptoms:
    {label: ['486', '518.0', '493.90', '079.99'], excludes: ['786.2', '780.6', '786.07', '786.05', '786.09', '786.50'], weight: 3}

  # Kidneys and bladder: symptoms
  blood in urine: {words: [hematuria], label: '599.7', weight: 3}
  protein in urine: {words: [proteinuria], label: '791.0', weight: 3}
  incontinence: {words: [enuresis, incontinence], label: '788.30', weight: 3}
  frequency: {words: [frequency], label: '788.41', weight: 2}
  abdominal pain: {words: [pain], along_with: [abdominal, abdomen], label: '789.00', weight: 2.5}
  flank pain: {words: [pain], along_with: [flank], label: '789.09', weight: 2.5}

  # Kidneys and bladder: diagnoses
  urinary infection: {words: [uti, utis], label: '599.0', weight: 3}
  urinary tract infection: {words: [infection, infections], along_with: [urinary], label: '599.0', weight: 3}
  past infection: {words: [history, prior, previous], along_with: [uti, utis, tract], label: V13.02, weight: 0.9}
  a febrile infection is one thing: {label: '599.0', excludes: ['780.6', V13.02], weight: 3}
  reflux: {words: [reflux], label: '593.70', weight: 2.5}
  graded reflux: {words: [reflux], along_with: [vesicoureteral, grade], label: '593.70', weight: 1}
  hydronephrosis: {words: [hydronephrosis, hydroureteronephrosis], label: '591', weight: 2.5}
  hydroureter: {words: [hydroureter], label: '593.5', weight: 2}
  dilated pelvis: {words: [pyelectasis, caliectasis, pyelocaliectasis], label: '593.89', weight: 2.2}
  hydronephrosis covers dilation: {label: '591', excludes: '593.89', weight: 2}
  neurogenic bladder: {words: [neurogenic], label: '596.54', weight: 4}
  spina bifida: {words: [bifida, myelomeningocele, meningomyelocele], label: '741.90', weight: 3}
  bladder wall: {words: [trabeculation, diverticulum], label: '596.8', weight: 0.9}
  stones: {words: [stone, stones, calculus, calculi, nephrolithiasis], unless: [normal], label: '592.0', weight: 2}
  one kidney: {words: [solitary, agenesis], along_with: [kidney, renal], label: '753.0', weight: 3}
  kidney anomaly: {words: [duplex, duplication, duplicated], label: '753.3', weight: 2}
  junction obstruction: {words: [ureteropelvic], label: '753.21', weight: 2}
  large kidney: {words: [hypertrophy], label: '593.1', weight: 1.5}
  transplant: {words: [transplant], along_with: [kidney, renal], label: V42.0, weight: 3}
  after surgery: {words: [deflux, pyeloplasty, reimplantation, postoperative], label: V67.09, weight: 0.9}

  # Syndromes
  turner: {words: [turner], label: '758.6', weight: 4}
  wiskott-aldrich: {words: [wiskott, aldrich], label: '279.12', weight: 4}
  overgrowth: {words: [beckwith, wiedemann, hemihypertrophy], label: '759.89', weight: 4}
