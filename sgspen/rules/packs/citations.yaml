# Rules for references in many styles and languages. Weights were tuned on validation labels.
# As in the Cora data set, a field owns its punctuation and its cue words ("In", "pp.", "eds.").
#
# How to read a rule (docs/rules.md has the rest):
# - `match` and `words` charge `weight` for each matched token that doesn't take `label`.
# - `split_after`, `split_before` and `split_inside` charge it for a change of label at that place: with `into`, only
#   where such a field starts, and with `out_of`, only where one ends. A negative weight is a bonus.
# - `examples` are invented texts on which the rule fires. `sgspen rules check` verifies them.
#
# To change the pack, write a file with `extends: citations`. It can use every {{pattern}} below, add rules, and
# replace, reweigh or remove a rule by its name.
#
# Some regex idioms:
#   \p{L} \p{Lu} \p{Ll}   any letter, a capital, a small letter
#   (?=x) (?!x)           x comes next, or doesn't; (?<=x) and (?<!x) look backwards
#   x*+ x++               a repeat that never gives characters back, for speed
#   a\Kb                  b after a, where only b counts as matched
#   a(*SKIP)(*FAIL)|b     b anywhere but inside a
#   [ ]                   a space at either end of a line; the lines of a regex are joined without one
format: 1
labels: [author, booktitle, date, editor, institution, journal, location, note, pages, publisher, tech, title, volume]
list_markers: true

