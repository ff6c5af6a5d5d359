# yaml-language-server: $schema=rules.schema.json
#
# Rules that find entities in sentences, such as "Is there a train to Porto on Friday?".
# Most words are in no field. List a few words of each kind, and training finds more like them.
format: 1
labels: [city, day, transport, other]

rules:
  cities: {words: [Paris, London, Berlin, Madrid, Rome, Vienna], label: city, weight: 3}
  days:
    words: [monday, tuesday, wednesday, thursday, friday, saturday, sunday, today, tomorrow,
            tonight, next week, next month, this weekend]
    label: day
    weight: 3
  ways to travel: {words: [train, bus, flight, ferry, coach], label: transport, weight: 3}

  # A context rule labels a word by what stands around it. \K leaves what came before it out of
  # the match, and (?=...) what comes after.
  a name after to or from:
    match: '\b(?:to|from|in) \K\p{Lu}\w+(?: \p{Lu}\w+)?'
    label: city
    examples: [a bus to Le Havre]
  what goes somewhere:
    match: '\b(?:a|the|my) \K\w+(?= (?:to|from) \p{Lu})'
    label: transport
    examples: [a boat to Split]

  # A rough guess at how much there is to find. Training goes on labelling until it is met.
  about 30% is in a field: {label: [city, day, transport], token_share: 0.3}
  # A weight under 0.5 makes a default: it says "unknown", and is easily overruled.
  other is the default: {match: '\S+', label: other, weight: 0.1}
