# A grammar of reference styles. {name} takes a random line of that list, or else a value that the
# teacher found in real text. <label> starts a field. A line listed twice is twice as likely.
reference:
  ['{article}', '{article}', '{article}', '{article}', '{chapter}', '{chapter}', '{paper}', '{paper}',
   '{book}', '{book}', '{book}', '{report}', '{report}', '{untitled}', '{web}', '{preprint}']

by: ['<author>{people}', '<author>{people}', '<author>{people}', '<author>{people}', '{rare_by}']
rare_by:
  ['<author>{people}', '<author>{people}', '<author>{dash}', '<author>{dash}, and {person}',
   '<author>{organisation}']
dash: ['———', '———', '______', '---', '—']
organisation: ['{institution}', '{issuer}', '{acronym}']
issuer: ['{institution}', '{publisher}']
by_or_edited: ['{by}', '{by}', '{by}', '{by}', '<editor>{people}{eds}']
eds: [' (Ed.)', ' (Eds.)', ' (ed.)', ' (eds.)', ' (eds)', ', ed.', ', eds.', ', editors', ', editor',
      ' (Hrsg.)', ' (Hg.)', ' (dir.)', ' (éd.)', ' (a cura di)', ' (editors)', ' (coord.)', ', Eds.']
edited_by: ['edited by', 'edited by', 'Edited by', 'ed.', 'eds.', 'Ed.', 'ed. by', 'hrsg. von']
in: ['In', 'In', 'In', 'in', 'In:', 'in:', 'dans']
stop: ['.', '.', ',']
early_year: [' <date>({year}).', ' <date>({year}).', ' <date>({year})', '. <date>{year}.', ', <date>{year}.',
             ', <date>{year},', ' <date>{year}', ' <date>({year}):', ' <date>({year}),', ' <date>{year}.',
             '. <date>({year_or_none}).']
year_or_none: ['{year}', '{year}', 'n.d.', 'n.d.', 'in press', 'forthcoming']
after_names: ['.', '.', '.', ',', ',', ':']
opening: ['{by}{after_names}']
dated_opening: ['{by}{early_year}']
year: ['{a_year}', '{a_year}', '{a_year}', '{a_year}', '{a_year}', '{a_year}', '{a_year}', '{a_year}a']
when: ['{year}', '{year}', '{year}', '{month} {a_year}']
day_date: ['{month} {day}, {a_year}', '{day} {month} {a_year}']
month: [January, February, March, April, May, June, July, August, September, October, November, December,
        Jan., Feb., Aug., Sept., Oct., Nov., Dec., Spring, Winter, May-June, janvier, octobre]

heading: ['<title>{title}.', '<title>{title}.', '<title>{title}.', '<title>{title}.', '<title>{title},', '{quoted}',
          '{quoted}', '{rare_heading}']
rare_heading: ['<title>{title}.', '<title>{title}?', '<title>{title}. {book_title}.', '<title>{acronym}: {title}.',
               '<title>{title} [{book_title}].', '<title>{title}, {a_year}-{a_year}.', '<title>{title} ({acronym}).',
               '<title>{title} {a_year}.']
