# Rules for references in many styles and languages. Weights were tuned on validation labels.
# As in Cora, a field owns its punctuation and its cue words ("In", "pp.", "eds.").
format: 1
labels: [author, booktitle, date, editor, institution, journal, location, note, pages, publisher,
         tech, title, volume]
list_markers: true

patterns:
  start: '^(?:\[[^\]]{1,30}\]\.? ?|\(?\d{1,3}[.)]? |\d{4}\. (?=\p{Lu}\p{L}+,))?'
  # Just after the punctuation that may close a field, and just before it.
  opens: '(?<=[.,;:?!"''»)] |\()(?=\S)'
  closes: '(?= ?[.,;:()\[]| \d|$)'
  cap: '\p{Lu}[\p{L}''-]*+'
  link: [of, for, and, the, on, in, de, du, des, la, et, für, und, der, di, y, '&']
  caps: '{{cap}}(?: (?:{{link}} ){0,2}{{cap}}){0,9}'
  year: '\b(?:1[5-9]|20)\d\d[a-z]?\b'
  month:
    [January, February, March, April, May, June, July, August, September, October, November,
     December, Jan, Feb, Mar, Apr, Jun, Jul, Aug, Sep, Sept, Oct, Nov, Dec, janvier, février, mars,
     avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre, Januar, Februar, März,
     Juni, Juli, Oktober, Dezember, enero, febrero, marzo, abril, junio, julio, agosto, octubre]
  season: [Spring, Summer, Autumn, Fall, Winter]
  days: '\b[0-3]?\d(?:st|nd|rd|th)?(?: ?- ?[0-3]?\d)?\b'
  range: '\b[A-Za-z]?\d{1,6} ?-{1,3} ?[A-Za-z]?\d{1,6}\b'
  page_word: '\b(?:[Pp]p|[Pp]ages?|[Pp]gs?|p|págs?|pág|[Сс]тр|с)\b\.? ?|(?<=[,.] )[SPС]\. ?'
  volume_word: '\b(?i:(?:vols?|volume|no|nos|nr|num|núm|number|issue|bd|band|heft|jg|tome|suppl)\b|[vnt]\.|n ?[°o]|т\.)'
  url: '(?:https?: ?//|ftp://|\b(?:www\.|(?i:doi)\b[:.]? ?|10\.\d{4,5}/|[a-z][\w.-]{2,60}\.[a-z]{2,3}/))\S+'
  quoted: '(?<!\S)(?:"[^"]{6,400}"|``.{6,400}?(?:''''|")|«[^»]{4,400}»|[''`].{6,400}?''(?=[.,;:]|$)|[''`].{6,400}?[.,?]'')'

  particle: '(?:(?i:van|von|de|der|den|del|della|di|da|du|le|la|dos|ten|ter|al|el)[ -]){0,2}'
  surname: '(?!(?:The|On|In) ){{particle}}\p{Lu}[\p{L}''-]++'
  given: '(?!(?:The|On|In|An|Les?|Die|Der|Das) )\p{Lu}\p{Ll}[\p{L}-]*+'
  initials: '\b\p{Lu}{1,2}(?:-\p{L})?\.(?: ?-?\p{Lu}(?:-\p{L})?(?:\.|\b(?![''-])(?=,| \p{Lu}\p{Ll}+(?:,| and))))*+'
  junior: '(?:,? (?:Jr|Sr|II|III)\b\.?)?'
  and: '(?:[,;]? (?:(?i:and)|&|et|und|y|e|и|-) |[,;] ?)'
  et_al: '(?:,? (?:et\.? al|and others)\b\.?)?'
  initials_first: '(?:{{initials}} ?|\b[B-Z]{1,2} ){{surname}}(?: {{surname}}(?=[,.:]| and ))?{{junior}}'
  initials_last: '{{surname}}(?: {{surname}})?(?:, ?| ){{initials}}{{junior}}'
  vancouver: '{{surname}}(?: {{surname}})?,? \p{Lu}(?:-?\p{Lu}){0,3}\b(?![''-]| \p{Ll}{4}){{junior}}'
  full_name: '{{given}} (?:{{initials}} ?|{{given}} )?{{surname}}{{junior}}'
  any_name: '{{initials_first}}|{{full_name}}'
  inverted: '(?:{{surname}}(?: {{surname}})?,|\p{Lu}[\p{Lu}''-]{2,}+) {{given}}(?: {{given}})?(?: {{initials}})?{{junior}}'
  name_end: '(?=[.,:;]| [(\[]| \d|(?<=\.) | et al|$)'
  last_name: '(?:, {{any_name}})*,? (?:(?i:and)|&|et|und) (?:{{any_name}}|{{inverted}}){{name_end}}'
  surname_first: >-
    (?:(?:{{initials_last}}(?:{{and}}(?:{{initials_last}}|{{vancouver}}))*+{{last_name}}?|{{vancouver}}(?:{{and}}(?:{{vancouver}}|{{initials_last}}))*+|{{inverted}}(?:; (?:{{initials_last}}|{{inverted}}))*{{last_name}}?{{name_end}}){{et_al}})
  given_first: >-
    (?:{{any_name}}{{last_name}}|{{initials_first}}(?:{{and}}{{initials_first}})*+|{{full_name}}(?:, {{any_name}})*(?=[.:]|, ["'`«]| \(|,? \d|,? et al)|{{full_name}}(?=,)){{et_al}}
  name_list: '(?:{{surname_first}}|{{given_first}})'
  editors_word: '(?i:\b(?:eds?|edd|éds?|editors?|hrsg|hgg?|dirs?|coords?|orgs?|a cura di|a c\. di|ред)\b)\.?'
  skip_names: '{{start}}{{name_list}}(?:,? {{editors_word}})?(*SKIP)(*FAIL)'
  # For speed, as the last choice in a long regex that never starts inside a word.
  skip_word: '\w++(*SKIP)(*FAIL)'
  by_word: '(?i:\b(?:edited(?: and translated)? by|ed\. by|hrsg\. von|hg\. von|sous la direction de|a cura di))'
  in: '\b(?:[Ii]n|[Dd]ans)\b ?:?'

  place: {gazetteer: places.txt}
  state: '\b(?:A[KLRZ]|C[AOT]|D\.? ?C|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N\.? ?[CHJMY]|N[EV]|O[HKNR]|PA|RI|SC|T[NX]|UT|V[AT]|W[AIV]|BC|U\.?[SK])\b'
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
  edition: '\b(?:\d+(?:st|nd|rd|th|e|\.)|[Ss]econd|[Tt]hird|[Ff]ourth|[Rr]ev(?:ised|\.)) (?i:ed|edn|edition|éd|aufl|auflage)\b'
  report: "(?i:\\b(?:tech(?:nical|\\.)? ?(?:rep(?:ort)?|note|memo(?:randum)?)|(?:research|internal) (?:report|note|memo)\
    |(?:working|discussion) paper|(?:(?:ph\\.? ?d|m\\.? ?sc?|m\\.? ?a|master'?s?|doctoral|diploma|bachelor'?s?)\\.? )\
    (?:thesis|diss(?:ertation)?)|thèse|tesis|diplomarbeit|habilitation|patent)\\b)"

rules:
  # Where fields end
  every field costs: {segment: [author, booktitle, date, editor, institution, journal, location,
                                note, pages, publisher, tech, title, volume], weight: 0.5}
  closing punctuation sticks: {split_before: '[.,;:)\]?!»]', weight: 8}
  opening brackets stick: {split_after: '[(\[«]', weight: 8}
  quotes stick: {split_inside: '(?<!\S)["''`]+\w|[^\s]["'']+(?![\w])', weight: 8}
  hyphens join: {split_inside: '\w ?[-/&] ?\w|\w''\w|\w\.\w', weight: 5}
  a spaced dash may part fields: {split_after: ' (?:-|//)', weight: -3}
  slashes open a journal: {split_before: '(?<= )// ', into: journal, weight: -5}
  words run on: {split_after: '\p{L}', split_before: '\p{L}', weight: 4}
  small words end nothing:
    {split_after: '\b(?:of|for|and|the|on|in|In|with|to|a|an|de|des|du|la|et|und|der)\b|&', weight: 4}
  a word runs into a number: {split_after: '\p{L}', split_before: '\d', weight: 0.5}
  a colon goes on: {split_after: '\p{L} ?:', split_before: '\p{L}', weight: 1}
  a comma before lower case goes on:
    {split_after: ',', split_before: '(?!in\b|pp?\b|pages?\b|vol|no\b|ed|n\b)\p{Ll}{2}', weight: 2}
  a sentence ends a field:
    {split_after: '\b(?:\p{L}{6,}|\p{Ll}{3,}|\d+\)?)[.?!]', split_before: '[\p{Lu}\d(]', weight: -2}
  a short capitalised word may end one:
    {split_after: '\b\p{Lu}\p{L}{2,4}[.?]', split_before: '[\p{Lu}\d(]', weight: -0.7}
  a quote is one piece: {split_inside: '{{quoted}}', weight: 4}
  a quote opens a title: {split_before: '{{quoted}}', into: title, weight: -2}
  a quote closes a title: {split_after: '{{quoted}}[.,;:]?', out_of: title, weight: -3}
  an aside is one piece: {split_inside: '\([^()\d:]{1,40}\)', weight: 3}

  # Names
  opening names with the surname first:
    {match: '{{start}}{{surname_first}}', label: [author, editor], weight: 1.5}
  opening names with the surname last:
    {match: '{{start}}{{given_first}}', label: [author, editor], weight: 1.5}
  opening names end:
    {split_after: '{{start}}{{surname_first}}[.,:;]?', out_of: [author, editor], weight: -3}
  the other order ends:
    {split_after: '{{start}}{{given_first}}[.,:;]?', out_of: [author, editor], weight: -3}
  names start no title:
    {split_before: '\b(?:and\b|et al|{{initials}}[,;]|{{initials_last}}[,;]|{{vancouver}},)|&', into: [title, journal], weight: 4}
  names have no subtitle:
    {match: '(?<=\p{Ll}: )\p{L}+ \p{L}+|(?<=\p{Ll}{3}\. )\p{Lu}\p{Ll}+ \p{L}+', not_label: author, weight: 1.5}
  names have no small words:
    {words: [the, The, of, for, from, to, on, On, An, les, Les, des], not_label: [author, editor], weight: 1}
  a year may follow the names:
    {split_after: '^[^\d]{2,400}?', split_before: '\(?{{year}}\)?[.,:]? ["''«]?\p{Lu}.{15}', into: date, weight: -1.5}
  all before an early year is names:
    match: '{{start}}(?:[^\d"]{3,40}?|(?:(?! \p{Ll}{4})[^\d":]){3,400}?)(?= \(?{{year}}(?:, [^)]{3,15})?\)?[.,:]? ["''«]?\p{Lu}.{15})'
    label: [author, editor]
    weight: 0.7
  all before an early quote is names:
    {match: '{{start}}(?:(?! \p{Ll}{4})[^\d":]){3,300}?[.,:](?= {{quoted}})', label: [author, editor], weight: 0.7}
  a dash repeats the author: {match: '^[-_]{2,}[.,]?', label: author, weight: 2}
  the dash ends it: {split_after: '^[-_]{2,}[.,]?(?! and)', out_of: author, weight: -3}
  initials with a surname:
    {match: '{{initials}} {{surname}}(?=,| and| &| \()|{{surname}}, {{initials}}', label: [author, editor, journal, location], weight: 0.5}
  et al: {match: '\bet\.? al\b', label: [author, editor], weight: 2}
  names have no plain words:
    {match: '\b(?!edit|trans|others|dir|della|hrsg|coord|cura|sous|with|illus|intro)\p{Ll}{4,}\b', not_label: [author, editor], weight: 1.5}
  names have no numbers: {match: '(?<!^\W?)\b\d+\b', not_label: [author, editor], weight: 2}
  editor word: {match: '(?<!\d(?:st|nd|rd|th|e|\.)? |[Rr]ev\. ){{editors_word}}(?=[.,:)]|(?<=\.) )', label: editor, weight: 3}
  editor word ends the names:
    {split_after: '[(,] ?{{editors_word}}(?:\)[.,:]?|[.,:]|(?<=editors\.|editor\.))', out_of: editor, weight: -2}
  editor word follows names: {split_before: '\({{editors_word}}\)|{{editors_word}}[,:]|editors?\.', weight: 4}
  names before an editor word:
    {match: '{{start}}{{name_list}}(?:,| \()? ?{{editors_word}}', label: editor, weight: 1}
  opening editors end:
    {split_after: '{{start}}{{name_list}}(?:,| \()? ?{{editors_word}}\)?[.,:]?', out_of: editor, weight: -4}
  in and names:
    {match: '\b{{opens}}(?:{{in}} (?:{{name_list}}(?=,? \(?{{editors_word}}(?!\.? {{any_name}}(?:,| and)))|{{initials_first}}(?:{{and}}{{initials_first}})*)|(?=[^(]*+\({{editors_word}}\)){{name_list}} \({{editors_word}}\))', label: editor, weight: 2}
  names after an editor word:
    {match: '{{skip_names}}|(?:{{by_word}}|{{opens}}(?:[Ee]ds?|edd)\.?) {{name_list}}|{{opens}}{{initials_first}}(?:{{and}}{{initials_first}})*, {{editors_word}}|{{skip_word}}', label: editor, weight: 2}
  those names start at the word:
    {split_before: '{{by_word}}|(?:[Ee]ds?|edd)\. {{any_name}}', into: editor, weight: -2}
  those names end:
    {split_after: '{{skip_names}}|(?:{{by_word}}|{{opens}}(?:[Ee]ds?|edd)\.?) {{name_list}}\)?[.,;]?|{{skip_word}}', out_of: editor, weight: -2}
  translators are a note:
    {match: '\b(?i:translated by|trans\.|trad\.|traduit par) {{name_list}}(?<=\b(?:\p{Lu}\.|by|rans\.) .{2,40})', label: [note, editor], weight: 0.7}
  a cue opens the editors:
    {split_before: '^(?=.{0,200}?[,( ]{{editors_word}})|{{opens}}(?:{{in}} (?:{{initials}}|[^\d:()]{0,150}?[,(] ?{{editors_word}}(?:[,:)]|(?<=s\.|r\.)(?! {{any_name}}(?:,| and))))|\(?(?:{{by_word}}|{{editors_word}}|[Tt]rans))', into: editor, weight: -3.5}
  or names with a cue after them:
    {split_after: '[.,"] ', split_before: '(?=[^\d:()]{4,120}?[,(] ?[EeHh](?:ds?|ditors?|rsg|gg?)\b){{name_list}},? \(?{{editors_word}}', into: editor, weight: -3}

  # Titles and sources
  plain words:
    match: '\b\p{Ll}{2,}(?: \p{Ll}+){2,}\b'
    label: [title, note]
    weight: 0.4
  long plain words: {match: '\b\p{Ll}{5,}\b', not_label: [location, publisher, institution, date], weight: 0.7}
  a quote is a title: {match: '{{quoted}}', label: title, weight: 0.7}
  a title starts with a capital: {split_before: '\b\p{Ll}', into: [title, location, publisher, journal], weight: 2}
  in opens a book: {split_after: '[.,?"''»)]', split_before: '{{in}} (?!press\b)[\p{Lu}\d"]', into: [booktitle, editor], weight: -3}
  in belongs to the book: {match: '(?<=[.,?"''»] ){{in}}(?= [\p{Lu}\d])', label: [booktitle, editor], weight: 1}
  in may open a journal too:
    {split_before: '(?<=[.,"] ){{in}} [^,.]{0,40}?{{periodical}}', into: journal, weight: -4}
  a book follows its editors:
    {split_after: '\b(?:[Ii]n|dans)\b.{4,150}?[(,] ?{{editors_word}}\)?[.,:]?', into: booktitle, weight: -3}
  meeting word: {match: '{{meeting}}(?!\.? (?:of the )?(?:National Academy|Natl|Nat\.|Royal|R\. Soc|IEEE,))', label: booktitle, weight: 3}
  meeting name:
    {match: '{{meeting}}\.? (?:of|on)\b[^.,(]{0,120}|(?:\b\d+(?:st|nd|rd|th) |{{cap}}\.? ){1,6}{{meeting}}(?<!\p{Ll}{5}\. .{0,60})', label: [booktitle, journal], weight: 0.7}
  a meeting's year is in its name:
    {match: '(?:\bthe|Proc\.|\bof) \K{{year}}(?= \p{Lu})|\b\p{Lu}{3,}[- ]\d\d\b(?![,:(] ?\d)|(?<=\w ?)''\d\d\b', label: [booktitle, title], weight: 3}
  series name: {words: [Lecture Notes in, LNCS, LNAI, Advances in Neural], label: booktitle, weight: 1.5}
  journal word: {match: '{{periodical}}(?! of the (?:\d|\w+th))', label: journal, weight: 2}
  journal abbreviation:
    words: [Trans, Rev, Lett, Phys, Chem, Biol, Med, Sci, Res, Appl, Comput, Math, Soc, Ann, Bull,
            Acad, Natl, Clin, Psychol, Mol, Eng, Syst, Commun, Comm, Int, Am, Eur, Proc Natl, Opt,
            Astron, Astrophys, ApJ, MNRAS, Nucl, Mater, Exp, Biochem, Physiol, Stat, Anal]
    label: [journal, booktitle]
    weight: 1
  abbreviations run on:
    {split_inside: '(?<![\p{L}] )\b(?:\p{Lu}\p{Ll}{1,6}\. ?|J\. ){2,}(?:\p{Lu}\p{L}*\.?)?(?=,? \(?\d)', weight: 1.5}
  known abbreviations run on:
    {split_after: '\b(?:Procs?|Conf|Symp|Int|Intl|Natl?|Trans|Univ|Dept|Tech|Inst|Ann|St|Comp|Comput|vs|Assoc|Acad|Rev|Mod)\.', split_before: '\p{L}', weight: 3}
  a journal stands before its volume:
    match: '{{opens}}(?:{{caps}}|[^.,;:"()\d]{3,40})\.?(?=,? (?:\d{1,4} ?(?:\(\d[\d/-]*\)|[:,] ?(?:pp?\. ?)?\d|\((?:\w+\.? )?{{year}}\)|\.\d)|{{year}}[^;.]{0,8}; ?\d|(?i:vol)\b))'
    label: [journal, booktitle]
    weight: 0.8
  a journal starts after a sentence:
    {split_after: '\p{L}{4}[.?]|["'',)]', split_before: '(?:(?:\p{Lu}\p{L}{0,7}\. ?)++{{caps}}?|{{caps}})(?=[.,]? (?:\d{1,4}\b(?!-)|(?i:v(?:ol)?)\.))', into: journal, weight: -1}
  a cue opens a book:
    {split_before: '\b{{in}}|{{opens}}[^,]{0,80}?{{meeting}}', into: booktitle, weight: -1.5}
  a journal ends before a number:
    {split_before: '\(?(?:\d|\b(?:{{volume_word}}|{{month}})|[IVXL]{2,}\b)', out_of: journal, weight: -1}
  a journal has numbers ahead:
    {split_before: '{{opens}}[^\d]{0,90}?(?:\b(?!{{year}})[A-Z]?\d|{{year}}[;,:] ?\d|\b[IVXL]{2,}\b)', into: journal, weight: -1.5}
  physics gives no title:
    {match: '{{start}}{{name_list}},? (?:\(?{{year}}\)?,? )?\K(?:\p{Lu}[\p{L}&]{0,9}\.? ?){1,6}(?=,? [A-Z]?\d{1,4}[A-Z]?(?:,| \())', label: journal, weight: 2}
  sources have few numbers: {match: '\b\d+\b', not_label: [journal, publisher, location, institution], weight: 1.5}

  # Dates
  year: {match: '(?<![\d/]-|[/.]|{{page_word}}){{year}}(?! ?- ?\d|/|\.\d)', label: date, weight: 2.5}
  year in brackets: {match: '\({{year}}\)', label: date, weight: 1}
  month: {match: '\b(?:(?:{{days}}\.? )?{{month}}\.?(?: {{days}})?,? {{year}}|{{year}},? {{month}}(?:\.? {{days}}(?![(\d]))?|{{season}},? {{year}})', label: date, weight: 2}
  lone month: {match: '{{opens}}{{month}}(?:\.? {{days}})?{{closes}}', label: date, weight: 2}
  no date: {match: '\((?:n\. ?d\.|s\. ?d\.|in press|forthcoming)\)', label: date, weight: 1}
  dates have no other words:
    {match: '\b(?!{{month}}|{{season}})\p{L}{2,}\b', not_label: date, weight: 2.5}
  dates have no other numbers: {match: '\b(?!{{year}})\d+\b', not_label: date, weight: 1}
  a date ends at its year: {split_after: '{{year}}(?:\)[.,:;]?|[.,;:])', out_of: date, weight: -0.5}

  # Volumes and pages
  page word: {match: '(?:{{page_word}})[A-Za-z]?\d+(?: ?-+ ?[A-Za-z]?\d+)?|\b\d+ ?(?:pp?\b\.?|pages\b)(?! ?\d|\.)', label: pages, weight: 3}
  number range: {match: '(?<![\w./-]|{{month}}\.? |[Nn]o\. |\d ?\(){{range}}(?![-/\w]| {{month}})', label: pages, weight: 1.5}
  a span of years may be in a title:
    {match: '\b1[0-9]\d\d ?- ?(?:1[0-9]|20)\d\d\b(?<![\d)][:,]? ?.{9}|p\. ?.{9})', label: [title, booktitle], weight: 2}
  a page follows the volume:
    {match: '(?:\b\d{1,4}(?: ?\([\d/ -]+\))?[,:]|\({{year}}\)[,:]?) ?\K(?!{{year}})[A-Za-z]?\d{1,7}(?=\.?$|,? \(?{{year}}|\. )', label: pages, weight: 1.2}
  pages start at their own number:
    {split_before: '\b[\dIVXL]+(?:[ ,:;(]+(?:{{page_word}})?\d+[-,:)(]| ?\()|\(\d+\)[,:] ?\d|\b{{year}}[.,;:)]', into: pages, weight: 2.5}
  a page word opens the pages:
    {split_before: '\(?(?:{{page_word}})[A-Za-z]?-?\d', into: pages, weight: -1.5}
  cue words keep their numbers:
    {split_after: '\b(?i:pp?|vols?|nos?|v|n)\.', split_before: '\d|[IVXL]+\b', weight: 4}
  volume word: {match: '{{volume_word}}\.? ?(?:\d+(?:[-/]\d+)?|[IVXL]+)\b|\b\d+ vols\b|\bH\. \d+(?:-\d+)?', label: volume, weight: 2}
  volume and issue: {match: '\b(?!{{year}})\d{1,4} ?\((?!{{year}})(?:\d{1,4}(?:[-/]\d{1,2})?|(?:Pt|Suppl)[^)]{0,6})\)', label: volume, weight: 2}
  a volume stands before pages:
    match: '(?<![-\d./])\b(?!{{year}})(?:[A-Z]?\d{1,4}(?:\.\d{1,2})?|[IVXL]{2,})(?= ?[,: ] ?(?:{{page_word}})?[A-Za-z]?\d|, \(\d+\)|,? \((?:[\w./-]+ )?{{year}}\)|, {{volume_word}})'
    label: volume
    weight: 2
  a bare number is a volume: {match: '(?<=\p{L}[.,]? |; ?)(?!{{year}})\d{1,3}(?=[.,:]| \()', label: [volume, pages, tech, date], weight: 0.7}
  numbers have no words:
    {match: '\b(?!{{volume_word}}|{{page_word}}|[IVXLC]+\b|Pt\b|[Pp]art\b)\p{L}{3,}\b', not_label: [volume, pages], weight: 2.5}
  a volume has a number:
    {split_before: '\b(?![A-Z]? ?\d|{{volume_word}}|[IVXL]+\b|[Pp]art\b)\p{L}', into: volume, weight: 2}

  # Places and publishers
  place: {match: '{{opens}}{{place}}(?:(?:,|/| and| ?-) ?{{place}})*(?: ?:|{{closes}})(?!\.? [^\d]{8,}, v(?:ol)?\. ?\d)', label: location, weight: 2}
  place and region: {match: '{{skip_names}}|{{opens}}{{cap}}(?: {{cap}})?, (?:{{state}}|{{place}}(?<!London|Paris|York|Berlin|Oxford|Cambridge)){{closes}}(?<!(?:{{press}}|{{imprint}}|{{academy}}).{0,20})|{{skip_word}}', label: location, weight: 1.2}
  place before a publisher:
    {match: '(?<=[.,)] |\()(?<!^.{0,30}){{cap}}(?:[ /-]{{cap}}){0,2}(?:, {{cap}}\.?(?:\p{Lu}\.)?){0,2} ?:(?= ?[^.:\d]{2,60}(?:[.,;]? \(?{{year}}\)?)?(?:\.?$|[.,] (?:pp?\. ?)?\d))', label: location, weight: 1}
  a publisher follows its place:
    {split_after: '(?:{{place}}|{{state}})\.? ?:', into: [publisher, institution], weight: -3}
  a publisher may follow any colon: {split_after: '\p{L}\.? ?:', into: publisher, weight: -1}
  a publisher stands beside its place:
    {split_after: '{{opens}}(?:{{place}}|{{state}}),', split_before: '(?!{{place}}|{{state}}|{{month}})\p{Lu}[^\d.,]{1,50}, {{year}}', into: publisher, weight: -2}
  or before its place:
    {split_after: '[.,)]', split_before: '(?!{{place}})\p{Lu}[^\d.,:]{1,50}\.?[,:] {{place}}{{closes}}', into: [publisher, institution], weight: -1.5}
  a colon ends a place:
    {split_after: '(?:{{place}}|{{state}})\.? ?:', out_of: location, weight: -1.5}
  a colon is no part of a place: {match: '(?<=: ?)\p{L}+', not_label: location, weight: 2.5}
  a city keeps its state:
    {split_after: '{{opens}}{{cap}}(?: {{cap}})?,', split_before: '{{state}}{{closes}}', weight: 2}
  a cue opens a place:
    {split_after: '[.,;:")]|(?= \()', split_before: '\(?(?=\p{Lu})(?:{{place}}|[^\d:]{2,30}?(?:[, ] ?(?=\p{Lu}[\p{Lu}.]){{state}}|:)|{{cap}}(?: {{cap}})?, {{place}}|{{cap}},? {{year}})', into: location, weight: -2}
  publisher word: {match: '{{press}}(?<![Ii]n Press)', label: publisher, weight: 3}
  publisher name: {match: '{{opens}}(?:{{caps}} (?:& )?)?{{press}}(?<![Ii]n Press)', label: publisher, weight: 1.2}
  imprint: {match: '{{skip_names}}|{{imprint}}|{{skip_word}}', label: [publisher, author, editor], weight: 2.5}
  a society publishes at the end:
    {match: '(?<=[.,] )(?:ACM|IEEE(?: Computer Society)?|SIAM|AAAI)(?=\.?$|, {{year}}|, {{place}})', label: publisher, weight: 2}
  company word: {words: [Inc, Ltd, Co, Company, Associates], label: [publisher, institution], weight: 1.5}
  places are short: {label: location, max_length: 8, weight: 0.5}

  # Reports and notes
  report word: {match: '{{report}}', label: tech, weight: 2.5}
  report number: {match: '(?:{{report}}|\bReport|\bMemo|\bTR)\.?,? (?:No\.? ?|#)?[A-Z/-]* ?[A-Z]*\d[\w/.-]*+|\b[A-Z]{2,}(?:[-/][A-Z]+)*-\d+[-/]\d[\w-]*', label: tech, weight: 2}
  other report word: {match: '{{opens}}(?i:thesis|dissertation|diss|preprint|manuscript|report|draft|memo|mimeo){{closes}}', label: [tech, note], weight: 2.5}
  a cue opens a report:
    {split_before: '{{opens}}[^,]{0,25}?(?:\b(?i:th[eè]s|diss|report|rep\b|memo|preprint|draft|paper\b|manus|tech|patent)|\bTR\b|\p{Lu}-\d)|{{report}}', into: tech, weight: -3}
  institution word: {match: '{{academy}}(?![^.,:;]{0,30}{{press}})', label: [institution, publisher], weight: 2}
  institution name:
    {match: '{{opens}}(?:{{caps}} )?{{academy}}\.?(?: (?:{{link}} )*{{caps}})?(?![^.,:;]{0,30}{{press}})(?<!^.{0,40})', label: institution, weight: 0.7}
  link: {match: '{{url}}|\b(?:[a-z-]{2,8}/\d{7}\b|\d{4}\.\d{4,5}\b|arXiv ?(?:preprint|:) ?\S*(?: ?arXiv:\S+)?|(?:ISBN|ISSN|PMID|PMCID):? ?[\w-]+)', label: note, weight: 4}
  link is one piece: {split_inside: '{{url}}', weight: 4}
  note word: {match: '{{opens}}{{note_word}}|\[{{note_word}}', label: note, weight: 2.5}
  a note opens with its cue:
    {split_before: '[(\[<]?(?:\b(?:{{note_word}}|arXiv|ISBN|PMID)|{{url}})', into: note, weight: -4.5}
  an aside may be a note:
    {split_before: '\(?(?:{{edition}}|\b(?:[Tt]rans(?:lated|\. \p{Lu}\p{Ll}+ \p{Lu})|[Tt]rad))|(?<= )\[|\([^()]+\)\.?$|\b\d{4}\.\d{4,5}\b', into: note, weight: -3.5}
  a visit's date is a note:
    {match: '(?i:retrieved|accessed|consulté|visited|viewed|cited|epub)\b[^()]{0,25}?{{year}}(?:,? from)?', label: note, weight: 4}
  a note runs to the end:
    {match: '{{opens}}(?:Also|To appear|Reprinted|Available|Retrieved|Originally|Submitted|Revised|Published|Quoted|See|to appear|as reprinted)\b.*', label: note, weight: 1.2}
  an edition is a note: {match: '{{edition}}', label: [note, title], weight: 2}

  # Structure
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
  journal or book: {label: journal, excludes: booktitle, weight: 3}
  reports have no source: {label: tech, excludes: [journal, booktitle], weight: 2}
  journals have no imprint: {label: journal, excludes: [publisher, editor, institution, location], weight: 1.5}
  institution or publisher: {label: institution, excludes: [publisher, booktitle], weight: 1}
  volume needs a source: {label: volume, requires: [journal, booktitle], weight: 2}
  pages need a source: {label: pages, requires: [journal, booktitle, publisher], weight: 2}
  journal needs numbers: {label: journal, requires: [volume, pages], weight: 1}
  a volume suggests a journal: {label: volume, requires: journal, weight: 0.7}
  names and titles are not one token: {label: [author, title, editor], min_length: 3, weight: 1.5}
  numbers are short: {label: [date, pages, volume], max_length: 10}
  reports are short: {label: [tech, publisher], max_length: 12, weight: 0.5}
  notes need evidence: {segment: [note, editor], weight: 4.5}
  reports need evidence: {segment: tech, weight: 3.5}
  places need evidence: {segment: location, weight: 2.5}
  sources need evidence: {segment: [journal, booktitle], weight: 1.5}
  issuers need a little: {segment: [publisher, institution], weight: 0.7}
