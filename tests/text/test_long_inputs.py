"""Inputs of many blocks, from files and pipes. The block sizes are shrunk to keep them small."""

import csv
import io
import json
from contextlib import nullcontext

import pytest
from test_layouts import REFERENCES, wrap

from sgspen.errors import InputError
from sgspen.files.sources import PipeSource, file_source
from sgspen.text.entries import Entry, stream_entries

MANY = REFERENCES * 40


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr("sgspen.files.sources.HEAD_SIZE", 2048)
    monkeypatch.setattr("sgspen.files.sources.BLOCK_SIZE", 501)
    monkeypatch.setattr("sgspen.citations.lists.layouts.HEAD_SIZE", 2048)


def piped(data, name="list"):
    return PipeSource(name, lambda: nullcontext(io.BytesIO(data)))


@pytest.fixture(params=["file", "pipe"])
def read(request, tmp_path):
    def entries(data, name="list", layout="auto"):
        data = data.encode() if isinstance(data, str) else data
        (tmp_path / name).write_bytes(data)
        source = file_source(tmp_path / name) if request.param == "file" else piped(data, name)
        return list(stream_entries(source, layout, None, True))

    return entries


def texts(entries):
    return [entry.text for entry in entries]


def table(rows, delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("layout", "between", "width", "first", "rest"),
    [
        ("lines", "\n", 999, "", ""),
        ("blank", "\n\n", 60, "", ""),
        ("indent", "\n", 60, "", "    "),
        ("indent", "\n", 60, "\t", ""),
        ("wrapped", "\n", 60, "", ""),
    ],
)
def test_every_list_layout(read, layout, between, width, first, rest):
    wrapped = [wrap(text, width, first, rest) + between for text in MANY]
    lines = [1 + "".join(wrapped[:i]).count("\n") for i in range(len(MANY))]
    for given in {layout, "wrapped" if layout == "wrapped" else "auto"}:
        entries = read("".join(wrapped), layout=given)
        assert (texts(entries), [entry.line for entry in entries]) == (MANY, lines)


@pytest.mark.parametrize("width", [60, 999])
@pytest.mark.parametrize(
    ("marker", "start"), [("[{}]", 99_900), ("{}.", 1400), ("({})", 1400), ("{}", 1)]
)
def test_numbers_count_on_past_years_and_five_digits(read, marker, start, width):
    marked = [f"{marker.format(i)} {text}" for i, text in enumerate(MANY, start)]
    assert texts(read("\n".join(wrap(text, width) for text in marked))) == marked


@pytest.mark.parametrize(("between", "rest"), [("\n\n", ""), ("\n", "    ")])
def test_a_list_may_begin_to_wrap_late(read, between, rest):
    lines = MANY + [wrap(text, 60, rest=rest) for text in MANY]
    assert texts(read(between.join(lines))) == MANY * 2


@pytest.mark.parametrize("form", ["[{}] {}", "\n{1}"])
def test_markers_or_blank_lines_may_first_appear_late(read, form):
    late = [form.format(number, text) for number, text in enumerate(MANY, 1)]
    lines = MANY * 4 + [text[: text[0] == "\n"] + wrap(text.strip(), 60) for text in late]
    assert texts(read("\n".join(lines))) == MANY * 4 + [text.strip() for text in late]


def test_one_late_blank_line_or_marker_joins_nothing(read):
    lines = [*MANY * 2, "\n" + MANY[0], *MANY, "[1] " + MANY[0], *MANY]
    assert texts(read("\n".join(lines))) == [line.strip() for line in lines]


@pytest.mark.parametrize(
    "header", ['reference,"Year of\npublication"', '"Year of\npublication",reference']
)
def test_a_header_cell_with_a_line_break(read, header):
    row = "Ng 1999,1999" if header[0] == "r" else "1999,Ng 1999"
    assert read(f"{header}\n{row}\n", "a.csv") == [
        Entry("Ng 1999", 3, {"Year of\npublication": "1999"})
    ]