quoted: ['<title>“{title},”', '<title>“{title}.”', '<title>"{title}",', '<title>"{title}".', '<title>‘{title}’,',
         '<title>« {title} »,', '<title>``{title},''''', '<title>“{title}”,']
work: ['{book_title}', '{book_title}', '{book_title}', '{book_title}', '{book_title}. {book_title}',
       '{book_title}: {title}', '{book_title}, {a_year}-{a_year}', '{book_title}']

issue: ['{small}', '{small}', '{small}', '{small}', '{small}', '{small}-{small}', '{small}/{small}', 'Pt {letter}',
        'Suppl {small}', '{number}']
volume: ['{number}', '{number}', '{number}', '{small}', '{small}', '{small}', '{rare_volume}']
rare_volume: ['{number}', '{number}', '{letter}{number}', '{roman}']
roman: [II, III, IV, VII, IX, XII, XV, XXIV, XLI, LVIII]
numbers: ['{volume}', '{volume}', '{volume}({issue})', '{volume}({issue})', '{volume} ({issue})', '{worded}']
worded: ['vol. {volume}, no. {issue}', 'Vol. {volume}, No. {issue}', 'vol. {volume}', '{volume}, no. {issue}',
         'v. {volume}', 'vol. {volume}, n° {issue}', '{volume}.{small}', 'No. {issue}', 'Volume {volume}, Issue {issue}',
         '{volume}. Jg., H. {small}', '{volume}, {small}']
pages: ['{range}', '{range}', '{range}', '{range}', '{range}', '{number}', '{rare_pages}']
rare_pages: ['{range}', 'e{digits}', 'S{small}-S{number}', '{digits}']
pp: ['pp. {range}', 'pp. {range}', 'pp. {range}', 'pages {range}', 'p. {pages}', 'pp.{range}', 'S. {range}', '{range}']
located: ['<volume>{numbers}, <pages>{pages}', '<volume>{numbers}:<pages>{pages}', '<volume>{numbers}: <pages>{pages}',
          '<volume>{numbers}, <pages>{pp}', '<volume>{worded}, <pages>{pp}', '<volume>{numbers} <pages>{range}']
periodical: ['<journal>{journal},', '<journal>{journal},', '<journal>{journal}', '<journal>{journal}.']

url: ['http://www.{word}.org/{word}/{word}.html', 'https://{word}.com/{a_year}/{word}-{word}-{word}',
      'www.{word}.edu/~{word}/{word}_{small}.pdf', 'https://www.{word}.gov/{word}?id={digits}']
doi: ['10.{four}/{word}.{a_year}.{digits}', '10.{four}/s{digits}-0{small}-{four}-{small}', '10.{four}/{digits}']
arxiv: ['{four}.{four}', '{four}.0{four}']
link: ['doi:{doi}', 'https://doi.org/{doi}', 'DOI: {doi}', 'doi: {doi}.', '<{url}>', '<https://doi.org/{doi}>', '{url}',
       'Retrieved from {url}', 'Retrieved {day_date}, from {url}', '{url} (accessed {day_date}).',
       'Accessed {day_date}. {url}.', 'Available at: {url} [Accessed {day_date}].', '[Online]. Available: {url}',
       'PMID: {digits}.', 'URL {url}.']
remark: ['To appear.', 'In press.', '(in Russian).', 'Submitted for publication.', 'Reprinted in {book_title}.',
         'Also available as {acronym}-TR-{number}.', '(Original work published {a_year})', 'To appear in {journal}.',
         'ISBN 978-{small}-{number}-{four}-{small}.', 'Reprinted in {journal}, {day_date}, p. {small}.',
         'English translation in: {book_title}.', '{history}']
history: ['First printed in {journal}, {day_date}, p. {small}. Translated in: {book_title}.',
          'Signed {person}. Repr. in {journal} {medical_date}, pp. {range}.',
          'An earlier version appeared in {meeting}, {when}.']
tail: ['', '', '', '', '', '', '', '', '', '', ' <note>{link}', ' <note>{link}', ' <note>{remark}']

article:
  - '{dated_opening} {heading} {periodical} {located}.{tail}'
  - '{dated_opening} {heading} {periodical} {located}.{tail}'
  - '{opening} {heading} {periodical} {located}, <date>{when}.{tail}'
  - '{opening} {heading} {periodical} {located} <date>({year}).{tail}'
  - '{opening} {heading} <journal>{journal} <volume>{numbers} <date>({when}): <pages>{pages}.{tail}'
  - '{opening} {heading} {periodical} <volume>{numbers}{stop} <date>{when}, <pages>{pp}.{tail}'
  - '{opening} <title>{title}. {periodical} <date>{medical_date};<volume>{numbers}:<pages>{pages}.{tail}'
  - '{opening} {heading} {periodical} <date>{year}, {located}.{tail}'
  - '{rare_article}'
medical_date: ['{a_year}', '{a_year}', '{a_year} {month}']
rare_article:
  - '{by} <title>{title} <journal>// {journal}. <date>{a_year}. <volume>No. {issue}. <pages>P. {range}.'
  - '{opening} <title>{title}. <journal>{in} {named_journal}, <date>{year}, <volume>{worded}, <pages>{pp}{stop}{tail}'
  - '{opening} {heading} <journal>{journal}, <date>{day_date}{stop} <pages>p. {small}.{tail}'
  - '{heading} {periodical} <date>{medical_date}, {located}{stop}{tail}'
  - '{dated_opening} {heading} <journal>{journal}, <volume>{numbers}. <note>{link}'
  - '{opening} {heading} <journal>{journal}, <date>{year}. <note>{remark}'
  - '{opening} {heading} {periodical} <volume>{letter}{number}, <pages>{digits} <date>({year}), <note>{arxiv}.'
untitled:
  - '{by}, <journal>{short_journal} <volume>{volume}, <pages>{pages} <date>({year}){eprint}.'
  - '{by}, <date>{year}, <journal>{short_journal}, <volume>{volume}, <pages>{number}'
  - '{by}{stop} <journal>{short_journal} <date>{year}, <volume>{volume}, <pages>{pages}.'
  - '{by}, <journal>{short_journal} <volume>{volume} <date>({year}) <pages>{pages}{eprint}.'
eprint: ['', '', '', ' <note>[arXiv:{arxiv} [hep-th]]', ', <note>arXiv:{arxiv}', ' <note>[hep-ph/0{digits}]', ', <note>{arxiv}']

imprint: ['<location>{location}: <publisher>{publisher}', '<location>{location}: <publisher>{publisher}',
          '<location>{location}: <publisher>{publisher}', '<publisher>{publisher}, <location>{location}',
          '<publisher>{publisher}, <location>{location}', '<location>{location}, <publisher>{publisher}',
          '<publisher>{publisher}', '{rare_imprint}']
rare_imprint: ['<location>{location}:<publisher>{publisher}', '<location>{location} : <publisher>{publisher}',
               '<location>{location}', '<location>{location}, <publisher>{acronym}']
edition: ['', '', '', '', '', '', '', '', ' <note>2nd ed.', ' <note>3rd edition.', ' <volume>{small} vols.',
          ' <volume>Vol. {small}.', ' <note>Translated by {person}.', ' <editor>Edited by {editors}.']
book:
  - '{by_or_edited}{early_year} <title>{work}.{edition} {imprint}.{tail}'
  - '{by_or_edited}{after_names} <title>{work}.{edition} {imprint}, <date>{year}.{tail}'
  - '{by_or_edited}, <title>{work}, {imprint}, <date>{year}{extent}.'
  - '{by_or_edited}, <title>{work} <location>({location}: <publisher>{publisher}, <date>{year}){extent}.'
annual: ['{title} {a_year}', '{book_title} {a_year}', '{title}', '{book_title}']
extent: ['', '', '', ', <pages>{number} p', ', <pages>{pp}']
collection: ['{work}', '{work}', '{booktitle}']
chapter:
  - '{dated_opening} {heading} <editor>{in} {editors}{eds}, <booktitle>{collection} <pages>(pp. {range}). {imprint}.{tail}'
  - '{dated_opening} {heading} <editor>{in} {editors}{eds}{after_names} <booktitle>{collection}{stop} {imprint}, <pages>{pp}.'
  - '{opening} {heading} <editor>{in} {editors}{eds}, <booktitle>{collection}, <pages>{pp}. {imprint}, <date>{year}.{tail}'
  - '{opening} {heading} <editor>{in} {editors}{eds}, <booktitle>{collection}{stop} {imprint}, <date>{year}, <pages>{pp}.'
  - '{opening} {heading} <booktitle>{in} {collection}, <editor>{edited_by} {editors}, <pages>{pp}. {imprint}, <date>{year}.'
  - '{by}, {quoted} <booktitle>in {collection}, <editor>{edited_by} {editors} <location>({location}: <publisher>{publisher}, <date>{year}), <pages>{pp}.'
  - '{dated_opening} {heading} <booktitle>{in} {collection}, <editor>{editors}{eds}, {imprint}, <pages>{pp}.'
venue: ['<booktitle>In {booktitle}', '<booktitle>In {booktitle}', '<booktitle>in {meeting}', '<booktitle>{meeting}',
        '<booktitle>In {acronym}', '<booktitle>In Proc. {acronym} ''{small}', '<booktitle>Paper presented at the {meeting}']
paper:
  - '{opening} {heading} {venue}, <pages>{pp}, <location>{location}, <date>{when}. <publisher>{publisher}.{tail}'
  - '{opening} {heading} {venue}, <location>{location}, <date>{when}, <pages>{pp}.{tail}'
  - '{opening} {heading} {venue}, <pages>{pp}{stop} <date>{when}.{tail}'
  - '{opening} {heading} {venue}, <date>{when}.{tail}'
  - '{dated_opening} {heading} {venue}{stop} <pages>{pp}. {imprint}.{tail}'
  - '{dated_opening} {heading} {venue}, <location>{location}.{tail}'
  - '{opening} {heading} {venue}, <volume>{worded}, <pages>{pp}. <publisher>{publisher}, <date>{year}.'

genre: ['PhD thesis', 'PhD Thesis', 'Ph.D. dissertation', 'Master''s thesis', 'Doctoral dissertation', 'Thèse de doctorat',
        'Technical report', 'Technical Report {acronym}-{small}-{number}', 'Tech. Rep. {number}', 'Working Paper No. {four}',
        'Research Report {letter}{number}', 'Technical Report TR-{number}', 'U.S. Patent {small},{number},{number}']
report:
  - '{opening} {heading} <tech>{genre}, <institution>{institution}, <date>{when}.{tail}'
  - '{opening} {heading} <tech>{genre}, <institution>{institution}, <location>{location}, <date>{when}.{tail}'
  - '{dated_opening} {heading} <tech>{genre}{stop} <institution>{institution}.{tail}'
  - '{dated_opening} {heading} <tech>{genre}, <institution>{institution}, <location>{location}.'
  - '{by} <date>{year} <title>{title} <tech>{genre} <institution>{institution}'
web:
  - '{dated_opening} {heading} <note>{link}'
  - '{opening} {heading} <date>{when}. <note>{link}'
  - '{by} <date>({a_year}, {month} {day}). <title>{title}. <journal>{journal}. <note>{link}'
  - '{quoted} <journal>{journal}, <date>{day_date}. <note>{link}'
  - '<title>{work}. <date>({year}). <note>{link}'
  - '<author>{organisation}. <date>({year_or_none}). <title>{annual}. <note>{link}'
  - '<author>{organisation}. <date>({year}). <title>{annual}. <publisher>{publisher}.{tail}'
  - '{by} <date>({year_or_none}). <title>{title}. <journal>{named_journal}.'
preprint:
  - '{opening} {heading} <note>arXiv preprint arXiv:{arxiv}, <date>{year}.'
  - '{dated_opening} {heading} <note>arXiv:{arxiv}.'
  - '{opening} {heading} <date>{year}. <note>{remark}'
  - '{article}'
