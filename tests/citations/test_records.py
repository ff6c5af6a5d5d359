import pytest
from parses import parse_of, parse_of_fields, record_of

from sgspen.citations import Name, to_record, to_records, to_row
from sgspen.tagger.results import Parse


@pytest.mark.parametrize(
    ("text", "iso", "notes"),
    [
        ("(2003a).", "2003", []),
        ("July 20, 1994,", "1994-07-20", []),
        ("2012 Mar 4;", "2012-03-04", []),
        ("1er février 1977", "1977-02-01", []),
        ("2020-05-17", "2020-05-17", []),
        ("17.5.2020", "2020-05-17", []),
        ("01/02/2024", "2024", ["01/02/2024"]),
        ("Feb. 30, 2001", "2001-02", ["Feb. 30, 2001"]),
        ("Spring 2003.", "2003", ["Spring 2003"]),
        ("[1867] 1976.", "1976", ["[1867] 1976"]),
        ("(in press).", "", ["in press"]),
    ],
)
def test_dates(text, iso, notes):
    record = record_of(date=text)
    assert (to_row(record)["date"], record.notes) == (iso, notes)


@pytest.mark.parametrize(
    ("text", "volume", "issue"),
    [
        ("17:", "17", ""),
        ("8(3/4),", "8", "3/4"),
        ("47(Pt C):", "47", "Pt C"),
        ("vol. 19, no. 5–6,", "19", "5-6"),
        ("20, no. 1", "20", "1"),
        ("n°16.", "", "16"),
        ("41/42", "41/42", ""),
        ("Bd. 7, Nr. 4410,", "7", "4410"),
        ("Т. 5. № 2.", "5", "2"),
        ("58.5", "58", "5"),
        ("C71,", "C71", ""),
        ("Vol. XII", "XII", ""),
        ("12 Suppl 2:", "12", "Suppl 2"),
    ],
)
def test_volumes(text, volume, issue):
    record = record_of(volume=text)
    assert (record.volume, record.issue, record.notes) == (volume, issue, [])


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("S12-S19.", "S12-S19"),
        ("S112–9", "S112-S119"),
        ("e0123456.", "e0123456"),
        ("1666-72.", "1666-1672"),
        ("3‑41.", "3-41"),
        ("(pp. 50 – 58).", "50-58"),
        ("S. 86--106", "86-106"),
        ("pp. xi-xiv, 4", "xi-xiv, 4"),
        ("026408", "026408"),
        ("Art. no. 4702311.", "4702311"),
        ("120.e1–9", "120.e1-120.e9"),
    ],
)
def test_pages(text, pages):
    assert record_of(pages=text).pages == pages


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("doi: 10.5555/s20417-018-0031-6.", "doi", "10.5555/s20417-018-0031-6"),
        ("<https://doi.org/10.5555/jcc.v033.n02>", "doi", "10.5555/jcc.v033.n02"),
        ("(doi:10.5555/S01(02)3<4::A>5)", "doi", "10.5555/S01(02)3<4::A>5"),
        ("Available at: https://example.org/a_(b)?c=1.", "url", "https://example.org/a_(b)?c=1"),
        ("arXiv preprint arXiv:1799.04412v2 [cs.CL].", "arxiv", "1799.04412v2"),
        ("hep-th/9913001", "arxiv", "hep-th/9913001"),
        ("ISBN 978-0-00-000000-2.", "isbn", "978-0-00-000000-2"),
        ("PMID: 99123456.", "pmid", "99123456"),
        ("(accessed 21 February 2012).", "accessed", "2012-02-21"),
    ],
)
@pytest.mark.parametrize("label", ["note", "pages", "journal"])
def test_identifiers_leave_the_field_they_were_tagged_as(label, text, kind, value):
    row = to_row(record_of(title="Tides.", **{label: text}))
    assert {key for key in row if row[key]} == {"type", "title", kind}
    assert row[kind] == value


