"""`sgspen parse`, with a stand-in model that gives each sentence the next label."""

import csv
import io
import json
import re
import sys

import pytest
from papers import REFERENCES, paper, pdf

import sgspen
from sgspen.citations.building import LABELS
from sgspen.cli.main import run
from sgspen.tagger.results import Parse, Span
from sgspen.text.labelled import parse_tagged, read_labelled

FORMATS = ["table", "jsonl", "csv", "tagged", "csl", "bibtex", "ris"]
FIRST = "Osei M. Tides & weirs. 2003."
SECOND = "Lund K. Salt roads. 1979."


class SentenceTagger:
    def __init__(self, labels=LABELS, order=("author", "title", "date")):
        self.labels, self.order, self.rules = labels, order, {}

    def parse(self, texts):
        return [self.parse_one(text) for text in texts]

    def parse_one(self, text):
        if len(text.split()) > 2000:
            return Parse(text, [], 0.0, "over 2,000 tokens")
        spans = [
            Span(self.order[min(i, len(self.order) - 1)], *match.span(), match[0], 0.9)
            for i, match in enumerate(re.finditer(r"[^\s.][^.]*\.?", text))
        ]
        return Parse(text, spans, 0.8 if spans else 0.0)


@pytest.fixture
def cli(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sgspen, "load", lambda folder: SentenceTagger())
    (tmp_path / "list.txt").write_text(f"References\n{FIRST}\n\n{SECOND}\n")

    def call(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return (run(["parse", *arguments]), *capsys.readouterr())

    return call


def json_rows(text):
    return [json.loads(line) for line in text.splitlines()]


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_pipe_gets_jsonl(cli):
    status, out, err = cli("list.txt")
    first, second = json_rows(out)
    assert (status, err, first["line"], second["line"], first["text"]) == (0, "", 2, 4, FIRST)
    span = {"label": "title", "start": 8, "end": 22, "text": "Tides & weirs.", "confidence": 0.9}
    assert first["spans"][1] == span


def test_a_terminal_gets_a_coloured_table(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    coloured = cli("list.txt")[1]
    monkeypatch.setenv("NO_COLOR", "1")
    plain = cli("list.txt")[1]
    assert re.search(r"title +0\.90 +Tides & weirs\.", plain)
    assert coloured != plain == re.sub(r"\x1b\[\d+m", "", coloured)


@pytest.mark.parametrize("arguments", [(), ("-",), ("--text", FIRST), (FIRST,)])
def test_standard_input_and_strings(cli, arguments):
    assert [row["text"] for row in json_rows(cli(*arguments, stdin=FIRST)[1])] == [FIRST]


def test_several_inputs_are_told_apart(cli):
    rows = csv_rows(cli("list.txt", "--format", "csv", "-", stdin="———. Weirs. 1999.")[1])
    assert [(row["file"], row["author"], row["year"]) for row in rows] == [
        ("list.txt", "Osei, M.", "2003"),
        ("list.txt", "Lund, K.", "1979"),
        ("standard input", "———", "1999"),
    ]


def test_other_columns_and_blank_rows_are_carried(cli, tmp_path):
    (tmp_path / "a.csv").write_text(f"id,title,line,entry\n007,Mine,x,{FIRST}\n008,,y,\n")
    options = ("a.csv", "--column", "entry", "--format")
    rows = csv_rows(cli(*options, "csv")[1])
    assert [(row["id"], row["input_title"], row["title"]) for row in rows] == [
        ("007", "Mine", "Tides & weirs"),
        ("008", "", ""),
    ]
    rows = json_rows(cli(*options, "jsonl")[1])
    assert [(row["line"], row["input_line"]) for row in rows] == [(2, "x"), (3, "y")]
    for format in ("table", "csl", "bibtex", "ris"):
        assert re.search("007.*008", cli(*options, format)[1], re.DOTALL)


def test_tagged_output_reads_back_with_its_spacing(cli):
    text = "Osei M. Tides.2003."
    example = parse_tagged(cli("--text", text, "--format", "tagged")[1].strip())
    assert example == (text, (("author", 0, 7), ("title", 8, 14), ("date", 14, 19)))


def test_a_stray_byte_is_refused_with_its_line(cli, tmp_path):
    (tmp_path / "a.txt").write_bytes("Müller K. “Tides”. 2003.\n".encode() + b"Ros\xe9 M. B. 1999.")
    status, out, err = cli("a.txt", "--format", "csv")
    assert (status, out) == (1, "") and "a.txt, line 2: a byte here is not valid UTF-8" in err


def test_formulas_stay_text(cli):
    stdin = json.dumps({"text": "Osei M. =1+1. 2003.", "a": "@SUM(1)", "b": "-3.5"})
    [row] = csv_rows(cli("--format", "csv", stdin=stdin)[1])
    assert (row["title"], row["a"], row["b"]) == ("'=1+1", "'@SUM(1)", "-3.5")


@pytest.mark.parametrize("format", [*FORMATS, "conll"])
def test_control_characters_are_never_printed(cli, format):
    nasty = "\x1b[31m\x07\x9b\u202e\ud800"
    stdin = json.dumps({"text": f"Osei M. Tides{nasty}. http://a/{nasty}", nasty: nasty})
    status, out, _ = cli("--format", format, stdin=stdin)
    assert status == 0 and "Tides" in out and re.sub(r"\r?\n|\t", "", out).isprintable()


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.bib", "@misc{osei2003"),
        ("a.RIS", "TY  - "),
        ("a.json", "[\n{"),
        ("a.csv", "\ufeffline,"),
    ],
)
def test_the_extension_gives_the_format(cli, tmp_path, name, start):
    assert cli("list.txt", "-o", name) == (0, "", "")
    assert (tmp_path / name).read_text("utf-8").startswith(start)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-"], "standard input: the input is empty"),
        (["my list of old books.txt"], "No such file"),
        (["list.txt", "binary"], "binary: not plain text"),
        (["list.txt", "--column", "ref"], "no column 'ref'"),
        (["list.txt", "-o", "a.xlsx"], "--format"),
        (["list.txt", "-o", "missing/a.bib"], "cannot write"),
        (["list.txt", "-o", "link.txt"], "also an input"),
    ],
)
def test_faults_get_one_line_and_change_nothing(cli, tmp_path, arguments, cause):
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    (tmp_path / "link.txt").symlink_to("list.txt")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, err = cli(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1) and cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("format", FORMATS)
def test_an_overlong_line_is_reported_and_kept(cli, format):
    status, out, err = cli("-f", format, stdin=f"[1] {FIRST}\n{'word ' * 2500}\n[2] {SECOND}")
    assert status == 3 and "line 2: left unparsed" in err
    assert out.count("word") >= 2500 and "Salt roads" in out


