import pytest

from sgspen.errors import InputError
from sgspen.text.entries import split_entries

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