@pytest.mark.parametrize(
    ("label", "text", "trimmed"),
    [
        ("title", '"Tuning the "good-enough" planner,"', 'Tuning the "good-enough" planner'),
        ("title", '"Up" and "down".', '"Up" and "down"'),
        ("title", "« Qui a la rivière ? ».", "Qui a la rivière ?"),
        ("title", "``Tides,''", "Tides"),
        ("title", "In the ﬁrth of the U.S.", "In the firth of the U.S."),
        ("title", "Der lamptsinder [The lamplighter].", "Der lamptsinder [The lamplighter]"),
        ("booktitle", "In: Salt roads (", "Salt roads"),
        ("journal", "// Northern Roads.", "Northern Roads"),
        ("journal", "In Vitro Notes,", "In Vitro Notes"),
        ("journal", "J. Coast. Comput.,", "J. Coast. Comput."),
        ("title", "Weirs[M/OL].", "Weirs"),
        ("title", "Weirs [Internet].", "Weirs"),
        ("title", "Salts of [C]fullerene", "Salts of [C]fullerene"),
        ("title", "「水車」", "水車"),
        ("journal", "Tides [serial on the Internet].", "Tides"),
        ("location", "(Leeds:", "Leeds"),
    ],
)
def test_trimming(label, text, trimmed):
    assert getattr(record_of(**{label: text}), label) == trimmed


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"journal": "Tides"}, "article-journal"),
        ({"booktitle": "Proc. of the Tide Workshop"}, "paper-conference"),
        ({"booktitle": "Salt roads", "publisher": "Finch"}, "chapter"),
        ({"publisher": "Finch"}, "book"),
        ({"tech": "PhD thesis,", "institution": "Altenau"}, "thesis"),
        ({"tech": "Technical Report 12"}, "report"),
        ({"note": "https://example.org"}, "webpage"),
        ({"journal": "Proc. of the Tide Workshop"}, "paper-conference"),
        ({"booktitle": "Proceedings of the Tide Society", "volume": "12(3)"}, "article-journal"),
        ({"booktitle": "Tides", "volume": "12(3)", "publisher": "Finch"}, "article-journal"),
        ({"booktitle": "In TIDES,"}, "paper-conference"),
        ({"tech": "Tese (Doutorado em Marés)"}, "thesis"),
        ({"note": "arXiv:1799.04412"}, "article"),
        ({"note": "https://arxiv.org/abs/1799.04412"}, "webpage"),
        ({}, "document"),
    ],
)
def test_types(fields, kind):
    assert record_of(title="Weirs.", **fields).type == kind


@pytest.mark.parametrize(
    ("title", "kind"), [("Weirs[D].", "thesis"), ("Weirs [technical report].", "report")]
)
def test_a_tag_after_the_title_gives_the_type(title, kind):
    record = record_of(title=title, publisher="Finch")
    assert (record.title, record.type) == ("Weirs", kind)


@pytest.mark.parametrize("text", ["6. ed.", "6ª ed.", "6 ed.", "6. Aufl.", "6e éd.", "6-е изд."])
def test_editions(text):
    for record in (record_of(title="Weirs.", note=text), record_of(title=f"Weirs. {text}")):
        assert (record.title, record.edition, record.notes) == ("Weirs", "6", [])


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("doi:10.5555/TWR. 0c44e1", "10.5555/TWR.0c44e1"),
        ("doi:10.5555/j. tide.2019. 03.004.", "10.5555/j.tide.2019.03.004"),
        ("doi:10.5555/S0140- 6736(05)1-2.", "10.5555/S0140-6736(05)1-2"),
        ("doi:10.5555/a1. 2019.", "10.5555/a1"),
        ("doi:10.5555/a1. 12 p.", "10.5555/a1"),
        ("doi:10.5555/a1. Epub 2019.", "10.5555/a1"),
        ("doi:10.5555/a1. pmid:123", "10.5555/a1"),
        ("doi:10.5555/a1. https://example.org/1", "10.5555/a1"),
    ],
)
def test_a_space_in_a_doi_is_closed_up_but_what_follows_one_stays_out(text, doi):
    assert record_of(note=text).doi == doi


def test_a_number_after_a_colon_is_the_page_unless_there_are_pages():
    alone, paged = record_of(volume="11: 102."), record_of(volume="11:2,", pages="5-9")
    assert (alone.issue, alone.pages, paged.issue, paged.pages) == ("", "102", "2", "5-9")


def test_a_count_of_volumes_is_no_volume():
    record = record_of(volume="2 vols.")
    assert (record.volume, record.notes) == ("", ["2 vols"])


def test_an_issue_that_looks_like_a_year_stays_an_issue_in_a_dated_reference():
    record = record_of(date="(2013).", volume="371(1994),")
    assert (record.date.year, record.issue, record.notes) == (2013, "1994", [])


