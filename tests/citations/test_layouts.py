import re
import textwrap
from pathlib import Path

import pytest

from sgspen.errors import InputError
from sgspen.text.entries import read_entries, split_entries

REFERENCES = [
    "Hallam, D., Oyelar, B., & Strick, W. (2003). Waiting as work: How queue length shapes a "
    "sense of fairness. Service Behaviour, 8(3), 211–236.",
    "Ostrander KW. Seasonal patterns of wrist strain in orchard workers and their families. "
    "Rural Ergon Rep. 1994;17:3-41.",
    "F. Adeyinka and G. Morrell, “Tuning the cache planner,” in Proceedings of the 2002 "
    "Workshop on Storage, pp. 52-61, 2002.",
    "van Dalen, K. (1979). Salt roads of the upland parishes, with a gazetteer. Leeds: "
    "Harrowgate & Finch.",
]


def texts(text, **options):
    return [entry.text for entry in split_entries(text, **options)]


def wrap(text, width, first="", rest=""):
    return textwrap.fill(
        text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


@pytest.mark.parametrize("width", [45, 60, 80])
@pytest.mark.parametrize(
    ("between", "first", "rest"), [("\n\n", "", ""), ("\n", "", "    "), ("\n", "\t", "")]
)
def test_blank_lines_and_indents_set_wrapped_references_apart(width, between, first, rest):
    text = between.join(wrap(reference, width, first, rest) for reference in REFERENCES)
    assert texts(f"References\n\n{text}\n") == REFERENCES


@pytest.mark.parametrize("width", [45, 60, 80])
@pytest.mark.parametrize("marker", ["[{}]", "{}.", "({})", "{}", "•", "[Hal0{}]"])
def test_markers_set_wrapped_references_apart(width, marker):
    marked = [f"{marker.format(i)} {text}" for i, text in enumerate(REFERENCES, 1)]
    assert texts("\n".join(wrap(text, width) for text in marked)) == marked


def test_a_wrapped_line_that_opens_with_a_number_starts_nothing():
    text = "1. Osei M. Tides of the inner firth. Coastal Notes 2003;4:\n17. Reprinted.\n2. Lund K."
    assert [entry.line for entry in split_entries(text)] == [1, 3]


def test_numbers_may_skip_or_be_out_of_order():
    assert len(texts("9. Tides of the inner firth\n2. Salt roads of the upland parishes")) == 2
    text = "1. Tides of the\ninner firth, 2003.\n3. Salt roads of the upland\nparishes, 1979."
    assert [entry.line for entry in split_entries(text)] == [1, 3]


def test_a_reference_goes_on_after_a_page_break():
    text = "[1] Osei M. Tides of the\n\n14\n\n\finner firth. 2003.\n[2] Lund K. Weirs. 1999."
    assert texts(text)[0] == "[1] Osei M. Tides of the inner firth. 2003."


@pytest.mark.parametrize(
    "marks", [("[1] ", "", "[2] ", ""), ("", "1. ", "", ""), ("", "  ", "", "")]
)
def test_whole_references_stay_apart_whatever_their_neighbours_have(marks):
    lines = [mark + text for mark, text in zip(marks, REFERENCES, strict=True)]
    assert texts("\n".join(lines)) == lines


def test_blank_lines_between_groups_join_nothing_and_are_counted():
    text = "## Works Cited\n{}\n{}\n\n{}\n{}\n".format(*REFERENCES)
    assert [(e.line, e.text) for e in split_entries(text)] == list(
        zip([2, 3, 5, 6], REFERENCES, strict=True)
    )


def test_nonsense_lines_stay_lines():
    lines = [REFERENCES[1], "asdf qwer zxcv", REFERENCES[3], "lorem ipsum"]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize("reference", REFERENCES)
def test_one_wrapped_reference(reference):
    assert texts(wrap(reference, 50)) == [reference]


def test_references_with_nothing_between_them():
    text = "\n".join(wrap(reference, 60) for reference in REFERENCES)
    assert texts(text) == REFERENCES
    assert texts(text, layout="wrapped") == REFERENCES
    assert texts(text, layout="lines") == text.split("\n")


@pytest.mark.parametrize(
    ("wrapped", "joined"),
    [
        ("pattern recog-\nnition", "pattern recognition"),
        ("self-\norganising", "self-organising"),
        ("salt-\nmarsh and salt-marsh", "salt-marsh and salt-marsh"),
        ("Aubert-\nKeane", "Aubert-Keane"),
        ("pp. 12–\n19", "pp. 12–19"),
        ("pre-\nand postwar", "pre- and postwar"),
        ("https://doi.org/10.5555/\njcc.v033", "https://doi.org/10.5555/jcc.v033"),
        ("https://example.org/tide-\ntables", "https://example.org/tide-tables"),
        ("https://example.org/.\nAccessed today", "https://example.org/. Accessed today"),
        ("doi:10.\n5555/jcc.v033", "doi:10.5555/jcc.v033"),
        ("doi:10.5555/\nS0168-9002(96)01172-2", "doi:10.5555/S0168-9002(96)01172-2"),
        ("doi:10.5555/j.\ncoast.2019.04", "doi:10.5555/j.coast.2019.04"),
        ("https:\n//example.org", "https://example.org"),
        ("net-\nwork of bio-\ninformatics", "network of bioinformatics"),
        ("state-of-\nthe-art", "state-of-the-art"),
        ("arXiv:hep-\nph/0606054", "arXiv:hep-ph/0606054"),
        ("Arbeits-\nmarkt", "Arbeitsmarkt"),
        ("An annotated\nbibliography.", "An annotated bibliography."),
    ],
)
def test_breaks_are_mended(wrapped, joined):
    assert texts(wrapped, layout="blank") == [joined]


def test_other_tasks_get_every_line_as_typed():
    text = "References\n12 Elm Street,\n  flat 2 \n"
    assert texts(text, references=False) == ["References", "12 Elm Street,", "  flat 2 "]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), (" \n\n", "empty"), ("References\n", "empty"), ("@book{a,\n}", "BibTeX")],
)
def test_no_references(text, cause):
    with pytest.raises(InputError, match=f"list.txt: .*{cause}"):
        split_entries(text, "list.txt")