def test_another_task_gets_only_the_general_formats(cli, monkeypatch):
    labels = ("street", "text")
    monkeypatch.setattr(sgspen, "load", lambda folder: SentenceTagger(labels, labels))
    rows = csv_rows(cli("list.txt", "-f", "csv")[1])
    assert [(row["street"], row["text_field"]) for row in rows[:2]] == [
        ("References", ""),
        ("Osei M.", "Tides & weirs. | 2003."),
    ]
    status, out, err = cli("list.txt", "-f", "bibtex")
    assert (status, out) == (1, "") and "bibtex needs a citation model" in err


def test_a_long_input_shows_progress_on_a_terminal_only(cli, monkeypatch):
    stdin = f"{FIRST}\n" * 1100
    assert cli(stdin=stdin)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = cli(stdin=stdin)
    assert len(json_rows(out)) == 1100 and "1100/1100" in err


@pytest.fixture
def small_chunks(monkeypatch):
    """Any input of over 256 bytes is long, and is tagged three entries at a time."""
    monkeypatch.setattr("sgspen.files.sources.HEAD_SIZE", 256)
    monkeypatch.setattr("sgspen.cli.parsing.inputs.HEAD_SIZE", 256)
    monkeypatch.setattr("sgspen.cli.parsing.inputs.CHUNK", 3)