def test_editions_translators_and_editors_in_other_fields():
    record = record_of(author="Osei, M. (Ed.).", title="Weirs (2nd ed.).", note="Trans. Karl Lund.")
    assert (record.author, record.editor) == ([], [Name("Osei", "M.")])
    assert (record.title, record.edition) == ("Weirs", "2")
    assert record.translator == [Name("Lund", "Karl")]


def test_a_dash_stands_for_the_previous_authors():
    authors = ["———.", "Osei, Mara.", "———, and Odile Farrance.", "---, ed."]
    records = list(to_records(parse_of(f"<author>{text}</author>") for text in authors))
    assert [to_row(record)["author"] for record in records[:3]] == [
        "———",
        "Osei, Mara",
        "Osei, Mara; Farrance, Odile",
    ]
    assert records[3].editor == records[2].author


def test_a_dash_reaches_back_over_a_blank_row_but_not_over_a_refused_one():
    named, dash = parse_of("<author>Osei, M.</author>"), parse_of("<author>———.</author>")
    parses = [named, Parse("", [], 0.0), dash, Parse("Lund, K. ...", [], 0.0, "too long"), dash]
    authors = [to_row(record)["author"] for record in to_records(parses)]
    assert authors == ["Osei, M.", "", "Osei, M.", "", "———"]


@pytest.mark.parametrize(
    ("label", "first", "second"),
    [
        *((label, "Alpha", "Omega") for label in ("author", "editor", "title", "journal", "tech")),
        *((label, "Alpha", "Omega") for label in ("booktitle", "publisher", "location", "other")),
        *((label, "1987", "2003") for label in ("date", "volume", "pages", "note", "institution")),
        ("note", "10.5555/alpha", "10.5555/omega"),
    ],
)
def test_a_repeated_field_keeps_both(label, first, second):
    parse = parse_of_fields((label, first), ("note", "."), (label, second))
    kept = " ".join(to_row(to_record(parse)).values())
    assert first in kept and second in kept


def test_blank_and_refused_inputs_have_records():
    blank, refused = to_records([Parse("", [], 0.0), Parse("long text", [], 0.0, "too long")])
    assert not any(to_row(blank).values())
    assert refused.notes == ["long text"]


def test_a_year_that_ends_a_title_stays_in_it():
    fields = [("date", "(2021)."), ("title", "Tides at a glance"), ("date", "2021.")]
    dated, undated = (to_record(parse_of_fields(*given)) for given in (fields, fields[1:]))
    assert (dated.title, dated.date.iso()) == ("Tides at a glance 2021", "2021")
    assert (undated.title, undated.date.iso()) == ("Tides at a glance", "2021")


def test_doubtful_words_inside_a_field_rejoin_it_and_sure_ones_do_not():
    fields = [("journal", "Notes on"), ("booktitle", "Tidal"), ("journal", "Systems,")]
    doubtful = parse_of_fields(*fields)
    record = to_record(doubtful)
    assert (record.journal, record.booktitle) == ("Notes on Tidal Systems", "")
    sure = Parse(doubtful.text, [span._replace(confidence=1.0) for span in doubtful.spans], 1.0)
    assert to_record(sure).booktitle == "Tidal"


@pytest.mark.parametrize(
    ("tagged", "author", "title"),
    [
        ("<title>Homer. Odyssey.</title>", "Homer", "Odyssey"),
        ("<title>Homer.</title> <date>(1990).</date> <title>Odyssey.</title>", "Homer", "Odyssey"),
        ("<title>Odyssey.</title> <date>1990.</date>", "", "Odyssey"),
        ("<title>Salt roads. A history.</title>", "", "Salt roads. A history"),
        ("<author>Osei M.</author> <title>Salt. A history.</title>", "Osei, M.", "Salt. A history"),
    ],
)
def test_one_word_before_the_title_is_the_author_if_there_is_no_other(tagged, author, title):
    row = to_row(to_record(parse_of(tagged)))
    assert (row["author"], row["title"]) == (author, title)


def test_a_doubtful_word_that_runs_on_from_a_journal_is_part_of_it():
    assert record_of(journal="Marés:", location="Ensaios,").journal == "Marés: Ensaios"
    assert record_of(journal="Marés,", location="Recife,").location == "Recife"


def test_a_physics_reference_has_no_title_and_may_end_in_an_article_number():
    record = record_of(title="Can.", journal="J. Tides", volume="63", note="023003.")
    assert (record.title, record.journal, record.pages) == ("", "Can. J. Tides", "023003")