def saved(name):
    return [entry.text for entry in read_entries(Path(__file__).parent / "lists" / f"{name}.txt")]


@pytest.mark.parametrize(
    ("name", "endings"),
    [
        ("further-reading", ["201-219.", "77-83.", "211-236.", "Westmere, 1997.", "WHO, 2007."]),
        ("layout-changes", ["201-219.", "211-236.", "Saltmarsh Press.", "44-51."]),
        (
            "page-header",
            ["201-219.", "211-236.", "Press.", "ferries. Harbour Logistics, 4(1), 44-51."],
        ),
        ("pasted-links", ["882–90.", "211–236.", "(2018).", "201–219."]),
    ],
)
def test_untidy_lists(name, endings):
    found = saved(name)
    assert len(found) == len(endings)
    assert [text[-len(end) :] for text, end in zip(found, endings, strict=True)] == endings


def test_wikipedias_backlinks_are_removed():
    assert [text.split(",")[0] for text in saved("pasted-wikipedia")] == [
        "Hallam",
        "Marrable",
        "Pruett",
    ]
    assert texts("^ a b de Vries, J. (2003). Weirs.") == ["de Vries, J. (2003). Weirs."]


def test_a_title_may_end_in_a_link_word():
    lines = ["Ng, P. (2011). How to search PubMed", "Ng, P. (2012). The limits of Google Scholar"]
    assert texts("\n".join(lines)) == lines


def test_a_words_own_hyphen_survives_a_break():
    compounds = re.findall(r"[A-Za-z]+-[a-z]+", " ".join(saved("hyphens")))
    assert compounds == [
        *("placebo-controlled", "meta-analysis", "decision-making"),
        *("Double-blind", "nineteenth-century", "post-traumatic"),
    ]


def test_works_under_one_number_are_parted_at_semicolons():
    works = [
        "[1] T. Osei and K. Lund, Phys. Coast. 12, 55 (1998);",
        "F. Adeyinka et al., J. Tidal Res. 3, 211 (2001); erratum ibid. 4, 9 (2002).",
        "[2] a) D. Hallam, B. Oyelar, Chem. Salt 2003, 8, 211-236;",
        "b) O. Pell, Chem. Salt 1999, 4, 1-9.",
        "[3] Brandvold, K.; Achebo, F. Knee strain in thatchers. Occup. Health 2008, 31, 77.",
    ]
    items = [" ".join(works[:2]), " ".join(works[2:4]), works[4]]
    assert texts("\n".join(wrap(item, 55) for item in items)) == works
    assert texts("\n".join(items)) == items


def test_whole_lines_never_reach_the_finder(monkeypatch):
    monkeypatch.delattr("sgspen.citations.lists.layouts.find_lists")
    assert texts("\n".join(["References", *REFERENCES * 200])) == REFERENCES * 200
