"""Every labelled format gives the same token labels."""

import json

import pytest

from sgspen.errors import InputError
from sgspen.text.examples import token_labels
from sgspen.text.labelled import is_labelled, read_labelled
from sgspen.tokens.splitting import tokenize

SPANS = [{"label": "who", "start": 0, "end": 6}, {"label": "year", "start": 10, "end": 14}]
CONLL = "-DOCSTART- O\n\nAda\tNNP\tB-who\nNg\tNNP\tI-who\nin\tIN\tO\n1999\tCD\tS-year\n"
FILES = {
    "tagged.txt": "<who> Ada Ng </who> in <year> 1999 </year>\n",
    "spans.jsonl": json.dumps({"text": "Ada Ng in 1999", "spans": SPANS[::-1]}),
    "columns.conll": CONLL,
    "columns.txt": CONLL.replace("\n", "\r\n"),
    "bare.conll": "# sent_id = 1\nAda who\nNg who\nin O\n1999 year",
}


def labels_of(path, labels):
    examples = read_labelled(path)
    return token_labels(tokenize([e.text for e in examples]), examples, labels).tolist()


@pytest.mark.parametrize("name", FILES)
def test_text_in_no_field_is_other_or_unscored(tmp_path, name):
    (path := tmp_path / name).write_text(FILES[name], newline="")
    assert is_labelled(path)
    assert labels_of(path, ["who", "year"]) == [0, 0, -1, 1]
    assert labels_of(path, ["who", "year", "other"]) == [0, 0, 2, 1]


def test_plain_text_is_not_labelled(tmp_path):
    (path := tmp_path / "plain.txt").write_text("12 <i>Avenue</i> O\n3 Elm St Apt B-4\n")
    assert not is_labelled(path)


def test_a_text_with_no_field_still_counts(tmp_path):
    (path := tmp_path / "a.conll").write_text("just O\nwords O\n")
    assert labels_of(path, ["who", "other"]) == [1, 1]


def test_a_list_marker_is_not_scored(tmp_path):
    spans = [{"label": "marker", "start": 0, "end": 3}, {"label": "who", "start": 4, "end": 6}]
    (path := tmp_path / "a.jsonl").write_text(json.dumps({"text": "[7] Ng", "spans": spans}))
    assert labels_of(path, ["who", "other"]) == [0]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("{", "not valid JSON"),
        ('{"text": "ab"}', "expected an object with 'text' and 'spans'"),
        ('{"text": "ab", "spans": [{"label": "x", "start": 0, "end": 9}]}', "span 0-9 is not"),
        ('{"text": "ab", "spans": [{"label": "x", "start": "0"}]}', "a span needs"),
        (
            '{"text": "ab", "spans": [{"label": "x", "start": 0, "end": 1, "text": "b"}]}',
            "span 0-1",
        ),
        (json.dumps({"text": "Ada Ng", "spans": SPANS[:1] * 2}), "two spans overlap"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    (path := tmp_path / "a.jsonl").write_text(FILES["spans.jsonl"] + "\n" + row)
    with pytest.raises(InputError, match=f"a.jsonl(:|, line )2: {message}"):
        read_labelled(path)


def test_a_conll_line_needs_a_tag(tmp_path):
    (path := tmp_path / "a.conll").write_text("Ada B-who\nNg\n")
    with pytest.raises(InputError, match="a.conll:2: expected a token and a tag"):
        read_labelled(path)


def fields_of(path):
    return [
        (example.text, [(label, example.text[start:end]) for label, start, end in example.fields])
        for example in read_labelled(path)
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.conll", "Ada B-who\nNg I-who\nBo B-who\n"),
        ("a.conll", "Ada I-who\nNg I-who\nBo B-who\n"),
        ("a.conll", "Ada B-who\nNg E-who\nBo S-who\n"),
        ("a.conll", "Ada Ng B-who\nBo B-who\n"),
        ("a.conll", "Ada Ng\tB-who\nBo\tB-who\n"),
        ("a.conll", "# two people\n1\tAda\tNNP\tB-who\n2\tNg\tNNP\tI-who\n3\tBo\tNNP\tB-who\n"),
        ("a.conll", "s7 0 Ada B-who\ns7 1 Ng I-who\ns7 2 Bo B-who\n"),
        ("a.txt", "B-who\tAda\nI-who\tNg\nB-who\tBo\n"),
        ("a.txt", "<who> Ada Ng </who> <who> Bo </who>"),
        ("a.xml", "\n<?xml version='1.0'?><all><r><who>Ada Ng</who><who>Bo</who></r></all>"),
    ],
)
def test_neighbours_with_one_label_stay_two_fields(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert fields_of(tmp_path / name) == [("Ada Ng Bo", [("who", "Ada Ng"), ("who", "Bo")])]


def test_numbers_that_count_nothing_are_tokens(tmp_path):
    (path := tmp_path / "a.conll").write_text("1 CD B-n\n2 CD I-n\n\n# SYM O\n1 CD B-n\n")
    assert fields_of(path) == [("1 2", [("n", "1 2")]), ("# 1", [("n", "1")])]


def test_xml_keeps_its_declared_encoding_and_the_text_between_fields(tmp_path):
    text = '<?xml version="1.0" encoding="ISO-8859-2"?><a><r>by <who>Łoś</who> alone</r></a>'
    (path := tmp_path / "a.xml").write_bytes(text.encode("iso-8859-2"))
    assert fields_of(path) == [("by Łoś alone", [("who", "Łoś")])]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("<n> 2 </n> <unit> cups <food> flour </food>", "<unit> is not closed"),
        ("<n> 3 </n> <food> eggs </Food>", "<food> is not closed"),
        ("<n> 3 </n> eggs </food>", "</food> closes no field"),
        ("<n> 2 <food> eggs </food> <n> 3 </n>", "<n> is not closed"),
    ],
)
def test_an_unmatched_tag_is_refused(tmp_path, line, message):
    (path := tmp_path / "a.txt").write_text(f"<n> 1 </n> <food> <i>egg</i> </food>\n{line}\n")
    with pytest.raises(InputError, match=f"a.txt:2: {message}"):
        read_labelled(path)


def test_a_bibliography_is_no_labelled_file(tmp_path):
    (path := tmp_path / "a.txt").write_text("% Mine\n@book{a,\n  title = {Weirs}\n}\n")
    with pytest.raises(InputError, match="a.txt: this is BibTeX"):
        read_labelled(path)
