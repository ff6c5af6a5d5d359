"""What is written is read back by pybtex, rispy and citeproc-py."""

import codecs
import json
import re
import warnings

import latexcodec  # noqa: F401 (registers the codec)
import pybtex.database
import pytest
import rispy
from citeproc import Citation, CitationItem, CitationStylesBibliography, CitationStylesStyle
from citeproc.source.json import CiteProcJSON
from hypothesis import given, settings
from hypothesis import strategies as st
from parses import parse_of_fields, record_of

from sgspen.citations import dumps, to_record, to_records
from sgspen.citations.building import LABELS
from sgspen.text.labelled import read_xml

ARTICLE = record_of(
    author="van Dalen KW Jr, Søholt N, Salt and Grain Administration, et al.",
    title="DNA & 50% of {a\\b_c ~#$^.",
    journal="Tides & Weirs.",
    date="2003 May 4;",
    volume="8(3):",
    pages="1666-72.",
    note="doi:10.5555/a_b",
)
LATEX_WORDS = {"braceleft": "{", "braceright": "}", "backslash": "\\"}
LATEX_WORDS |= {"asciitilde": "~", "asciicircum": "^"}


def unlatex(text):
    """What LaTeX would print. Any special character that is left bare is a failure."""

    def printed(match):
        assert match[1] or match[2] or match[0] in "{}", text
        return match[1] or LATEX_WORDS.get(match[2], "")

    return re.sub(r"\\([&%$#_])|\\text(\w+)\{\}|[{}\\&%$#_~^]", printed, text)


def with_plain_initials(name):
    name = re.sub(r"\{\\relax (.)\}", r"\1", name)
    return re.sub(
        r"\{\\(?:[`'^~=.\"]\w|\w \w|[A-Z]+)\}", lambda m: codecs.decode(m[0][1:-1], "ulatex"), name
    )


def without_et_al(name):
    return " ".join(name.values()).removesuffix(" et al.")


def read_csl(text):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The following arguments .* unsupported: custom$")
        return CiteProcJSON(json.loads(text))


def letters(*parts):
    return sorted(re.findall(r"\w+", " ".join(parts)))


def assert_read_back(records):
    records = [record for record in records if record.text.strip()]
    bibtex = pybtex.database.parse_string(dumps(records, "bibtex"), "bibtex").entries.values()
    ris = rispy.loads(dumps(records, "ris"))
    csl = json.loads(dumps(records, "csl"))
    assert len(read_csl(dumps(records, "csl"))) == len(records)
    for record, entry, item, csl_item in zip(records, bibtex, ris, csl, strict=True):
        year = str(record.date.year) if record.date else ""
        expected = [record.title, year, record.pages, record.doi]
        title, year, pages, doi = (
            entry.fields.get(k, "") for k in ("title", "year", "pages", "doi")
        )
        assert [unlatex(title), year, unlatex(pages).replace("--", "-")] == expected[:3]
        assert doi == record.doi or re.search(r"[{}\\]", record.doi)
        pages = "-".join(item[key] for key in ("start_page", "end_page") if key in item)
        if record.pages and item["type_of_reference"] in ("BOOK", "THES", "MANSCPT"):
            pages = next(n for n in item["notes"][::-1] if n.startswith("Pages: "))[7:]
        assert [item.get("title", ""), item.get("year", ""), pages, item.get("doi", "")] == expected
        year = str(csl_item["issued"]["date-parts"][0][0]) if "issued" in csl_item else ""
        title, pages, doi = (csl_item.get(key, "") for key in ("title", "page", "DOI"))
        assert [title, year, pages, doi] == expected

        authors = [letters(*name) for name in record.author]
        people = [str(p) for p in entry.persons.get("author", []) if str(p) != "others"]
        assert [letters(unlatex(with_plain_initials(person))) for person in people] == authors
        assert [letters(name) for name in item.get("authors", [])] == authors
        assert [letters(without_et_al(name)) for name in csl_item.get("author", [])] == authors


