# Penalty-only rules for references, in the manner of the talk's fifty: keywords, punctuation that
# sticks to its field, and the order and number of fields. The best reward is 0.
format: 1
labels: [author, booktitle, date, editor, institution, journal, location, note, pages, publisher,
         tech, title, volume]
list_markers: true

rules:
  # Keywords
  initial: {match: '\b[A-Z]\.', label: [author, editor]}
  name beside an initial:
    {match: '\b[A-Z]\. [A-Z][a-z]+|\b[A-Z][a-z]+, [A-Z]\.', label: [author, editor]}
  et al: {words: [et al], label: [author, editor], weight: 2}
  editor word: {words: [editor, editors, eds, ed, edited], label: editor, weight: 3}
  title word:
    words: [using, towards, toward, approach, via, with, from, an, how, what, study, based, model,
            models, algorithm, efficient, problem, problems, method, methods, framework]
    label: title
  quoted text: {match: '"[^"]{10,}"|``[^`]{10,}''''', label: title}
  lower-case word: {match: '\b[a-z]{6,}\b', label: [title, note, tech]}
  year: {match: '\b(19|20)\d\d[a-z]?\b', label: date, weight: 3}
  month:
    words: [January, February, March, April, May, June, July, August, September, October, November,
            December, Jan, Feb, Mar, Apr, Jun, Jul, Aug, Sep, Sept, Oct, Nov, Dec]
    label: date
    weight: 2
  page word: {words: [pp, pages, page], label: pages, weight: 3}
  number range: {match: '\b\d+ ?-+ ?\d+\b', label: pages, weight: 2}
  volume word: {match: '(?i)\b(vol|volume|no)\b\.? ?\d+', label: volume, weight: 2}
  volume and issue: {match: '\b\d{1,3} ?\(\d{1,2}\)', label: volume, weight: 2}
  small number: {match: '\b\d{1,3}\b', label: [volume, pages, tech, date, booktitle]}
  meeting word:
    words: [proceedings, proc, conference, conf, workshop, symposium, symp, meeting, annual,
            congress]
    label: booktitle
    weight: 3
  in before a book: {match: '(?<=[.,"] )In\b', label: [booktitle, editor], weight: 2}
  journal word:
    words: [journal, transactions, trans, letters, magazine, quarterly, annals, bulletin, acta,
            Review, Communications]
    label: journal
    weight: 3
  society: {words: [ACM, IEEE, SIAM, International], label: [journal, booktitle, publisher]}
  institution word:
    words: [university, univ, department, dept, institute, laboratory, school, college, center]
    label: institution
    weight: 2
  report word:
    words: [technical report, tech, rep, thesis, dissertation, phd, TR, memo]
    label: tech
    weight: 3
  publisher word:
    words: [Press, publishers, publishing, springer, verlag, wiley, kluwer, elsevier, addison,
            wesley, prentice, kaufmann, mcgraw]
    label: publisher
    weight: 3
  place:
    words: [New York, London, Berlin, Paris, Boston, Cambridge, San Francisco, San Mateo, Chicago,
            Washington, Seattle, Amsterdam, California, USA, Canada, France, Germany, Italy, Japan,
            England, CA, MA, NY, NJ, PA, DC, UK]
    label: location
    weight: 2
  note word:
    words: [to appear, submitted, in press, forthcoming, available, http, www]
    label: note
    weight: 3
  no words in numbers: {match: '\b[A-Za-z]{7,}\b', not_label: [pages, volume]}
  no digits in names: {match: '\d+', not_label: [author, editor, location, publisher]}

  # Punctuation
  closing punctuation sticks: {split_before: '[.,;:)\]?]', weight: 3}
  opening bracket sticks: {split_after: '[(\[]', weight: 3}
  hyphens join: {split_inside: '\w ?[-/''] ?\w', weight: 3}
  fields end at punctuation: {split_after: '[A-Za-z]', split_before: '[A-Za-z]', weight: 3}

  # Structure
  names come first: {first: [author, editor], weight: 3}
  there is a title: {present: title, weight: 3}
  there is a date: {present: date}
  one author list: {contiguous: author, weight: 3}
  one title: {contiguous: title, weight: 3}
  one venue: {contiguous: [journal, booktitle], weight: 3}
  one of each other field:
    contiguous: [date, editor, institution, location, note, pages, publisher, tech, volume]
    weight: 2
  authors lead:
    {label: author, before: [title, date, editor, journal, booktitle, pages], weight: 2}
  title before the source:
    label: title
    before: [journal, booktitle, institution, tech, publisher, location, volume, pages, note]
    weight: 2
  title follows the names or year: {label: title, follows: [author, editor, date], weight: 2}
  venue before its details:
    {label: [journal, booktitle], before: [volume, pages, publisher, location]}
  volume before pages: {label: volume, before: pages}
  journal or book: {label: journal, excludes: booktitle, weight: 2}
  reports have no venue: {label: tech, excludes: [journal, booktitle], weight: 2}
  journals have no imprint: {label: journal, excludes: [publisher, editor, institution]}
  volume needs a venue: {label: volume, requires: [journal, booktitle], weight: 2}
  pages need a venue: {label: pages, requires: [journal, booktitle], weight: 2}
  journal needs a volume: {label: journal, requires: volume}
  long fields are long: {label: [author, title, editor, booktitle], min_length: 3}
  numbers are short: {label: [date, pages, volume], max_length: 8}
  rare fields need evidence:
    {segment: [note, tech, editor, institution, publisher, location], weight: 0.5}
