import datetime

import openpyxl
import pytest

from sgspen.errors import InputError
from sgspen.text.entries import read_entries, split_entries

TEXT = 'Osei, M. "Tides"; 2003.'
QUOTED = '"Osei, M. ""Tides""; 2003."'


def rows(text, name="list.csv", **options):
    return [(entry.text, entry.columns) for entry in split_entries(text, name, **options)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", f"id,reference\n007,{QUOTED}\nNA,\n"),
        ("a.csv", f"id;reference\n007;{QUOTED}\nNA;\n"),
        ("a.csv", f"sep=;\nid;reference\n007;{QUOTED}\nNA\n"),
        ("a.csv", f"References\n\nid, Reference ,,\n007, {QUOTED},,\n,,,\nNA,,,\n\n"),
        ("a.csv", f"```csv\nid,reference\n007,{QUOTED}\nNA,\n```\n"),
        ("a.csv", f"# Exported: today, at noon\nid,reference\n007,{QUOTED}\nNA,\n"),
        ("a.tsv", f"id\treference\n007\t{TEXT}\nNA\t\n"),
        ("a.tsv", f"id\treference\n007\t{QUOTED}\nNA\t\n"),
        ("standard input", f"id,reference\n007,{QUOTED}\nNA,\n"),
        ("standard input", '{"id": "007", "text": "Osei, M. \\"Tides\\"; 2003."}\n\n{"id": "NA"}'),
    ],
)
def test_tables_as_people_save_them(name, text):
    assert rows(text, name) == [(TEXT, {"id": "007"}), ("", {"id": "NA"})]


def test_lines_count_through_cells_with_line_breaks():
    entries = split_entries('n,entry\n1,"a\nb"\n2,c\n', "a.csv", column="entry")
    assert [(entry.line, entry.text) for entry in entries] == [(2, "a\nb"), (4, "c")]


def test_a_tsv_cell_may_open_with_a_quote():
    assert rows('n\ttext\n1\t"Tides," 2003\n', "a.tsv") == [('"Tides," 2003', {"n": "1"})]


def test_one_column_needs_no_quotes_and_keeps_blank_rows():
    assert rows(f"reference\n{TEXT}\n\n{QUOTED}\n\n") == [(TEXT, {}), ("", {}), (TEXT, {})]


def test_a_first_row_that_is_no_header_is_kept():
    assert rows(f"{QUOTED}\n{QUOTED}\n") == [(TEXT, {})] * 2


def test_columns_of_one_name_are_both_kept():
    assert rows("n,n,text\n1,2,a") == [("a", {"n": "1", "n_2": "2"})]


@pytest.mark.parametrize(
    ("name", "text", "column", "cause"),
    [
        ("a.csv", "id,entry\n1,a", "ref", "no column 'ref'; the columns are 'id', 'entry'"),
        ("a.csv", "id,entry\n1,a", None, "--column"),
        ("a.csv", "text,citation\na,b", None, "--column"),
        ("a.csv", "id,text\n1,a\n2,Osei, M.", None, "line 3: 3 cells"),
        ("a.csv", 'id,text\n1,a\n2,"b\n3,c', None, "line 3: unmatched quote"),
        ("a.csv", "id,text\n", None, "empty"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', None, "line 2: not valid JSON"),
        ("a.jsonl", '{"text": ["a"]}', None, "line 1: 'text' should be text"),
        ("a.jsonl", '{"text": "a"}', "ref", "no column 'ref'"),
    ],
)
def test_faults_are_located(name, text, column, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        split_entries(text, name, column=column)


def test_a_row_that_holds_a_usual_name_is_no_header():
    text = ",kind,reference\n0,book,a\n1,Reference,b\n2,article,c\n"
    assert [text for text, _ in rows(text)] == ["a", "b", "c"]
    lines = ["A refund, please", "Late again", "Reply by email, text, or phone", "Thanks"]
    assert rows("\n".join(["text", *lines])) == [(line, {}) for line in lines]


@pytest.mark.parametrize(
    "text",
    [
        "id,type,message\n1,email,Hello\n2,text,Late\n3,phone,Thanks\n",
        "type,message\nemail,Hello\ntext,Late\nphone,Thanks\n",
        "1,text,Hello\n2,email,Late\n",
        "text,Hello\nemail,Late\ntext,Thanks\n",
        "flour\n3 eggs\n",
        "2 cups flour\ntext\n3 eggs\n",
        "References\nid,entry\n1,a\n2,b\n",
    ],
)
def test_an_unclear_header_is_asked_about(text):
    with pytest.raises(InputError, match="say which column holds the text with --column"):
        rows(text)


def test_short_texts_with_no_header_are_all_kept():
    assert rows("2 cups flour\n3 eggs\n") == [("2 cups flour", {}), ("3 eggs", {})]


@pytest.mark.parametrize("title", ["My list\n", "My list,\n,\n", "Exported,2024-05-01\n\n"])
def test_titles_are_skipped(title):
    assert rows(f"{title}id,entry\n1,a\n", column="entry") == [("a", {"id": "1"})]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_gives_its_cells_as_text(tmp_path):
    cells = [["My list"], [], ["id", "read", "Reference"], [7, datetime.date(2024, 5, 1), TEXT]]
    path = workbook(tmp_path / "a.xlsx", notes=[["To do"]], list=cells)
    found = [(entry.text, entry.line, entry.columns) for entry in read_entries(path)]
    assert found == [(TEXT, 4, {"id": "7", "read": "2024-05-01"})]


def test_every_sheet_that_has_the_column_is_read(tmp_path):
    path = workbook(tmp_path / "a.xlsx", old=[["text"], ["a, b"]], new=[["text"], ["c", "d"]])
    assert [(entry.text, entry.columns) for entry in read_entries(path)] == [
        ("a, b", {"sheet": "old"}),
        ("c", {"column_2": "d", "sheet": "new"}),
    ]


def test_a_workbook_with_no_header_can_be_read_by_lines(tmp_path):
    path = workbook(tmp_path / "a.xlsx", list=[["flour"], ["eggs"]])
    assert [entry.text for entry in read_entries(path, layout="lines")] == ["flour", "eggs"]


def test_a_damaged_workbook_is_named(tmp_path):
    path = workbook(tmp_path / "a.xlsx", list=[["text"], ["a"]])
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(InputError, match="a.xlsx: not an Excel workbook, or a damaged one"):
        read_entries(path)