def test_bibtex():
    entry = pybtex.database.parse_string(dumps([ARTICLE], "bibtex"), "bibtex").entries[
        "dalen2003dna"
    ]
    first, _, organisation, others = entry.persons["author"]
    assert (first.prelast_names, first.last_names, first.lineage_names) == (
        ["van"],
        ["Dalen"],
        ["Jr."],
    )
    assert organisation.last_names == ["{Salt and Grain Administration}"]
    assert (entry.type, str(others), entry.fields["month"]) == ("article", "others", "May")
    assert entry.fields["title"].startswith(r"{DNA} \& 50\% of ")
    assert unlatex(entry.fields["title"]) == "DNA & 50% of {a\\b_c ~#$^"


def test_ris():
    [item] = rispy.loads(dumps([ARTICLE], "ris"))
    assert item["authors"] == [
        "van Dalen, K. W., Jr.",
        "Søholt, N.",
        "Salt and Grain Administration",
    ]
    assert (item["type_of_reference"], item["secondary_title"]) == ("JOUR", "Tides & Weirs")
    assert (item["start_page"], item["end_page"], item["date"]) == ("1666", "1672", "2003/05/04/")


@pytest.mark.parametrize(
    ("fields", "present", "absent"),
    [
        ({"tech": "Unpublished manuscript."}, ["TY  - MANSCPT"], []),
        ({"booktitle": "In Proc. Tide Workshop"}, ["C3  - Proc. Tide Workshop"], []),
        ({"publisher": "Finch,", "pages": "pp. 3-9."}, ["N1  - Pages: 3-9"], ["SP", "EP"]),
        (
            {"booktitle": "Salt", "editor": "K. Lund", "volume": "2(4)"},
            ["VL  - 2", "N1  - Issue: 4"],
            ["IS", "C3"],
        ),
        ({"tech": "Technical Report TR-12"}, ["SN  - TR-12"], ["M1"]),
        ({"author": "Ministry of Ferries, Altenau."}, ["AU  - Ministry of Ferries - Altenau"], []),
    ],
)
def test_ris_uses_the_tags_that_zotero_reads_for_the_type(fields, present, absent):
    lines = dumps([record_of(title="Weirs.", **fields)], "ris").split("\r\n")
    assert set(present) <= set(lines)
    assert not any(line[:2] in absent or "\n" in line for line in lines)


def test_csl_has_all_of_a_name_in_the_keys_that_zotero_reads():
    [item] = json.loads(dumps([ARTICLE], "csl"))
    assert item["author"] == [
        {"family": "van Dalen", "given": "K. W., Jr."},
        {"family": "Søholt", "given": "N."},
        {"literal": "Salt and Grain Administration et al."},
    ]
    assert item["note"] == "The list of authors ends with et al."


def test_csl_is_formatted_by_a_citation_processor():
    style = CitationStylesStyle("harvard-cite-them-right", validate=False)
    bibliography = CitationStylesBibliography(style, read_csl(dumps([ARTICLE], "csl")))
    bibliography.register(Citation([CitationItem("dalen2003dna")]))
    [printed] = map(str, bibliography.bibliography())
    for part in ("van Dalen, K.W.", "2003", "8(3)", "1666–1672", "10.5555/a_b"):
        assert part in printed


@pytest.mark.parametrize("record", [ARTICLE, record_of(title="王")])
def test_keys_are_unique(record):
    assert len({item["id"] for item in json.loads(dumps([record] * 40, "csl"))}) == 40


FRAGMENTS = [
    *'{}\\&%$#_~^@,;.:()[]"“”-–\n\x1b',
    *[" ", " ", ", ", " and ", "Osei", "van ", "K.", "KW", "Jr.", "et al.", "———", "2003", "12-9"],
    *["May", "vol. ", "10.5555/", "http://", "\nER  - \n", "Institute", "ed.", "²", "ß"],
]
FIELDS = st.tuples(st.sampled_from(LABELS), st.lists(st.sampled_from(FRAGMENTS)).map("".join))


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(FIELDS, min_size=1, max_size=5))
def test_any_spans_are_read_back(fields):
    assert_read_back([to_record(parse_of_fields(*fields)), ARTICLE])


def test_real_references_are_read_back(data_dir):
    examples = read_xml(data_dir / "citations" / "anystyle-good.xml")
    parses = (
        parse_of_fields(*((label, text[start:end]) for label, start, end in fields))
        for text, fields in examples
    )
    records = list(to_records(parses))
    assert len(records) == 4663
    assert_read_back(records)
