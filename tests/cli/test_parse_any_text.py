"""Whatever the text, the command with the bundled model neither fails nor loses it."""

import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from parses import parse_of_fields
from test_parse import FORMATS

import sgspen
from sgspen.citations import to_record, to_row
from sgspen.cli.main import run

WORDS = ("Quokka", "zyzzyva", "Xebec")
NOISE = st.lists(
    st.one_of(
        st.text(st.characters(), max_size=4),
        st.sampled_from(
            [*'.,;:()[]{}"\\<>=\n\t\0', "\x1b[1m", "———", " and ", " 2003", " pp. 3-9"]
        ),
    ),
    max_size=5,
).map("".join)
TEXTS = st.tuples(NOISE, NOISE, NOISE, NOISE).map(
    lambda noise: "{} {} {} {} {} {} {}".format(*sum(zip(noise, WORDS, strict=False), ()), noise[3])
)


@pytest.fixture(scope="module")
def tagger():
    return sgspen.load()


@pytest.fixture
def parse(tagger, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(sgspen, "load", lambda folder: tagger)

    def call(name, data, *options):
        (tmp_path / name).write_bytes(data)
        return run(["parse", str(tmp_path / name), *options]), *capsys.readouterr()

    return call


def letters(text):
    """Escapes add letters to the output, so those that were typed are a subsequence of it."""
    return [character for character in text if character.isalnum()]


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=25)
@given(texts=st.lists(TEXTS, min_size=1, max_size=6))
def test_no_text_is_lost(parse, format, texts):
    lines = [json.dumps(text) for text in texts]
    status, out, _ = parse("a.jsonl", "\n".join(lines).encode(), "--format", format)
    texts = [json.loads(line) for line in lines]  # which joins surrogates that pair up
    assert status == 0 and "\x1b" not in out
    assert all(out.count(word) >= len(texts) for word in WORDS)
    if format == "jsonl":
        assert [json.loads(line)["text"] for line in out.split("\n")[:-1]] == texts
    elif format == "csl":
        assert len(json.loads(out)) == len(texts)
    elif format in ("table", "tagged", "csv"):
        if format == "csv":
            out = "".join(row["text"] for row in csv.DictReader(io.StringIO(out)))
        remaining = iter(out)
        assert all(letter in remaining for letter in letters("".join(texts)))


@given(
    text=st.lists(TEXTS, max_size=4).map("\n".join),
    name=st.sampled_from(["a.txt", "a.csv", "a.tsv", "a.jsonl"]),
)
def test_any_file_is_parsed_or_refused_in_one_line(parse, text, name):
    status, out, err = parse(name, text.replace("\0", "").encode(errors="surrogatepass"))
    assert (status, out, err.count("\n")) == (1, "", 1) or (status == 0 and "Quokka" in out)


@pytest.mark.parametrize("code", ["\x1b[1;31m", "\x1b[K", "\x1b(B", "\x1b]8;;http://a.org/\x1b\\"])
def test_a_terminal_code_reaches_no_record_wherever_a_span_cuts_it(code):
    fields = [("author", "Osei M."), ("title", "Tides."), ("note", "https://b.org/c")]
    plain = parse_of_fields(*fields)
    coloured = parse_of_fields(*((label, f"{code}{text}{code}") for label, text in fields))
    for cut in range(len(code) + 1):
        author, title, note = coloured.spans
        edge = title.start + cut
        coloured.spans[:2] = [
            author._replace(end=edge, text=coloured.text[:edge]),
            title._replace(text=coloured.text[edge : title.end], start=edge),
        ]
        assert to_row(to_record(coloured)) == to_row(to_record(plain))
        coloured.spans[:2] = author, title


def test_coloured_input_gives_clean_records(parse):
    text = (
        "\x1b[01;31m\x1b[KHallam\x1b[m\x1b[K, D. (2003). \x1b[32mWaiting as work.\x1b[0m Mind, 8."
    )
    out = parse("a.txt", text.encode(), "--format", "ris")[1]
    assert "Hallam" in out and not re.search(r"\[|\dm|KHallam", out)
