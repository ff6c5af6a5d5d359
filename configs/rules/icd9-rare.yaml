# The talk's reward, with what is known of the corpus as a whole.
extends: icd9-talk
rules:
  inborn conditions and transplants are rare:
    label: ['277.00', '279.12', '741.90', '753.0', '753.21', '753.3', '758.6', '759.89', V42.0]
    max_share: 0.02
    weight: 2
  codes for other conditions are rare:
    label: ['593.89', '596.8', '786.09', '786.59', '789.09', V13.09, V67.09, V72.5]
    max_share: 0.02
    weight: 2
