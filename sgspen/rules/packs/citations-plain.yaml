# Penalty-only rules for references, in the manner of the talk's fifty: keywords, punctuation that
# sticks to its field, and the order and number of fields. The best reward is 0.
format: 1
labels: [author, booktitle, date, editor, institution, journal, location, note, pages, publisher,
         tech, title, volume]
list_markers: true

rules:
  # Keywords
  initial: {match: '\b[A-Z]\.', label: [author, editor], weight: 3}
  name beside an initial:
    {match: '\b[A-Z]\. [A-Z][a-z]+|\b[A-Z][a-z]+, [A-Z]\.', label: [author, editor], weight: 3}
  et al: {words: [et al], label: [author, editor], weight: 4}
  editor word: {words: [editor, editors, eds, ed, edited], label: editor, weight: 5}
  title word:
    words: [using, towards, toward, approach, via, with, from, an, how, what, study, based, model,
            models, algorithm, efficient, problem, problems, method, methods, framework]
    label: title
    weight: 4
  small word: {words: [a, to, by, as, is], label: [title, note], weight: 2}
  joining word: {words: [of, for, the, on], not_label: [author, editor, date, pages, volume], weight: 2}
  year: {match: '\b(19|20)\d\d[a-z]?\b', label: date, weight: 5}
  month:
    words: [January, February, March, April, May, June, July, August, September, October, November,
            December, Jan, Feb, Mar, Apr, Jun, Jul, Aug, Sep, Sept, Oct, Nov, Dec]
    label: date
    weight: 4
  page word: {words: [pp, pages, page], label: pages, weight: 5}
  volume word: {match: '(?i)\b(vol|volume|no)\b\.? ?\d+', label: volume, weight: 4}
  volume and issue: {match: '\b\d{1,3} ?\(\d{1,2}\)', label: volume, weight: 4}
  small number: {match: '\b\d{1,3}\b', label: [volume, pages, tech], weight: 3}
  meeting word:
    words: [proceedings, proc, conference, conf, workshop, symposium, symp, meeting, annual,
            congress]
    label: booktitle
    weight: 5
  in before a book: {match: '(?<=[.,"] )In\b', label: [booktitle, editor], weight: 4}
  journal word:
    words: [journal, transactions, trans, letters, magazine, quarterly, annals, bulletin, acta,
            Review, Communications]
    label: journal
    weight: 5
  society: {words: [ACM, IEEE, SIAM, International], label: [journal, booktitle, publisher]}
  institution word:
    words: [university, univ, department, dept, institute, laboratory, school, college, center]
    label: institution
    weight: 4
  report word:
    words: [technical report, tech, rep, thesis, dissertation, phd, TR, memo]
    label: tech
    weight: 5
  publisher word:
    words: [Press, publishers, publishing, springer, verlag, wiley, kluwer, elsevier, addison,
            wesley, prentice, kaufmann, mcgraw]
    label: publisher
    weight: 5
  place:
    words: [New York, London, Berlin, Paris, Boston, Cambridge, San Francisco, San Mateo, Chicago,
            Washington, Seattle, Amsterdam, California, USA, Canada, France, Germany, Italy, Japan,
            England, CA, MA, NY, NJ, PA, DC, UK]
    label: location
    weight: 4
  note word:
    words: [to appear, submitted, in press, forthcoming, available, http, www]
    label: note
    weight: 5
  no words in numbers: {match: '\b[A-Za-z]{7,}\b', not_label: [pages, volume]}
  no digits in names: {match: '\d+', not_label: [author, editor, location, publisher]}

  # Punctuation
  closing punctuation sticks: {split_before: '[.,;:)\]?]'}
  opening bracket sticks: {split_after: '[(\[]'}
  closing quote sticks: {split_after: '\S', split_before: '(?<! )"'}
  hyphens join: {split_inside: '\w ?[-/''] ?\w'}

  # Structure
  names come first: {first: [author, editor], weight: 5}
  there is a title: {present: title, weight: 5}
  there is a date: {present: date}
  one author list: {contiguous: author}
  one title: {contiguous: title}
  one venue: {contiguous: [journal, booktitle]}
  one of each other field:
    contiguous: [date, editor, institution, location, note, pages, publisher, tech, volume]
  authors lead:
    {label: author, before: [title, date, editor, journal, booktitle, pages]}
  title before the source:
    label: title
    before: [journal, booktitle, institution, tech, publisher, location, volume, pages, note]
  title follows the names or year: {label: title, follows: [author, editor, date]}
  venue before its details:
    {label: [journal, booktitle], before: [volume, pages, publisher, location]}
  volume before pages: {label: volume, before: pages}
  journal or book: {label: journal, excludes: booktitle}
  reports have no venue: {label: tech, excludes: [journal, booktitle]}
  journals have no imprint: {label: journal, excludes: [publisher, editor, institution]}
  volume needs a venue: {label: volume, requires: [journal, booktitle]}
  pages need a venue: {label: pages, requires: [journal, booktitle]}
  journal needs a volume: {label: journal, requires: volume}
  long fields are long: {label: [author, title, editor, booktitle], min_length: 3, weight: 0.25}
  numbers are short: {label: [date, pages, volume], max_length: 8}
  rare fields need evidence:
    {segment: [note, tech, editor, institution, publisher, location], weight: 0.5}
