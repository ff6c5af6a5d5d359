"""`sgspen parse --labelled`: records from spans as they are given."""

import json

import pytest

from sgspen.cli.main import run

TEXT = "[7] Ng, A. 1999 Odd Title"
SPANS = [("marker", 0, 3), ("author", 4, 10), ("title", 11, 19), ("journal", 20, 25)]


def row(spans=SPANS, **others):
    listed = [{"label": label, "start": start, "end": end} for label, start, end in spans]
    return json.dumps({"text": TEXT, "spans": listed, **others}) + "\n"


def converted(tmp_path, contents, format, name="given.jsonl"):
    (tmp_path / name).write_text(contents)
    return run(["parse", "--labelled", str(tmp_path / name), "-f", format])


def test_spans_markers_and_columns_are_kept(tmp_path, capsys):
    assert converted(tmp_path, row(shelf="B2"), "csv") == 0
    header, cells = capsys.readouterr().out.splitlines()
    assert header.startswith("line,shelf,text,marker,")
    assert cells.startswith(f'1,B2,"{TEXT}",7,') and ",1999 Odd,Title," in cells


def test_tagged_lines_make_records_too(tmp_path, capsys):
    assert (
        converted(tmp_path, "<author> Ng, A. </author> <title> 1999 </title>", "csl", "a.txt") == 0
    )
    assert json.loads(capsys.readouterr().out)[0]["title"] == "1999"


def test_an_unparsed_row_is_kept_and_reported(tmp_path, capsys):
    assert converted(tmp_path, row([], error="too long") + row(), "csl") == 3
    out, err = capsys.readouterr()
    assert [item.get("title") for item in json.loads(out)] == [None, "1999 Odd"]
    assert "line 1: left unparsed" in err


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (row() + row([("title", 0, 99)]), "given.jsonl:2: span 0-99"),
        (row([("titel", 0, 3)]), "unlike 'titel'"),
        ("\n", "empty"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, capsys, contents, message):
    assert converted(tmp_path, contents, "bibtex") == 1
    out, err = capsys.readouterr()
    assert not out and message in err
