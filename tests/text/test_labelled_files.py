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
    with pytest.raises(InputError, match=f"a.jsonl:2: {message}"):
        read_labelled(path)


def test_a_conll_line_needs_a_tag(tmp_path):
    (path := tmp_path / "a.conll").write_text("Ada B-who\nNg\n")
    with pytest.raises(InputError, match="a.conll:2: expected a token and a tag"):
        read_labelled(path)
