# A grammar of references. {name} takes a random line of that entry, and {name:title} or {name:upper}
# changes its case. A number beside a line is its weight; in a list, lines weigh the same. Names that
# are not here are made in restyling.py, and {found_...} is a value that the teacher found in real
# text. <label> starts a field.

# Values. They fill the templates below, and those made from CSL styles.

title: {'{plain_title}': 78, '{plain_title}: {phrase}': 8, '{phrase}': 3, '{odd_title}': 11}
plain_title: {'{found_title}': 4, '{spliced_title}': 5, '{found_book_title}': 1}
odd_title:
  ['{plain_title}?', '{phrase}? {plain_title}', '{phrase}. {plain_title}', '{plain_title}. {phrase}',
   '{acronym}: {plain_title}', '{word:title}: {plain_title}', '{word}{acronym}: {plain_title}', '{word:title}',
   '{initial} {topic}: {phrase}', '{topic} {small}: {plain_title}', '{plain_title}, {a_year}-{a_year}',
   '{plain_title} ({acronym})', '{plain_title} {a_year}', '{plain_title}. {roman}. {phrase}', '{plain_title} – {phrase}',
   '{family}’s “{topic}”', '{topic}, {word}, {word}, and {words}', '{plain_title} in {location}', '[{plain_title}]',
   '{family} and {words}: {phrase}', '“{phrase}”: {phrase}', '{plain_title} [{phrase}]', '{acronym}-{small} {words}',
   '{initial}. {initial}. {family} and {words}', '{shortened_word}: {plain_title}', '{word:title}, {word}, {word}: {phrase}',
   '{initial} {word:title}: {phrase}', '{topic} {word:title} in {location}, {a_year}']
shortened_word: ['{word}', '{word}{word}', '{word:title}{word:title}', '{acronym}{small}']
work: {'{found_book_title}': 10, '{spliced_book_title}': 8, '{topic}': 3, '{topic}: {phrase}': 3, '{title}': 3,
       '{found_book_title}. {phrase}': 1, '{found_book_title}, {a_year}-{a_year}': 0.5, '{word:title}': 1,
       '{topic} {a_year}': 0.5}
collection: {'{work}': 8, '{topic}. {phrase}': 0.7, 'Handbook of {topic}': 1, 'The {family} {anthology} {topic}': 0.5}
anthology: [Companion to, Handbook of, Encyclopedia of, History of, Reader in]
series:
  ['{topic} Series', '{family} Texts in {topic}', 'Studies in {topic}', '{family} Series in {topic}', '{family} Classics',
   'Lecture Notes in {topic}', 'Lecture Notes in Computer Science', 'Graduate Texts in {topic}', '{family} Library',
   '{found_publisher} Studies in {topic}', '{topic} Monographs', 'Collection {word:title}', '{topic}',
   'Springer Series in {topic}', 'Beiträge zur {word:title}', 'Monographs on {topic}']
journal: {'{found_journal}': 12, '{found_short_journal}': 2, '{made_journal}': 6}
short_journal: ['{found_short_journal}']
named_journal: ['{found_named_journal}']
made_journal:
  ['Journal of {topic}', 'Journal of {topic}', 'The {topic} Journal', '{topic}', '{topic}', '{word:title}', '{topic} Review',
   'Advances in {topic}', 'Frontiers in {topic}', '{acronym} {topic}', 'Journal of {topic}: {topic}', '{topic} Letters',
   '{found_named_journal}: {topic}', '{found_named_journal}, Series {letter}', '{found_journal} ({acronym})',
   '{found_named_journal}: Series {letter} ({topic})', 'Proceedings of the {society}', 'Proc. {shortened} {shortened}',
   'Proceedings of the National Academy of Sciences', '{sponsor} Transactions on {topic}', 'Revista de {topic}',
   '{shortened} {shortened} {shortened}', 'J. {shortened} {shortened}', '{topic} & {topic}', '{topic}, {topic}, and {topic}',
   '{topic}: {word:title}', '{word:title}{word:title}', '{word:title}, {word:title}']
society: ['{topic} Society', 'Royal Society {letter}', 'Royal Society of {location}. Series {letter}: {topic}', IEEE,
          'Academy of {topic}', 'American {topic} Association', 'International Union of {topic}']