patterns:
  # ---- Places in the text ----
  start: |
    ^(?:                                # the text's start, with any list marker:
      \[[^\]]{1,30}\]\.? ?              # [Ng99]
      |\(?\d{1,3}[.)]?[ ]               # 12.
      |\d{4}\. (?=\p{Lu}\p{L}+,)        # 1024. before a surname
    )?
  opens: '(?<=[.,;:?!"''»)] |\()(?=\S)'  # where a field may start: just after punctuation
  closes: '(?= ?[.,;:()\[]| \d|$)'       # where one may end: before punctuation, a number or the end

  # ---- Capitalised words ----
  cap: '\p{Lu}[\p{L}''-]*+'
  link: [of, for, and, the, on, in, de, du, des, la, et, für, und, der, di, y, '&']
  caps: '{{cap}}(?: (?:{{link}} ){0,2}{{cap}}){0,9}'  # Journal of the Tides

  # ---- Dates and numbers ----
  year: '\b(?:1[5-9]|20)\d\d[a-z]?\b'
  month:
    [January, February, March, April, May, June, July, August, September, October, November,
     December, Jan, Feb, Mar, Apr, Jun, Jul, Aug, Sep, Sept, Oct, Nov, Dec, janvier, février, mars,
     avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre, Januar, Februar, März,
     Juni, Juli, Oktober, Dezember, enero, febrero, marzo, abril, junio, julio, agosto, octubre]
  season: [Spring, Summer, Autumn, Fall, Winter]
  days: '\b[0-3]?\d(?:st|nd|rd|th)?(?: ?- ?[0-3]?\d)?\b'         # 3rd, 12-14
  range: '\b[A-Za-z]?\d{1,6} ?-{1,3} ?[A-Za-z]?\d{1,6}\b'        # 201-219, S3--S9
  page_word: |
    \b(?:[Pp]p|[Pp]ages?|[Pp]gs?|p|págs?|pág|[Сс]тр|с)\b\.? ?
    |(?<=[,.] )[SPС]\. ?                # a capital, which elsewhere is an initial
  volume_word: |
    \b(?i:
      (?:vols?|volume|no|nos|nr|num|núm|number|issue|bd|band|heft|jg|tome|suppl)\b
      |[vnt]\.|n ?[°o]|т\.
    )

  # ---- Links and quotations ----
  url: |
    (?:
      https?: ?//|ftp://
      |\b(?:
        www\.
        |(?i:doi)\b[:.]? ?|10\.\d{4,5}/       # a DOI, with or without its cue
        |[a-z][\w.-]{2,60}\.[a-z]{2,3}/       # example.org/
      )
    )\S+
  quoted: |
    (?<!\S)(?:
      "[^"]{6,400}"
      |``.{6,400}?(?:''|")              # as in TeX
      |«[^»]{4,400}»
      |['`].{6,400}?'(?=[.,;:]|$)       # a single quote may be an apostrophe, so it needs punctuation after it
      |['`].{6,400}?[.,?]'              # or before it
    )

  # ---- Parts of a name ----
  particle: '(?:(?i:van|von|de|der|den|del|della|di|da|du|le|la|dos|ten|ter|al|el)[ -]){0,2}'
  surname: '(?!(?:The|On|In) ){{particle}}\p{Lu}[\p{L}''-]++'
  given: '(?!(?:The|On|In|An|Les?|Die|Der|Das) )\p{Lu}\p{Ll}[\p{L}-]*+'
  initials: |
    \b\p{Lu}{1,2}(?:-\p{L})?\.          # A., AB. or J-P.
    (?:
      [ ]?-?\p{Lu}(?:-\p{L})?           # further initials,
      (?:\.|\b(?!['-])(?=,| \p{Lu}\p{Ll}+(?:,| and)))  # which may lack the full stop before a comma or a surname
    )*+
  junior: '(?:,? (?:Jr|Sr|II|III)\b\.?)?'
  and: '(?:[,;]? (?:(?i:and)|&|et|und|y|e|и|-) |[,;] ?)'  # whatever parts two names
  et_al: '(?:,? (?:et\.? al|and others)\b\.?)?'

  # ---- One name ----
  initials_first: |
    # A. B. Marsh
    (?:{{initials}} ?|\b[B-Z]{1,2} ){{surname}}(?: {{surname}}(?=[,.:]| and ))?{{junior}}
  initials_last: |
    # Marsh, A. B.
    {{surname}}(?: {{surname}})?(?:, ?| ){{initials}}{{junior}}
  vancouver: |
    # Marsh AB
    {{surname}}(?: {{surname}})?,? \p{Lu}(?:-?\p{Lu}){0,3}\b(?!['-]| \p{Ll}{4}){{junior}}
  full_name: |
    # Ann B. Marsh
    {{given}} (?:{{initials}} ?|{{given}} )?{{surname}}{{junior}}
  any_name: '{{initials_first}}|{{full_name}}'  # either form with the surname last
  inverted: |
    # Marsh, Ann B., or MARSH Ann
    (?:{{surname}}(?: {{surname}})?,|\p{Lu}[\p{Lu}'-]{2,}+) {{given}}(?: {{given}})?(?: {{initials}})?{{junior}}

  # ---- Lists of names ----
  name_end: '(?=[.,:;]| [(\[]| \d|(?<=\.) | et al|$)'
  last_name: |
    # The rest of a list that closes with "and": , C. Dale and E. Fox
    (?:, {{any_name}})*,? (?:(?i:and)|&|et|und) (?:{{any_name}}|{{inverted}}){{name_end}}
  surname_first: |
    (?:
      {{initials_last}}(?:{{and}}(?:{{initials_last}}|{{vancouver}}))*+{{last_name}}?  # Marsh, A., & Dale, C.
      |{{vancouver}}(?:{{and}}(?:{{vancouver}}|{{initials_last}}))*+                   # Marsh A, Dale C
      |{{inverted}}(?:; (?:{{initials_last}}|{{inverted}}))*{{last_name}}?{{name_end}}  # Marsh, Ann, and Cy Dale
    ){{et_al}}
  given_first: |
    (?:
      {{any_name}}{{last_name}}                                             # Ann Marsh and C. Dale
      |{{initials_first}}(?:{{and}}{{initials_first}})*+                    # A. Marsh, C. Dale
      # Full names look like any capitalised words, so what follows them must fit.
      |{{full_name}}(?:, {{any_name}})*(?=[.:]|, ["'`«]| \(|,? \d|,? et al)
      |{{full_name}}(?=,)
    ){{et_al}}
  name_list: '(?:{{surname_first}}|{{given_first}})'

  # ---- Editors ----
  editors_word: '(?i:\b(?:eds?|edd|éds?|editors?|hrsg|hgg?|dirs?|coords?|orgs?|a cura di|a c\. di|ред)\b)\.?'
  by_word: '(?i:\b(?:edited(?: and translated)? by|ed\. by|hrsg\. von|hg\. von|sous la direction de|a cura di))'
  cued_editors: '(?:{{by_word}}|{{opens}}(?:[Ee]ds?|edd)\.?) {{name_list}}'  # edited by C. Dale
  in: '\b(?:[Ii]n|[Dd]ans)\b ?:?'

  # As the first choice of a regex, this keeps it from matching in the opening names.
  skip_names: '{{start}}{{name_list}}(?:,? {{editors_word}})?(*SKIP)(*FAIL)'
  # For speed, as the last choice in a long regex that never starts inside a word.
  skip_word: '\w++(*SKIP)(*FAIL)'

  # ---- Words that mark a field ----
  place: {gazetteer: places.txt}
  state: |
    # Postal codes: MA, N.Y., BC, UK
    \b(?:
      A[KLRZ]|C[AOT]|D\.? ?C|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N\.? ?[CHJMY]|N[EV]|O[HKNR]|PA|RI|SC|T[NX]|UT
      |V[AT]|W[AIV]|BC|U\.?[SK]
    )\b
  meeting:
    [proceedings, proc, procs, conference, conf, workshop, symposium, symp, congress, colloquium,
     meeting, convention, actes, colloque, congrès, atti, actas, tagung]
  periodical:
    [Journal, Transactions, Letters, Magazine, Quarterly, Annals, Bulletin, Acta, Review, Reviews,
     Revue, Revista, Rivista, Zeitschrift, Archives, Communications, Newsletter, Notices, Surveys,
     Cahiers, Annales, Times, Gazette, Monthly, Weekly, Nature, Lancet, JAMA, BMJ, PLoS, CACM,
     Natl, National Academy of Sciences]
  press:
    [Press, Publishers, Publisher, Publishing, Publications, Books, Verlag, Éditions, Editions,
     Presses, Editorial, Editora, Editore, Edizioni, Ediciones, Sons, UP]
  imprint:
    [Springer, Wiley, Elsevier, Kluwer, Addison, Wesley, Prentice, Kaufmann, Kaufman, McGraw,
     Routledge, Blackwell, Erlbaum, Sage, Macmillan, Palgrave, Penguin, Norton, Pergamon, Plenum,
     North-Holland, North Holland, Birkhäuser, Gruyter, Brill, Gallimard, Seuil, Flammarion, PUF,
     Harmattan, Suhrkamp, Einaudi, Laterza, Longman, Harper, HarperCollins, Knopf, Guilford, Dover,
     Random House, Houghton, Mifflin, Pearson, Freeman, Ablex, Benjamins, Ashgate, Verso, Polity,
     Chapman, O'Reilly, World Scientific, Taylor & Francis, Methuen, Dunod, Fayard, Hachette]
  academy:
    [University, Univ, Department, Dept, Institute, Inst, Laboratory, Laboratories, Lab, Labs,
     School, College, Center, Centre, Faculty, Université, Universite, Universität, Universitat,
     Universidad, Università, Institut, Ecole, École, INRIA, Polytechnic, Corporation]
  note_word:
    [to appear, submitted, in press, forthcoming, in preparation, available at, available from,
     available online, Available, retrieved, accessed, unpublished, reprinted, Also, originally,
     original work, personal communication, disponible, consulté, en ligne, URL, epub, Accepted,
     Online, Published as, See]
  edition: |
    \b(?:\d+(?:st|nd|rd|th|e|\.)|[Ss]econd|[Tt]hird|[Ff]ourth|[Rr]ev(?:ised|\.))
    [ ](?i:ed|edn|edition|éd|aufl|auflage)\b
  report: |
    (?i:\b(?:
      tech(?:nical|\.)? ?(?:rep(?:ort)?|note|memo(?:randum)?)
      |(?:research|internal) (?:report|note|memo)
      |(?:working|discussion) paper
      |(?:(?:ph\.? ?d|m\.? ?sc?|m\.? ?a|master'?s?|doctoral|diploma|bachelor'?s?)\.? )(?:thesis|diss(?:ertation)?)
      |thèse|tesis|diplomarbeit|habilitation|patent
    )\b)

rules:
  # ---- Where fields end ----
  every field costs:
    segment: [author, booktitle, date, editor, institution, journal, location, note, pages, publisher, tech, title,
              volume]
    weight: 0.5
  closing punctuation sticks: {split_before: '[.,;:)\]?!»]', weight: 8, examples: [Tides.]}
  opening brackets stick: {split_after: '[(\[«]', weight: 8, examples: [(1999)]}
  quotes stick: {split_inside: '(?<!\S)["''`]+\w|[^\s]["'']+(?![\w])', weight: 8, examples: ['"Tides"']}
  hyphens join: {split_inside: '\w ?[-/&] ?\w|\w''\w|\w\.\w', weight: 5, examples: [Marsh-Dale, "O'Dale"]}
  a spaced dash may part fields: {split_after: ' (?:-|//)', weight: -3, examples: [Tides - Sea Letters]}
  slashes open a journal: {split_before: '(?<= )// ', into: journal, weight: -5, examples: [Tides // Sea Letters]}
  words run on: {split_after: '\p{L}', split_before: '\p{L}', weight: 4, examples: [Spring tides]}
  small words end nothing:
    split_after: '\b(?:of|for|and|the|on|in|In|with|to|a|an|de|des|du|la|et|und|der)\b|&'
    weight: 4
    examples: [Journal of Tides]
  a word runs into a number: {split_after: '\p{L}', split_before: '\d', weight: 0.5, examples: [Apollo 11]}
  a colon goes on: {split_after: '\p{L} ?:', split_before: '\p{L}', weight: 1, examples: ['Tides: a survey']}
  a comma before lower case goes on:
    split_after: ','
    split_before: '(?!in\b|pp?\b|pages?\b|vol|no\b|ed|n\b)\p{Ll}{2}'  # unless it is a cue word
    weight: 2
    examples: ['Tides, winds and waves']
  a sentence ends a field:
    split_after: '\b(?:\p{L}{6,}|\p{Ll}{3,}|\d+\)?)[.?!]'  # a word that is unlikely to be an abbreviation
    split_before: '[\p{Lu}\d(]'
    weight: -2
    examples: [Spring tides. Sea Letters]
  a short capitalised word may end one:
    split_after: '\b\p{Lu}\p{L}{2,4}[.?]'
    split_before: '[\p{Lu}\d(]'
    weight: -0.7
    examples: [Spring Tides. Sea Letters]
  a quote is one piece: {split_inside: '{{quoted}}', weight: 4, examples: ['"Tides. A survey"']}
  a quote opens a title: {split_before: '{{quoted}}', into: title, weight: -2, examples: ['A. Marsh, "Spring tides"']}
  a quote closes a title:
    {split_after: '{{quoted}}[.,;:]?', out_of: title, weight: -3, examples: ['"Spring tides", Sea Letters']}
  an aside is one piece: {split_inside: '\([^()\d:]{1,40}\)', weight: 3, examples: [Tides (a survey)]}

  # ---- The opening names ----
  opening names with the surname first:
    match: '{{start}}{{surname_first}}'
    label: [author, editor]
    weight: 1.5
    examples: ['Marsh, A., & Dale, C. (1999)', '[3] Marsh AB, Dale C. Tides']
  opening names with the surname last:
    match: '{{start}}{{given_first}}'
    label: [author, editor]
    weight: 1.5
    examples: [A. Marsh and C. Dale. Tides, Ann Marsh. Tides]
  opening names end:
    split_after: '{{start}}{{surname_first}}[.,:;]?'
    out_of: [author, editor]
    weight: -3
    examples: ['Marsh, A.: Tides']
  the other order ends:
    split_after: '{{start}}{{given_first}}[.,:;]?'
    out_of: [author, editor]
    weight: -3
    examples: [Ann Marsh. Tides]
  names start no title:
    split_before: '\b(?:and\b|et al|{{initials}}[,;]|{{initials_last}}[,;]|{{vancouver}},)|&'
    into: [title, journal]
    weight: 4
    examples: [A. Marsh and C. Dale]
  names have no subtitle:
    match: |
      (?<=\p{Ll}: )\p{L}+ \p{L}+                # two words after a colon,
      |(?<=\p{Ll}{3}\. )\p{Lu}\p{Ll}+ \p{L}+    # or after a sentence
    not_label: author
    weight: 1.5
    examples: ['Tides: a survey', Ann Marsh. Spring tides]
  names have no small words:
    words: [the, The, of, for, from, to, on, On, An, les, Les, des]
    not_label: [author, editor]
    weight: 1
    examples: [On tides]
  a year may follow the names:
    split_after: '^[^\d]{2,400}?'                              # the first number,
    split_before: '\(?{{year}}\)?[.,:]? ["''«]?\p{Lu}.{15}'    # if a title can follow it
    into: date
    weight: -1.5
    examples: [Sea Council (1999). Spring tides and winds]
  all before an early year is names:
    match: |
      {{start}}
      (?:[^\d"]{3,40}?|(?:(?! \p{Ll}{4})[^\d":]){3,400}?)  # a short stretch, or a long one with no plain word
      (?= \(?{{year}}(?:, [^)]{3,15})?\)?[.,:]? ["'«]?\p{Lu}.{15})  # then a date and room for a title
    label: [author, editor]
    weight: 0.7
    examples: ['Sea Council (1999, May 3). Spring tides and winds']
  all before an early quote is names:
    match: '{{start}}(?:(?! \p{Ll}{4})[^\d":]){3,300}?[.,:](?= {{quoted}})'
    label: [author, editor]
    weight: 0.7
    examples: ['Sea Council, "Spring tides"']
  a dash repeats the author: {match: '^[-_]{2,}[.,]?', label: author, weight: 2, examples: [———. Tides]}
  the dash ends it: {split_after: '^[-_]{2,}[.,]?(?! and)', out_of: author, weight: -3, examples: [———. Tides]}

  # ---- Names anywhere ----
  initials with a surname:
    match: '{{initials}} {{surname}}(?=,| and| &| \()|{{surname}}, {{initials}}'
    label: [author, editor, journal, location]  # J. Tides and Albany, N.Y. look the same
    weight: 0.5
    examples: [A. Marsh and others, 'Marsh, A.']
  et al: {match: '\bet\.? al\b', label: [author, editor], weight: 2, examples: [Marsh et al.]}
  names have no plain words:
    match: '\b(?!edit|trans|others|dir|della|hrsg|coord|cura|sous|with|illus|intro)\p{Ll}{4,}\b'
    not_label: [author, editor]
    weight: 1.5
    examples: [Spring tides]
  names have no numbers:
    match: '(?<!^\W?)\b\d+\b'  # other than a list marker
    not_label: [author, editor]
    weight: 2
    examples: [Marsh 1999]

  # ---- Editors ----
  editor word:
    match: |
      (?<!\d(?:st|nd|rd|th|e|\.)? |[Rr]ev\. )   # "2nd ed." is an edition
      {{editors_word}}(?=[.,:)]|(?<=\.) )
    label: editor
    weight: 3
    examples: [C. Dale (Ed.)]
  editor word ends the names:
    split_after: '[(,] ?{{editors_word}}(?:\)[.,:]?|[.,:]|(?<=editors\.|editor\.))'
    out_of: editor
    weight: -2
    examples: ['C. Dale, editor, The Sea']
  editor word follows names:
    split_before: '\({{editors_word}}\)|{{editors_word}}[,:]|editors?\.'
    weight: 4
    examples: [C. Dale (Ed.)]
  names before an editor word:
    match: '{{start}}{{name_list}}(?:,| \()? ?{{editors_word}}'
    label: editor
    weight: 1
    examples: ['Dale, C. (Ed.). The Sea']
  opening editors end:
    split_after: '{{start}}{{name_list}}(?:,| \()? ?{{editors_word}}\)?[.,:]?'
    out_of: editor
    weight: -4
    examples: ['Dale, C. (Ed.). The Sea']
  in and names:
    match: |
      \b{{opens}}(?:
        {{in}} (?:
          # Names before an editor word, unless that word opens a list of its own.
          {{name_list}}(?=,? \(?{{editors_word}}(?!\.? {{any_name}}(?:,| and)))
          |{{initials_first}}(?:{{and}}{{initials_first}})*                 # initials need no editor word
        )
        |(?=[^(]*+\({{editors_word}}\)){{name_list}} \({{editors_word}}\)   # nor does "(Eds.)" need "In"
      )
    label: editor
    weight: 2
    examples: ['Tides. In Cy Dale, editor, The Sea', 'Tides. In C. Dale, The Sea', Tides. Cy Dale (Ed.)]
  names after an editor word:
    match: |
      {{skip_names}}
      |{{cued_editors}}
      |{{opens}}{{initials_first}}(?:{{and}}{{initials_first}})*, {{editors_word}}
      |{{skip_word}}
    label: editor
    weight: 2
    examples: ['A. Marsh. Tides, edited by Cy Dale.', 'A. Marsh. Tides. C. Dale, ed.']
  those names start at the word:
    split_before: '{{by_word}}|(?:[Ee]ds?|edd)\. {{any_name}}'
    into: editor
    weight: -2
    examples: ['The Sea, ed. Cy Dale']
  those names end:
    split_after: '{{skip_names}}|{{cued_editors}}\)?[.,;]?|{{skip_word}}'
    out_of: editor
    weight: -2
    examples: ['A. Marsh. Tides, edited by Cy Dale. London']
  translators are a note:
    match: |
      \b(?i:translated by|trans\.|trad\.|traduit par) {{name_list}}
      (?<=\b(?:\p{Lu}\.|by|rans\.) .{2,40})     # close after an initial, "by" or "trans."
    label: [note, editor]
    weight: 0.7
    examples: [Translated by Cy Dale.]
  a cue opens the editors:
    split_before: |
      ^(?=.{0,200}?[,( ]{{editors_word}})       # the start, if an editor word comes soon
      |{{opens}}(?:
        {{in}} (?:                              # "In", before initials or before names and an editor word
          {{initials}}
          |[^\d:()]{0,150}?[,(] ?{{editors_word}}(?:[,:)]|(?<=s\.|r\.)(?! {{any_name}}(?:,| and)))
        )
        |\(?(?:{{by_word}}|{{editors_word}}|[Tt]rans)  # or the cue itself
      )
    into: editor
    weight: -3.5
    examples: ['Cy Dale, ed. The Sea', 'Tides. In C. Dale, The Sea', 'The Sea, edited by Cy Dale']
  or names with a cue after them:
    split_after: '[.,"] '
    split_before: |
      (?=[^\d:()]{4,120}?[,(] ?[EeHh](?:ds?|ditors?|rsg|gg?)\b)  # a quick look ahead, for speed
      {{name_list}},? \(?{{editors_word}}
    into: editor
    weight: -3
    examples: ['The Sea, C. Dale, Ed.']

  # ---- Titles ----
  plain words: {match: '\b\p{Ll}{2,}(?: \p{Ll}+){2,}\b', label: [title, note], weight: 0.4, examples: [tides and winds]}
  long plain words:
    {match: '\b\p{Ll}{5,}\b', not_label: [location, publisher, institution, date], weight: 0.7, examples: [tides]}
  a quote is a title: {match: '{{quoted}}', label: title, weight: 0.7, examples: [“Spring tides”, «Les marées»]}
  a title starts with a capital:
    {split_before: '\b\p{Ll}', into: [title, location, publisher, journal], weight: 2, examples: [Spring tides]}

  # ---- Books and meetings ----
  in opens a book:
    split_after: '[.,?"''»)]'
    split_before: '{{in}} (?!press\b)[\p{Lu}\d"]'
    into: [booktitle, editor]
    weight: -3
    examples: [Tides. In The Sea]
  in belongs to the book:
    match: '(?<=[.,?"''»] ){{in}}(?= [\p{Lu}\d])'
    label: [booktitle, editor]
    weight: 1
    examples: [Tides. In The Sea]
  in may open a journal too:
    split_before: '(?<=[.,"] ){{in}} [^,.]{0,40}?{{periodical}}'
    into: journal
    weight: -4
    examples: ['Tides. In: Sea Letters']
  a book follows its editors:
    split_after: '\b(?:[Ii]n|dans)\b.{4,150}?[(,] ?{{editors_word}}\)?[.,:]?'
    into: booktitle
    weight: -3
    examples: ['In C. Dale (Ed.), The Sea']
  meeting word:
    match: |
      {{meeting}}
      (?!\.? (?:of the )?(?:National Academy|Natl|Nat\.|Royal|R\. Soc|IEEE,))  # these Proceedings are journals
    label: booktitle
    weight: 3
    examples: [Proc. Tides]
  meeting name:
    match: |
      {{meeting}}\.? (?:of|on)\b[^.,(]{0,120}                   # the words after the cue,
      |(?:\b\d+(?:st|nd|rd|th) |{{cap}}\.? ){1,6}{{meeting}}    # or those before it,
        (?<!\p{Ll}{5}\. .{0,60})                                # unless a sentence has just ended
    label: [booktitle, journal]
    weight: 0.7
    examples: [Workshop on Tides, 3rd Coastal Conference]
  a meeting's year is in its name:
    match: |
      (?:\bthe|Proc\.|\bof) \K{{year}}(?= \p{Lu})
      |\b\p{Lu}{3,}[- ]\d\d\b(?![,:(] ?\d)      # an acronym and two digits that aren't a volume
      |(?<=\w ?)'\d\d\b
    label: [booktitle, title]
    weight: 3
    examples: [the 1999 Workshop, TIDE-99, "Tides '99"]
  series name:
    words: [Lecture Notes in, LNCS, LNAI, Advances in Neural]
    label: booktitle
    weight: 1.5
    examples: [LNCS 1234]

  # ---- Journals ----
  journal word: {match: '{{periodical}}(?! of the (?:\d|\w+th))', label: journal, weight: 2, examples: [Sea Letters]}
  journal abbreviation:
    words: [Trans, Rev, Lett, Phys, Chem, Biol, Med, Sci, Res, Appl, Comput, Math, Soc, Ann, Bull,
            Acad, Natl, Clin, Psychol, Mol, Eng, Syst, Commun, Comm, Int, Am, Eur, Proc Natl, Opt,
            Astron, Astrophys, ApJ, MNRAS, Nucl, Mater, Exp, Biochem, Physiol, Stat, Anal]
    label: [journal, booktitle]
    weight: 1
    examples: [Sea Res.]
  abbreviations run on:
    split_inside: |
      (?<![\p{L}] )\b(?:\p{Lu}\p{Ll}{1,6}\. ?|J\. ){2,}     # two or more short words with full stops,
      (?:\p{Lu}\p{L}*\.?)?(?=,? \(?\d)                      # perhaps one more, and a number
    weight: 1.5
    examples: [J. Mar. Res. 12]
  known abbreviations run on:
    split_after: |
      \b(?:Procs?|Conf|Symp|Int|Intl|Natl?|Trans|Univ|Dept|Tech|Inst|Ann|St|Comp|Comput|vs|Assoc|Acad|Rev|Mod)\.
    split_before: '\p{L}'
    weight: 3
    examples: [Dept. Geology]
  a journal stands before its volume:
    match: |
      {{opens}}(?:{{caps}}|[^.,;:"()\d]{3,40})\.?
      (?=,? (?:
        \d{1,4} ?(?:\(\d[\d/-]*\)|[:,] ?(?:pp?\. ?)?\d|\((?:\w+\.? )?{{year}}\)|\.\d)  # 12(3), 12:45, 12 (1999), 12.3
        |{{year}}[^;.]{0,8}; ?\d                                                       # 1999 May;12
        |(?i:vol)\b
      ))
    label: [journal, booktitle]
    weight: 0.8
    examples: [Tides. Open Water 12(3), Tides. Open Water 1999;12, 'Tides. Open Water, vol. 12']
  a journal starts after a sentence:
    split_after: '\p{L}{4}[.?]|["'',)]'
    split_before: |
      (?:(?:\p{Lu}\p{L}{0,7}\. ?)++{{caps}}?|{{caps}})      # abbreviations or capitalised words,
      (?=[.,]? (?:\d{1,4}\b(?!-)|(?i:v(?:ol)?)\.))          # and then a volume
    into: journal
    weight: -1
    examples: [Spring tides. Open Water 12]
  a cue opens a book:
    split_before: '\b{{in}}|{{opens}}[^,]{0,80}?{{meeting}}'
    into: booktitle
    weight: -1.5
    examples: [Tides. Coastal Conference]
  a journal ends before a number:
    split_before: '\(?(?:\d|\b(?:{{volume_word}}|{{month}})|[IVXL]{2,}\b)'
    out_of: journal
    weight: -1
    examples: [Open Water 12, Open Water XIV]
  a journal has numbers ahead:
    split_before: |
      {{opens}}[^\d]{0,90}?
      (?:\b(?!{{year}})[A-Z]?\d|{{year}}[;,:] ?\d|\b[IVXL]{2,}\b)  # a year alone isn't enough
    into: journal
    weight: -1.5
    examples: [Tides. Open Water 12]
  physics gives no title:
    match: |
      {{start}}{{name_list}},? (?:\(?{{year}}\)?,? )?   # straight after the names and any year,
      \K(?:\p{Lu}[\p{L}&]{0,9}\.? ?){1,6}               # short capitalised words
      (?=,? [A-Z]?\d{1,4}[A-Z]?(?:,| \())               # before a volume
    label: journal
    weight: 2
    examples: ['A. Marsh, Phys. Tides 12, 345 (1999)']
  sources have few numbers:
    {match: '\b\d+\b', not_label: [journal, publisher, location, institution], weight: 1.5, examples: [Open Water 12]}

  # ---- Dates ----
  year:
    match: '(?<![\d/]-|[/.]|{{page_word}}){{year}}(?! ?- ?\d|/|\.\d)'  # not in a range, a link or the pages
    label: date
    weight: 2.5
    examples: ['London, 1999.', 2004b]
  year in brackets: {match: '\({{year}}\)', label: date, weight: 1, examples: [(1999)]}
  month:
    match: |
      \b(?:
        (?:{{days}}\.? )?{{month}}\.?(?: {{days}})?,? {{year}}
        |{{year}},? {{month}}(?:\.? {{days}}(?![(\d]))?
        |{{season}},? {{year}}
      )
    label: date
    weight: 2
    examples: [3 May 1999, 'May 3-5, 1999', 1999 May 3, Fall 1999]
  lone month:
    {match: '{{opens}}{{month}}(?:\.? {{days}})?{{closes}}', label: date, weight: 2, examples: ['London, May 3.']}
  no date: {match: '\((?:n\. ?d\.|s\. ?d\.|in press|forthcoming)\)', label: date, weight: 1, examples: [(n.d.)]}
  dates have no other words:
    {match: '\b(?!{{month}}|{{season}})\p{L}{2,}\b', not_label: date, weight: 2.5, examples: [London]}
  dates have no other numbers: {match: '\b(?!{{year}})\d+\b', not_label: date, weight: 1, examples: ['345']}
  a date ends at its year:
    {split_after: '{{year}}(?:\)[.,:;]?|[.,;:])', out_of: date, weight: -0.5, examples: [(1999). Tides]}

  # ---- Pages ----
  page word:
    match: |
      (?:{{page_word}})[A-Za-z]?\d+(?: ?-+ ?[A-Za-z]?\d+)?
      |\b\d+ ?(?:pp?\b\.?|pages\b)(?! ?\d|\.)   # a book's length
    label: pages
    weight: 3
    examples: [pp. 45-67, 320 pages]
  number range:
    match: |
      (?<![\w./-]|{{month}}\.? |[Nn]o\. |\d ?\()    # not days, issues or part of a code
      {{range}}(?![-/\w]| {{month}})
    label: pages
    weight: 1.5
    examples: ['12(3), 45-67']
  a span of years may be in a title:
    match: |
      \b1[0-9]\d\d ?- ?(?:1[0-9]|20)\d\d\b
      (?<![\d)][:,]? ?.{9}|p\. ?.{9})           # unless it follows a volume or a page word
    label: [title, booktitle]
    weight: 2
    examples: ['Floods, 1850-1914']
  a page follows the volume:
    match: |
      (?:\b\d{1,4}(?: ?\([\d/ -]+\))?[,:]|\({{year}}\)[,:]?) ?  # after a volume or a year in brackets,
      \K(?!{{year}})[A-Za-z]?\d{1,7}                            # one page or an article's number
      (?=\.?$|,? \(?{{year}}|\. )
    label: pages
    weight: 1.2
    examples: ['12(3):e345.', '12, 345 (1999)']
  pages start at their own number:
    split_before: |
      \b[\dIVXL]+(?:[ ,:;(]+(?:{{page_word}})?\d+[-,:)(]| ?\()  # not at a volume,
      |\(\d+\)[,:] ?\d                                          # an issue
      |\b{{year}}[.,;:)]                                        # or a year
    into: pages
    weight: 2.5
    examples: ['12:45-67']
  a page word opens the pages:
    split_before: '\(?(?:{{page_word}})[A-Za-z]?-?\d'
    into: pages
    weight: -1.5
    examples: [The Sea (pp. 45-67)]
  cue words keep their numbers:
    split_after: '\b(?i:pp?|vols?|nos?|v|n)\.'
    split_before: '\d|[IVXL]+\b'
    weight: 4
    examples: [vol. 12]

  # ---- Volumes, with their issues ----
  volume word:
    match: '{{volume_word}}\.? ?(?:\d+(?:[-/]\d+)?|[IVXL]+)\b|\b\d+ vols\b|\bH\. \d+(?:-\d+)?'
    label: volume
    weight: 2
    examples: [vol. 12, no. 3/4, 2 vols]
  volume and issue:
    match: '\b(?!{{year}})\d{1,4} ?\((?!{{year}})(?:\d{1,4}(?:[-/]\d{1,2})?|(?:Pt|Suppl)[^)]{0,6})\)'
    label: volume
    weight: 2
    examples: [12(3), 12 (Suppl 1)]
  a volume stands before pages:
    match: |
      (?<![-\d./])\b(?!{{year}})(?:[A-Z]?\d{1,4}(?:\.\d{1,2})?|[IVXL]{2,})  # a number, followed by
      (?=
        [ ]?[,: ] ?(?:{{page_word}})?[A-Za-z]?\d    # pages,
        |, \(\d+\)                                  # an issue,
        |,? \((?:[\w./-]+ )?{{year}}\)              # a date
        |, {{volume_word}}                          # or "no."
      )
    label: volume
    weight: 2
    examples: ['12:45-67', XIV (May 1999)]
  a bare number is a volume:
    match: '(?<=\p{L}[.,]? |; ?)(?!{{year}})\d{1,3}(?=[.,:]| \()'
    label: [volume, pages, tech, date]
    weight: 0.7
    examples: [Open Water 12.]
  numbers have no words:
    match: '\b(?!{{volume_word}}|{{page_word}}|[IVXLC]+\b|Pt\b|[Pp]art\b)\p{L}{3,}\b'
    not_label: [volume, pages]
    weight: 2.5
    examples: [London]
  a volume has a number:
    split_before: '\b(?![A-Z]? ?\d|{{volume_word}}|[IVXL]+\b|[Pp]art\b)\p{L}'
    into: volume
    weight: 2
    examples: [Water 12]

  # ---- Places ----
  place:
    match: |
      {{opens}}{{place}}(?:(?:,|/| and| ?-) ?{{place}})*(?: ?:|{{closes}})
      (?!\.? [^\d]{8,}, v(?:ol)?\. ?\d)         # not if a name and a volume still follow
    label: location
    weight: 2
    examples: ['Tides. London and New York: Finch']
  place and region:
    match: |
      {{skip_names}}
      |{{opens}}{{cap}}(?: {{cap}})?,[ ]                                        # any town,
        (?:{{state}}|{{place}}(?<!London|Paris|York|Berlin|Oxford|Cambridge))   # before a region and not a city,
        {{closes}}(?<!(?:{{press}}|{{imprint}}|{{academy}}).{0,20})             # unless it is a publisher
      |{{skip_word}}
    label: location
    weight: 1.2
    examples: ['A. Marsh. Tides. Saltby, MA, 1999']
  place before a publisher:
    match: |
      (?<=[.,)] |\()(?<!^.{0,30})                                           # well into the reference,
      {{cap}}(?:[ /-]{{cap}}){0,2}(?:, {{cap}}\.?(?:\p{Lu}\.)?){0,2} ?:     # capitalised words and a colon,
      (?= ?[^.:\d]{2,60}(?:[.,;]? \(?{{year}}\)?)?(?:\.?$|[.,] (?:pp?\. ?)?\d))  # with just a name and numbers left
    label: location
    weight: 1
    examples: ['A. Marsh. Spring tides and winds. Saltby: Finch, 1999.']
  a publisher follows its place:
    split_after: '(?:{{place}}|{{state}})\.? ?:'
    into: [publisher, institution]
    weight: -3
    examples: ['London: Finch']
  a publisher may follow any colon:
    {split_after: '\p{L}\.? ?:', into: publisher, weight: -1, examples: ['Saltby: Finch']}
  a publisher stands beside its place:
    split_after: '{{opens}}(?:{{place}}|{{state}}),'
    split_before: '(?!{{place}}|{{state}}|{{month}})\p{Lu}[^\d.,]{1,50}, {{year}}'
    into: publisher
    weight: -2
    examples: ['Tides, Paris, Finch, 1999']
  or before its place:
    split_after: '[.,)]'
    split_before: '(?!{{place}})\p{Lu}[^\d.,:]{1,50}\.?[,:] {{place}}{{closes}}'
    into: [publisher, institution]
    weight: -1.5
    examples: ['Tides. Finch, London, 1999']
  a colon ends a place:
    {split_after: '(?:{{place}}|{{state}})\.? ?:', out_of: location, weight: -1.5, examples: ['London: Finch']}
  a colon is no part of a place:
    {match: '(?<=: ?)\p{L}+', not_label: location, weight: 2.5, examples: ['London: Finch']}
  a city keeps its state:
    split_after: '{{opens}}{{cap}}(?: {{cap}})?,'
    split_before: '{{state}}{{closes}}'
    weight: 2
    examples: ['Tides. Saltby, MA.']
  a cue opens a place:
    split_after: '[.,;:")]|(?= \()'
    split_before: |
      \(?(?=\p{Lu})(?:
        {{place}}                                                   # a known place,
        |[^\d:]{2,30}?(?:[, ] ?(?=\p{Lu}[\p{Lu}.]){{state}}|:)      # or a name before a state or a colon,
        |{{cap}}(?: {{cap}})?, {{place}}                            # a known place
        |{{cap}},? {{year}}                                         # or a year
      )
    into: location
    weight: -2
    examples: [Tides. London, 'Tides. Saltby: Finch', Tides (Saltby 1999)]

  # ---- Publishers ----
  publisher word: {match: '{{press}}(?<![Ii]n Press)', label: publisher, weight: 3, examples: [Finch Press]}
  publisher name:
    match: '{{opens}}(?:{{caps}} (?:& )?)?{{press}}(?<![Ii]n Press)'
    label: publisher
    weight: 1.2
    examples: ['London: Finch & Sons']
  imprint:
    match: '{{skip_names}}|{{imprint}}|{{skip_word}}'
    label: [publisher, author, editor]  # many imprints are surnames
    weight: 2.5
    examples: [A. Marsh. Tides. Springer]
  a society publishes at the end:
    match: '(?<=[.,] )(?:ACM|IEEE(?: Computer Society)?|SIAM|AAAI)(?=\.?$|, {{year}}|, {{place}})'
    label: publisher
    weight: 2
    examples: ['pp. 45-67. ACM, 1999.']
  company word:
    {words: [Inc, Ltd, Co, Company, Associates], label: [publisher, institution], weight: 1.5, examples: [Finch Ltd]}
  places are short: {label: location, max_length: 8, weight: 0.5}

  # ---- Reports and theses, which take the label `tech` ----
  report word: {match: '{{report}}', label: tech, weight: 2.5, examples: [Tech. Rep., Ph.D. thesis]}
  report number:
    match: |
      (?:{{report}}|\bReport|\bMemo|\bTR)\.?,? (?:No\.? ?|#)?[A-Z/-]* ?[A-Z]*\d[\w/.-]*+
      |\b[A-Z]{2,}(?:[-/][A-Z]+)*-\d+[-/]\d[\w-]*   # a code that needs no cue
    label: tech
    weight: 2
    examples: [Report No. 12, SEA-TR-99-12]
  other report word:
    match: '{{opens}}(?i:thesis|dissertation|diss|preprint|manuscript|report|draft|memo|mimeo){{closes}}'
    label: [tech, note]
    weight: 2.5
    examples: ['Tides. Manuscript, 1999']
  a cue opens a report:
    split_before: |
      {{opens}}[^,]{0,25}?
        (?:\b(?i:th[eè]s|diss|report|rep\b|memo|preprint|draft|paper\b|manus|tech|patent)|\bTR\b|\p{Lu}-\d)
      |{{report}}
    into: tech
    weight: -3
    examples: [Tides. Annual report]
  institution word:
    match: '{{academy}}(?![^.,:;]{0,30}{{press}})'  # a university press is a publisher
    label: [institution, publisher]
    weight: 2
    examples: [Saltby University]
  institution name:
    match: |
      {{opens}}(?:{{caps}} )?{{academy}}\.?(?: (?:{{link}} )*{{caps}})?
      (?![^.,:;]{0,30}{{press}})
      (?<!^.{0,40})                     # near the start it is more likely the author
    label: institution
    weight: 0.7
    examples: ['A. Marsh. Spring tides. PhD thesis, University of Saltby']

  # ---- Notes ----
  link:
    match: |
      {{url}}
      |\b(?:
        [a-z-]{2,8}/\d{7}\b|\d{4}\.\d{4,5}\b    # arXiv's old and new numbers
        |arXiv ?(?:preprint|:) ?\S*(?: ?arXiv:\S+)?
        |(?:ISBN|ISSN|PMID|PMCID):? ?[\w-]+
      )
    label: note
    weight: 4
    examples: ['https://example.org/tides', 'doi:10.1000/182', 'arXiv:2101.00001', 'PMID: 12345']
  link is one piece: {split_inside: '{{url}}', weight: 4, examples: [www.example.org]}
  note word: {match: '{{opens}}{{note_word}}|\[{{note_word}}', label: note, weight: 2.5, examples: [Tides. To appear]}
  a note opens with its cue:
    split_before: '[(\[<]?(?:\b(?:{{note_word}}|arXiv|ISBN|PMID)|{{url}})'
    into: note
    weight: -4.5
    examples: ['Tides [Online]']
  an aside may be a note:
    split_before: |
      \(?(?:{{edition}}|\b(?:[Tt]rans(?:lated|\. \p{Lu}\p{Ll}+ \p{Lu})|[Tt]rad))  # an edition or a translator
      |(?<= )\[                         # square brackets
      |\([^()]+\)\.?$                   # round ones at the end
      |\b\d{4}\.\d{4,5}\b               # an arXiv number
    into: note
    weight: -3.5
    examples: [Tides (2nd ed.), 'Tides [map]', Tides (in Welsh).]
  a visit's date is a note:
    match: '(?i:retrieved|accessed|consulté|visited|viewed|cited|epub)\b[^()]{0,25}?{{year}}(?:,? from)?'
    label: note
    weight: 4
    examples: [Accessed 3 May 2019]
  a note runs to the end:
    match: |
      {{opens}}
      (?:Also|To appear|Reprinted|Available|Retrieved|Originally|Submitted|Revised|Published|Quoted|See
        |to appear|as reprinted)
      \b.*
    label: note
    weight: 1.2
    examples: [1999. Reprinted in The Sea]
  an edition is a note: {match: '{{edition}}', label: [note, title], weight: 2, examples: [2nd ed., Revised edition]}

  # ---- Which fields appear, and in what order ----
  names come first: {first: [author, editor], weight: 4}
  or else the title: {first: [author, editor, title], weight: 5}
  there is a title: {present: title, weight: 4}
  there is a date: {present: date, weight: 1}
  one author list and one title: {contiguous: [author, title], weight: 6}
  one journal: {contiguous: journal, weight: 4}
  one of most fields: {contiguous: [editor, pages, publisher, tech, location, date], weight: 3}
  some fields may be split: {contiguous: [booktitle, volume, institution, note], weight: 2}
  authors lead:
    {label: author, before: [title, date, editor, journal, booktitle, pages, location, publisher], weight: 3}
  title before the source:
    label: title
    before: [journal, booktitle, institution, tech, publisher, location, volume, pages, note]
    weight: 3
  source before its details:
    {label: [journal, booktitle], before: [publisher, location], weight: 1}
  journal before its numbers: {label: journal, before: [volume, pages], weight: 2}
  volume before pages: {label: volume, before: pages, weight: 1.5}

  # ---- Which fields go together ----
  journal or book: {label: journal, excludes: booktitle, weight: 3}
  reports have no source: {label: tech, excludes: [journal, booktitle], weight: 2}
  journals have no imprint: {label: journal, excludes: [publisher, editor, institution, location], weight: 1.5}
  institution or publisher: {label: institution, excludes: [publisher, booktitle], weight: 1}
  volume needs a source: {label: volume, requires: [journal, booktitle], weight: 2}
  pages need a source: {label: pages, requires: [journal, booktitle, publisher], weight: 2}
  journal needs numbers: {label: journal, requires: [volume, pages], weight: 1}
  a volume suggests a journal: {label: volume, requires: journal, weight: 0.7}

  # ---- Lengths, and the evidence that a rare field needs ----
  names and titles are not one token: {label: [author, title, editor], min_length: 3, weight: 1.5}
  numbers are short: {label: [date, pages, volume], max_length: 10}
  reports are short: {label: [tech, publisher], max_length: 12, weight: 0.5}
  notes need evidence: {segment: [note, editor], weight: 4.5}
  reports need evidence: {segment: tech, weight: 3.5}
  places need evidence: {segment: location, weight: 2.5}
  sources need evidence: {segment: [journal, booktitle], weight: 1.5}
  issuers need a little: {segment: [publisher, institution], weight: 0.7}