def test_a_compound_is_known_from_far_away(read, tmp_path):
    late = "\n\n".join(["A salt-marsh.", *MANY, "Salt-\nmarsh."])
    assert read(late, layout="blank")[-1].text == "Salt-marsh."
    (tmp_path / "early").write_text("\n\n".join(["Salt-\nmarsh.", *MANY, "A salt-marsh."]))
    entries = stream_entries(file_source(tmp_path / "early"), "blank", None, True)
    assert next(entries).text == "Salt-marsh."


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.jsonl"])
def test_every_table_layout(read, name):
    rows = [(wrap(text, 60), {"id": str(i)}) for i, text in enumerate(MANY)]
    if name == "a.jsonl":
        data = "".join(json.dumps({"text": text, **other}) + "\n" for text, other in rows)
    else:
        cells = [("text", "id"), *((text, other["id"]) for text, other in rows)]
        data = table(cells, "," if name == "a.csv" else "\t")
    assert [(entry.text, entry.columns) for entry in read(data, name)] == rows


def test_a_late_stray_quote_or_unnamed_cell_is_kept(read):
    lines = ["text\t", *(f"{text}\t" for text in MANY), '"Tides," 2003\tx', "Weirs\t"]
    entries = read("\n".join(lines), "a.tsv")
    assert texts(entries) == [*MANY, '"Tides," 2003', "Weirs"]
    assert entries[-2].columns == {"column_2": "x"}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "8-bit"])
def test_letters_that_come_after_an_ascii_start(read, encoding, ending):
    rare = "Müller, “Über die Größe” 3–9"
    if encoding != "8-bit":
        rare += " 𝒜ਊĊഊ"
    lines = ["Osei M. Tides"] * 400 + [rare + " für" * (i % 7) for i in range(300)]
    text = "\ufeff" * (encoding == "utf-16-be") + ending.join(lines)
    if encoding == "8-bit":
        encoding = "macroman" if ending == "\r" else "cp1252"
    entries = read(text.encode(encoding), layout="plain")
    assert [(entry.line, entry.text) for entry in entries] == list(enumerate(lines, 1))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"Osei\r\n" * 2000 + b"a\0b\n", "not plain text"),
        ("a.txt", ("Osei\n" * 2000).encode("utf-16") + b"\x00\xdcab", ".*not valid UTF-16"),
        ("a.jsonl", b'"Osei"\n' * 2000 + b"{", "not valid JSON"),
        ("a.csv", b"n,text\n" * 2000 + b"1,2,3", "3 cells"),
        ("a.csv", b"n,text\n" * 2000 + b'1,"2\n3,4', "unmatched quote"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_late_fault_is_located(read, name, data, cause):
    with pytest.raises(InputError, match=f"{name}, line 2001: {cause}"):
        read(data, name)


class Endless(io.RawIOBase):
    def __init__(self, start, repeated):
        self.unread, self.repeated = start, repeated

    def read(self, size):
        self.unread += self.repeated * (size // len(self.repeated) + 1)
        data, self.unread = self.unread[:size], self.unread[size:]
        return data


@pytest.mark.parametrize(
    ("layout", "start", "repeated", "cause"),
    [
        ("lines", b"Osei\n", b"a", "this line is over the limit"),
        ("blank", b"\n", b"a" * 999 + b"\n", "this entry is over the limit"),
        ("csv", b'n,text\n1,"', b"a" * 999 + b"\n", "unmatched quote"),
    ],
    ids=["line", "entry", "cell"],
)
def test_an_endless_entry_is_refused(monkeypatch, layout, start, repeated, cause):
    monkeypatch.setattr("sgspen.files.sources.BLOCK_SIZE", 2**20)
    source = PipeSource("list", lambda: Endless(start, repeated))
    with pytest.raises(InputError, match=f"list, line 2: {cause}"):
        list(stream_entries(source, layout, None, True))