proceedings: {'{found_meeting}': 5, 'Proceedings of the {meeting}': 3, '{meeting}': 3, '{acronym} {a_year}': 0.5,
              '{acronym}': 0.5, 'Proc. {acronym}': 0.5, '{topic}: Proceedings of the {meeting}': 0.5,
              '{work}. Proceedings of the {meeting}': 0.3, '{topic}, {a_year}. {acronym} {a_year}. {meeting_lead}{gathering} on': 0.4,
              'Proceedings of the {meeting}{proceedings_part}': 0.4}
proceedings_part: [', Volume {small}', ' (Volume {small}: {topic} Papers)', ', Volume {small} ({topic} Papers)', ' - Volume {small}', ', Part {roman}']
meeting:
  ['{meeting_lead}{gathering} on {topic}', '{meeting_lead}{gathering} on {topic} and {topic}',
   '{meeting_lead}{gathering} on {topic} ({acronym})', '{meeting_lead}{gathering} of the {society}',
   '{meeting_lead}{gathering} on {topic}: {topic}', '{topic} {gathering}']
meeting_lead: ['', 'International ', 'International ', '{small}th ', '{small}th International ', '{a_year} ', '{sponsor} ',
               '{a_year} {sponsor} International ', '{small}th Annual ', 'Third {sponsor} ', 'European ']
gathering: [Conference, Conference, Conference, Workshop, Symposium, Meeting, Congress]
sponsor: [IEEE, IEEE, ACM, '{acronym}', '{acronym}', Springer]
publisher: {'{found_publisher}': 12, '{made_publisher}': 7}
made_publisher:
  ['{family}', '{family}', '{family} & {family}', '{initial}. {initial}. {family}', '{family}, Inc.', '{family} Press',
   '{found_publisher}; {found_publisher}', '{given} {family} and Company', '{acronym}', 'Editora {family}', '{given} {family}',
   '{town} University Press', '{family}/{acronym} Press', '{society}', Springer, Routledge, Wiley,
   'Cambridge University Press', 'Oxford University Press', 'MIT Press']
institution: {'{found_institution}': 5, '{university}': 4}
university:
  ['University of {town}', 'University of {town}', '{family} University', '{town} University', 'Universität {town}',
   'Université de {town}', 'Universidade Federal de {town}', 'Universidade do {family}', 'Universidad de {town}',
   'Università di {town}', '{town} Universitet', '{town} Institute of {topic}', 'Department of {topic}, {family} University']
town: ['{found_town}', '{found_town}', '{family}']
location: {'{found_location}': 10, '{town}': 3, '{town}, {initial}{initial}': 1, '{town}, {shortened}': 1, '{town}; {town}': 0.5,
           '{big_city}': 5}
big_city: [New York, New York, London, London, Paris, Berlin, Oxford, Cambridge, Boston, São Paulo, Rio de Janeiro, Madrid,
           Buenos Aires, Roma, Beijing, Geneva, 'Washington, DC', 'Cambridge, MA', Cham, 'М.', Frankfurt am Main]
organisation:
  ['{found_institution}', '{found_institution}', '{acronym}', '{society}', 'World {topic} Organization', '{acronym} {topic} Group',
   'Ministry of {topic}', 'National {topic} Council', '{found_institution} ({acronym})', '{acronym} - {society}',
   'Instituto Nacional de {topic}', '{acronym} Collaboration', '{initial} {word:title} Team', 'Ministério da {word:title} ({acronym})']
degree: ['PhD thesis', 'PhD thesis', 'PhD Thesis', 'Ph.D. dissertation', 'Master''s thesis', 'Doctoral dissertation',
         'Thèse de doctorat', 'Dissertation', 'Diplomarbeit', 'Tese de Doutorado', 'Dissertação de Mestrado', 'Tesis doctoral',
         'MSc thesis', 'PhD diss.', 'Tesi di laurea', 'Unpublished doctoral dissertation', 'Masterarbeit', 'Bachelor’s thesis']
report_kind: ['Technical Report', 'technical report', 'Tech. Rep.', 'Working Paper', 'Research Report', 'Discussion Paper',
              '{acronym} Working Paper', 'research report', 'Report', 'Technical Memorandum']
report_number: ['{number}', '{four}', '{small}-{small}', '{acronym}-{small}-{number}', 'TR-{number}', '{a_year}/{small}']

issue: {'{small}': 22, '{small}-{small}': 1, '{small}/{small}': 0.5, 'Pt {letter}': 0.4, 'Suppl {small}': 0.5, '{number}': 1.5,
        '{four}': 1.5}