def test_dashes_and_keys_carry_across_chunks(cli, small_chunks):
    dash, nameless = "———. Weirs. 1999.", "(). Weirs. 1999."
    lines = [FIRST, *[dash] * 6, "———, and Lund K. Weirs. 1999.", *[nameless] * 4, dash, SECOND]
    items = json.loads(cli("--layout=lines", "-f", "csl", stdin="\n".join(lines * 2))[1])
    families = [" ".join(name["family"] for name in item.get("author", [])) for item in items]
    assert families == (["Osei"] * 7 + ["Osei Lund"] + [""] * 4 + ["Osei Lund", "Lund"]) * 2
    assert len({item["id"] for item in items}) == len(items)
    assert items[-2]["id"] == "osei1999weirs-16"


def test_a_late_fault_leaves_the_old_output(cli, tmp_path, small_chunks):
    (tmp_path / "a.jsonl").write_text(f'{{"text": "{FIRST}"}}\n' * 30 + "{")
    (tmp_path / "a.bib").write_text("old")
    status, _, err = cli("a.jsonl", "-o", "a.bib")
    assert status == 1 and err.startswith("sgspen: a.jsonl, line 31: not valid JSON")
    assert (tmp_path / "a.bib").read_text() == "old" and not list(tmp_path.glob(".*"))


def test_a_late_column_is_found_in_a_file_and_never_dropped_from_a_pipe(
    cli, tmp_path, small_chunks
):
    rows = f'{{"text": "{FIRST}"}}\n' * 30 + f'{{"text": "{SECOND}", "shelf": "B"}}'
    (tmp_path / "a.jsonl").write_text(rows)
    assert [row["shelf"] for row in csv_rows(cli("a.jsonl", "-f", "csv")[1])] == [""] * 30 + ["B"]
    status, _, err = cli("-f", "csv", stdin=rows)
    assert status == 1 and "line 31: column 'shelf' is new" in err


def test_conll_has_the_models_tokens_and_reads_back(cli, tmp_path, monkeypatch):
    model = SentenceTagger(("food", "other"), ("food", "food", "other"))
    model.rules["tokens"] = r"\d+|[^\W\d]+|\S"
    monkeypatch.setattr(sgspen, "load", lambda folder: model)
    assert cli("-o", "a.conll", stdin="100g rice. #1. Stir\n\nSalt")[0] == 0
    assert (tmp_path / "a.conll").read_text() == (
        "100\tB-food\ng\tI-food\nrice\tI-food\n.\tI-food\n#\tB-food\n1\tI-food\n.\tI-food\n"
        "Stir\tO\n\nSalt\tB-food\n\n"
    )
    assert read_labelled(tmp_path / "a.conll") == [
        ("100 g rice . # 1 . Stir", (("food", 0, 12), ("food", 13, 18))),
        ("Salt", (("food", 0, 4),)),
    ]


def test_a_guessed_encoding_is_reported(cli, tmp_path):
    (tmp_path / "a.txt").write_bytes("Иванов И. Методы анализа текста. 2005.".encode("cp1251"))
    status, out, err = cli("a.txt")
    assert status == 0 and "Иванов" in out and "a.txt: read as Windows-1251" in err


def test_rows_from_a_pdf_have_their_page(cli, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(paper(REFERENCES, 95)))
    status, out, err = cli("a.pdf")
    assert (status, err) == (0, "sgspen: a.pdf: found 10 references on pages 1-2\n")
    rows = json_rows(out)
    assert [(row["text"], row["page"]) for row in rows[::9]] == [
        (REFERENCES[0], 1),
        (REFERENCES[9], 2),
    ]


def test_link_words_reach_no_span(cli):
    [row] = json_rows(cli("--text", f"{FIRST} CrossRef Medline")[1])
    assert row["text"].endswith("Medline") and row["spans"][-1]["text"] == "2003."


def test_an_encoding_can_be_named(cli, tmp_path):
    (tmp_path / "a.txt").write_bytes("Łoś J. 1955.".encode("cp852"))
    assert json_rows(cli("a.txt", "--encoding", "cp852")[1])[0]["text"] == "Łoś J. 1955."