volume: {'{number}': 16, '{small}': 12, '{letter}{number}': 0.5, '{roman}': 0.5, '{a_year}': 0.7, '{four}': 0.3}
roman: [I, II, III, IV, VII, IX, XII, XV, XXIV, XLI, LVIII]
page: {'{number}': 5, '{small}': 2, '{four}': 3, 'e{digits}': 2, 'e{number}': 1, 'e{four}': 1, '{digits}': 3, 'S{small}-S{number}': 1,
       '{range}, {range}': 0.5, '{number}.e{small}-{number}.e{small}': 0.3, '{letter}{range}': 0.5, '{initial}{small}': 0.5}
url: ['http://www.{word}.org/{word}/{word}.html', 'https://{word}.com/{a_year}/{word}-{word}-{word}',
      'www.{word}.edu/~{word}/{word}_{small}.pdf', 'https://www.{word}.gov/{word}?id={digits}', 'https://arxiv.org/abs/{arxiv}',
      'https://www.{word}.{word}.br/{word}/{number}/{acronym}-{a_year}.pdf', 'https://{word}.org/']
doi: ['10.{four}/{word}.{a_year}.{digits}', '10.{four}/s{digits}-0{small}-{four}-{small}', '10.{four}/{digits}',
      '10.{four}/j.{word}.{a_year}.{small}.{number}', '10.{four}/S{four}-{four}({small}){digits}-{initial}', '10.{four}/{acronym}.{four}']
arxiv: ['{four}.{four}', '{four}.0{four}', '{four}.0{four}v{small}', 'hep-th/9{digits}']
isbn: ['978-{small}-{number}-{four}-{small}', '978{four}{digits}']

# Templates, for what people write and no CSL style does.

reference: {'{article}': 10, '{chapter}': 4, '{paper}': 5, '{book}': 7, '{report}': 3, '{untitled}': 2.5, '{web}': 2,
            '{preprint}': 2, '{medical}': 5, '{footnote}': 4, '{brazilian}': 4, '{east_asian}': 1.5}

by: ['<author>{people}', '<author>{people}', '<author>{people}', '<author>{people}', '{rare_by}']
rare_by:
  ['<author>{people}', '<author>{people}', '<author>{dash}', '<author>{dash}, and {person}',
   '<author>{organisation}', '<author>{family}']
dash: ['———', '———', '______', '---', '—']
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
          '{quoted}']
quoted: ['<title>“{title},”', '<title>“{title}.”', '<title>"{title}",', '<title>"{title}".', '<title>‘{title}’,',
         '<title>« {title} »,', '<title>``{title},''''', '<title>“{title}”,']

numbers: ['{volume}', '{volume}', '{volume}({issue})', '{volume}({issue})', '{volume} ({issue})', '{worded}']
worded: ['vol. {volume}, no. {issue}', 'Vol. {volume}, No. {issue}', 'vol. {volume}', '{volume}, no. {issue}',
         'v. {volume}', 'vol. {volume}, n° {issue}', '{volume}.{small}', 'No. {issue}', 'Volume {volume}, Issue {issue}',
         '{volume}. Jg., H. {small}', '{volume}, {small}']
pages: ['{range}', '{range}', '{range}', '{range}', '{range}', '{number}', '{rare_pages}']
rare_pages: {'{range}': 5, '{shorter_range}': 1, '{page}': 2}
pp: ['pp. {range}', 'pp. {range}', 'pp. {range}', 'pages {range}', 'p. {pages}', 'pp.{range}', 'S. {range}', '{range}']
located: ['<volume>{numbers}, <pages>{pages}', '<volume>{numbers}:<pages>{pages}', '<volume>{numbers}: <pages>{pages}',
          '<volume>{numbers}, <pages>{pp}', '<volume>{worded}, <pages>{pp}', '<volume>{numbers} <pages>{range}']
periodical: ['<journal>{journal},', '<journal>{journal},', '<journal>{journal}', '<journal>{journal}.']

link: ['doi:{doi}', 'https://doi.org/{doi}', 'DOI: {doi}', 'doi: {doi}.', '<{url}>', '<https://doi.org/{doi}>', '{url}',
       'Retrieved from {url}', 'Retrieved {day_date}, from {url}', '{url} (accessed {day_date}).',
       'Accessed {day_date}. {url}.', 'Available at: {url} [Accessed {day_date}].', '[Online]. Available: {url}',
       'PMID: {digits}.', 'PubMed: {digits}{small}.', 'URL {url}.']
remark: ['To appear.', 'In press.', '(in Russian).', 'Submitted for publication.', 'Reprinted in {work}.',
         'Also available as {acronym}-TR-{number}.', '(Original work published {a_year})', 'To appear in {journal}.',
         'ISBN {isbn}.', 'Reprinted in {journal}, {day_date}, p. {small}.',
         'English translation in: {work}.', '{history}']
history: ['First printed in {journal}, {day_date}, p. {small}. Translated in: {work}.',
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
  - '{by}, {quoted} <journal>{journal}, <volume>{worded}, <date>{when}, <pages>{article_word} {page}.{tail}'
  - '{dated_opening} {heading} <journal>{journal}, <volume>{numbers}, <pages>{article_word} {page}.{tail}'
  - '{opening} {heading} {periodical} <volume>{letter}{number}, <pages>{digits} <date>({year}), <note>{arxiv}.'
article_word: [Art. no., Article, Article No., article, Art., Article ID]
untitled:
  - '{by}, <journal>{short_journal} <volume>{volume}, <pages>{pages} <date>({year}){eprint}.'
  - '{by}, <date>{year}, <journal>{short_journal}, <volume>{volume}, <pages>{number}'
  - '{by}{stop} <journal>{short_journal} <date>{year}, <volume>{volume}, <pages>{pages}.'
  - '{by}, <journal>{short_journal} <volume>{volume} <date>({year}) <pages>{pages}{eprint}.'
  - '{by}{stop} <journal>{short_journal}{comma} <volume>{volume} <pages>{page}{comma} <date>({year})'
  - '{by} <date>{year}{comma} <journal>{short_journal} <volume>{volume} <pages>{pages}'
  - '{by}{after_names} {heading} <journal>{short_journal} <volume>{letter}{number}, <pages>{page} <date>({year}){eprint}.'
comma: ['', ',']
eprint: ['', '', '', ', <note>{arxiv}', ' <note>[arXiv:{arxiv} [hep-th]]', ', <note>arXiv:{arxiv}', ' <note>[hep-ph/0{digits}]', ', <note>{arxiv}']

imprint: ['<location>{location}: <publisher>{publisher}', '<location>{location}: <publisher>{publisher}',
          '<location>{location}: <publisher>{publisher}', '<publisher>{publisher}, <location>{location}',
          '<publisher>{publisher}, <location>{location}', '<location>{location}, <publisher>{publisher}',
          '<publisher>{publisher}', '{rare_imprint}']
rare_imprint: ['<location>{location}:<publisher>{publisher}', '<location>{location} : <publisher>{publisher}',
               '<location>{location}', '<location>{location}, <publisher>{acronym}']
edition: ['', '', '', '', '', '', '', '', '', '', '', '', '', '', ' <note>2nd ed.', ' <note>3rd edition.', ' <volume>{small} vols.',
          ' <volume>Vol. {small}.', ' <note>Translated by {editors}.', ' <note>Trans. {person}.',
          ' <note>{small}. Aufl.', ' <note>{series} {small}.', ' <note>({series}, {number}).', ' <editor>Edited by {editors}.']
book:
  - '{by_or_edited}{early_year} <title>{work}.{edition} {imprint}.{tail}'
  - '{by_or_edited}{after_names} <title>{work}.{edition} {imprint}, <date>{year}.{tail}'
  - '{by_or_edited}, <title>{work}, {imprint}, <date>{year}{extent}.'
  - '{by_or_edited}, <title>{work} <location>({location}: <publisher>{publisher}, <date>{year}){extent}.'
annual: ['{found_title} {a_year}', '{found_book_title} {a_year}', '{title}', '{work}']
extent: ['', '', '', ', <pages>{number} p', ', <pages>{pp}']
chapter:
  - '{dated_opening} {heading} <editor>{in} {editors}{eds}, <booktitle>{collection} <pages>(pp. {range}). {imprint}.{tail}'
  - '{dated_opening} {heading} <editor>{in} {editors}{eds}{after_names} <booktitle>{collection}{stop} {imprint}, <pages>{pp}.'
  - '{opening} {heading} <editor>{in} {editors}{eds}, <booktitle>{collection}, <pages>{pp}. {imprint}, <date>{year}.{tail}'
  - '{opening} {heading} <editor>{in} {editors}{eds}, <booktitle>{collection}{stop} {imprint}, <date>{year}, <pages>{pp}.'
  - '{opening} {heading} <booktitle>{in} {collection}, <editor>{edited_by} {editors}, <pages>{pp}. {imprint}, <date>{year}.'
  - '{by}, {quoted} <booktitle>in {collection}, <editor>{edited_by} {editors} <location>({location}: <publisher>{publisher}, <date>{year}), <pages>{pp}.'
  - '{dated_opening} {heading} <booktitle>{in} {collection}, <editor>{editors}{eds}, {imprint}, <pages>{pp}.'
venue: ['<booktitle>In {found_booktitle}', '<booktitle>In {proceedings}', '<booktitle>in {proceedings}', '<booktitle>{found_meeting}',
        '<booktitle>In {acronym}', '<booktitle>In Proc. {acronym} ''{small}', '<booktitle>Paper presented at the {meeting}']
paper:
  - '{opening} {heading} {venue}, <pages>{pp}, <location>{location}, <date>{when}. <publisher>{publisher}.{tail}'
  - '{opening} {heading} {venue}, <location>{location}, <date>{when}, <pages>{pp}.{tail}'
  - '{opening} {heading} {venue}, <pages>{pp}{stop} <date>{when}.{tail}'
  - '{opening} {heading} {venue}, <date>{when}.{tail}'
  - '{dated_opening} {heading} {venue}{stop} <pages>{pp}. {imprint}.{tail}'
  - '{dated_opening} {heading} {venue}, <location>{location}.{tail}'
  - '{opening} {heading} {venue}, <volume>{worded}, <pages>{pp}. <publisher>{publisher}, <date>{year}.'

genre: {'{degree}': 5, '{report_kind}': 1, '{report_kind} {report_number}': 4, '{report_kind} No. {report_number}': 1,
        'U.S. Patent {small},{number},{number}': 0.7}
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
  - '{dated_opening} {heading} <note>arXiv preprint arXiv:{arxiv}.'
  - '{opening} {heading} <date>{year}. <note>{remark}'
  - '{article}'

footnote:
  - '{by}, <title>{work}{aside} {bracketed_imprint}{cited_page}.'
  - '{by}, <title>{work}{aside} {bracketed_imprint}{cited_page}.'
  - '{by}, {quoted} <booktitle>in {collection}{aside} {bracketed_imprint}{cited_page}.'
  - '{by}, {quoted} <editor>in {editors}{eds}, <booktitle>{collection} {bracketed_imprint}{cited_page}.'
  - '{by}, {quoted} <journal>{journal} <volume>{numbers} <date>({when}){cited_page}.'
  - '{opening} {heading} <editor>{in} {editors}, <booktitle>{collection}{stop} {imprint}, <date>{year}, <pages>{pp}.'
  - '{opening} {quoted} <booktitle>{collection}{stop} {imprint}, <date>{year}{cited_page}.{medium}'
  - '{by}, <title>{work}, <location>{location} <date>{year}{cited_page}.'
  - '<author>{family}, {forenames}: <title>{work}{stop} {imprint} <date>{year}.'
  - '{rare_footnote}'
rare_footnote:
  - '{quoted} <booktitle>{collection}.{edition} <date>{year}.{medium}'
  - '{opening} {quoted} <journal>{journal} <date>{day_date}: <pages>{pages}.{medium}'
  - '{opening} <title>{work}. {imprint}, <date>{year}.{medium}'
  - '<title>{title}. <date>({a_year}, {month}). <journal>{journal}, {located}.'
  - '<title>{work}. {imprint}, <date>{year}.'
aside: ['', '', '', '', '', ', <editor>{editors}{eds}', ', <editor>ed. {editors}', ', <note>trans. {person}', ', <volume>{small} vols.',
        ', <note>2nd ed.']
bracketed_imprint: {'<location>({location}: <publisher>{publisher}, <date>{year})': 6, '<publisher>({publisher}, <date>{year})': 1,
                    '<location>({location}, <date>{year})': 2, '<location>({location}, <publisher>{publisher}, <date>{year})': 0.5}
cited_page: ['', '', ', <pages>{pp}', ', <pages>{range}', ', <pages>{number}']
medium: ['', '', ' <note>Print.', ' <note>Web. {day_date}.']

medical:
  - '{vancouver_names} <date>({a_year}) <title>{title}. <journal>{journal} <volume>{bare_numbers}: <pages>{medical_pages}.{medical_tail}'
  - '{vancouver_names}. <title>{title}. <journal>{journal}{medical_stop} <date>{issue_date};<volume>{bare_numbers}:<pages>{medical_pages}.{medical_tail}'
  - '{vancouver_names}. <title>{title}. <journal>{journal}{medical_stop} <date>{issue_date}; <volume>{bare_numbers}: <pages>{medical_pages}.{medical_tail}'
  - '{online_medical}'
online_medical:
  - '{vancouver_names}. <title>{title}. <journal>{journal} [Internet]. <date>{issue_date} <note>[cited {visit}];<volume>{bare_numbers}:<pages>{medical_pages}. <note>Available from: {url}'
  - '<author>{organisation}. <title>{work} [Internet]. <location>{location}: <publisher>{publisher}; <date>{a_year} <note>[cited {visit}]. Available from: {url}'
  - '{vancouver_names} <date>({a_year}) <title>{work}.{edition} {imprint}. <pages>{number} p.'
vancouver_names: {'<author>{vancouver_people}': 20, '<author>{vancouver_people}{comma_or_semicolon} {study_group}': 1, '<author>{organisation}': 1}
comma_or_semicolon: [',', ';', ', for the', '; on behalf of the']
study_group: ['{acronym} Study Group', '{topic} Working Group', '{acronym} Investigators', '{topic} Consortium']
bare_numbers: ['{volume}', '{volume}({issue})', '{volume}({issue})', '{volume}', '{volume} ({issue})', '{rare_numbers}']
rare_numbers: ['{volume}', '{volume} Suppl {small}', '{volume}({small} Pt {small})']
medical_pages: ['{range}', '{range}', '{shortest_range}', '{page}', '{page}']
medical_stop: ['.', '.', '', ',']
issue_date: ['{a_year}', '{a_year}', '{a_year}', '{a_year} {short_month}', '{a_year} {short_month} {day}', '{a_year} {short_month}-{short_month}']
short_month: [Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec]
visit: ['{a_year} {short_month} {day}', '{day_date}']
medical_tail: ['', '', '', ' <note>doi: {doi}', ' <note>https://doi.org/{doi}', ' <note>pmid:{digits}{small}',
               ' <note>Epub {a_year}/{small}/{day}. doi: {doi}.', ' <note>doi: {doi}. PubMed PMID: {digits}; PMCID: PMC{digits}.']

brazilian:
  - '<author>{capital_people}. <title>{title}. <journal>{journal}, <location>{town}, <volume>v. {volume}, n. {issue}, <pages>p. {pages}, <date>{brazilian_date}.{brazilian_tail}'
  - '<author>{capital_people}. <title>{title}. <journal>{journal}, <volume>v. {volume}, n. {issue}, <pages>p. {pages}, <date>{brazilian_date}.{brazilian_tail}'
  - '<author>{capital_people}. <title>{work}.{brazilian_edition} <location>{location}: <publisher>{publisher}, <date>{year}.{brazilian_extent}{brazilian_tail}'
  - '<author>{capital_people}. <title>{title}. <editor>In: {capital_people}{brazilian_role}. <booktitle>{collection}.{brazilian_edition} <location>{location}: <publisher>{publisher}, <date>{year}. <pages>p. {range}.'
  - '<author>{capital_people}. <title>{title}. <date>{a_year}.{brazilian_extent} <tech>{brazilian_degree} - <institution>{institution}, <location>{town}, <date>{a_year}.{brazilian_tail}'
  - '<author>{capital_people} <date>{year}. <title>{title}. <journal>{journal} <volume>{bare_numbers}:<pages>{pages}.{tail}'
  - '<author>{capital_people} <date>{year}. <title>{work}.{brazilian_edition} {imprint}.{brazilian_extent}'
  - '{rare_brazilian}'
rare_brazilian:
  - '<author>{organisation:upper}. <title>{work}. <location>{location}: <publisher>{publisher}, <date>{year}.{brazilian_tail}'
  - '<author>{town:upper}. <title>{title}. <journal>{journal}, <location>{town}, <date>{day} {mes} {a_year}.{brazilian_tail}'
  - '<author>{capital_people}. <title>{title}. <booktitle>In: {meeting:upper}, {small}., <date>{a_year}, <location>{town}. <note>Anais [...]. <location>{town}: <publisher>{publisher}, <date>{a_year}. <pages>p. {range}.'
  - '{dated_opening} <title>{title}. <tech>{degree}, <institution>{university}, <location>{town}.'
  - '{by} <date>({year}). <title>{title} <tech>[{degree}, <institution>{university}]. <note>{url}'
brazilian_role: ['', ' (org.)', ' (Org.)', ' (Ed.)', ' (coord.)']
brazilian_date: ['{a_year}', '{a_year}', '{a_year}', '{mes} {a_year}', '{mes}/{mes} {a_year}']
mes: [jan., fev., mar., abr., maio, jun., jul., ago., set., out., nov., dez.]
brazilian_edition: ['', '', '', '', ' <note>{small}. ed.', ' <note>{small} ed.', ' <note>{small}ª ed.', ' <note>Tradução de {editors}.',
                    ' <note>Tradução: {person}.', ' <note>Trad. {person}.']
brazilian_extent: ['', '', '', ' <pages>{number} p.', ' <pages>{number} f.', ' <pages>{number}p.']
brazilian_degree: ['Dissertação (Mestrado em {topic})', 'Tese (Doutorado em {topic})', 'Tese (Doutorado)',
                   'Trabalho de Conclusão de Curso (Graduação em {topic})']
brazilian_tail: ['', '', '', ' <note>Disponível em: {url}. Acesso em: {day} {mes} {a_year}.', ' <note>DOI: https://doi.org/{doi}.']

east_asian:
  - '<author>{han_names}.<title>{han_title}[J].<journal>{han},<date>{a_year},<volume>{bare_numbers}:<pages>{range}.'
  - '<author>{han_names}. <title>{han_title}[J]. <journal>{han}, <date>{a_year}, <volume>{bare_numbers}: <pages>{range}.'
  - '<author>{han_names}．<title>{han_title}［J］．<journal>{han}，<date>{a_year}<volume>（{small}）：<pages>{range}．'
  - '<author>{han_names}.{gap}<title>{han_title}[M].{gap}<location>{han}:{gap}<publisher>{han},{gap}<date>{a_year}{han_pages}.'
  - '<author>{han_names}.{gap}<title>{han_title}[D].{gap}<location>{han}:{gap}<institution>{han},{gap}<date>{a_year}.'
  - '<author>{han_names}.{gap}<title>{han_title}[C]<booktitle>//{han}.{gap}<location>{han}:{gap}<publisher>{han},{gap}<date>{a_year}{han_pages}.'
  - '<author>{han_names}<date>（{a_year}）。<title>{han_title}。<journal>{han}，<volume>{bare_numbers}，<pages>{range}。'
  - '<author>{han_names}{gap}<date>({a_year}){gap}<title>「{han_title}」<journal>『{han}』<volume>{bare_numbers}, <pages>{pp}.'
  - '<author>{han_names}{gap}<date>({a_year}){gap}<title>『{han_title}』<publisher>{han}.'
  - '<author>{han_names}：<title>《{han_title}》，<location>{han}：<publisher>{han}，<date>{a_year}年。'
  - '<author>{pinyin_names}. <title>{title}. <journal>{journal}, <date>{a_year}, <volume>{bare_numbers}: <pages>{range}.'
gap: ['', ' ']
han_names: ['{han}', '{han},{gap}{han}', '{han},{han},{han}', '{han}, {han}, {han}, 等', '{han},{han},{han},等', '{han}、{han}', '{han}，{han}']
han_title: ['{han}', '{han}', '{han}', '{han}{acronym}{han}', '{han}：{han}', '{han}——{han}', '{han}、{han}', '{han}“{han}”{han}']
han_pages: ['', ':{gap}<pages>{range}']
pinyin_names: ['{pinyin}', '{pinyin}, {pinyin}', '{pinyin}, {pinyin}, {pinyin}, et al']
pinyin: ['{syllable:title} {pinyin_given:title}', '{syllable:upper} {pinyin_given:title}']
pinyin_given: ['{syllable}', '{syllable}{syllable}', '{syllable}{syllable}', '{syllable}-{syllable}']
syllable: [wang, li, zhang, liu, chen, yang, zhao, huang, zhou, wu, xu, sun, hu, zhu, gao, lin, he, guo, ma, xiao, ming, hua, wei, jun,
           jian, hong, yan, ping, qiang, xin, feng]
