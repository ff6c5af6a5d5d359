"""Reads a gazetteer: a list of words and phrases, one a line or in a column of a table."""

from collections.abc import Iterator
from pathlib import Path

from sgspen.errors import InputError
from sgspen.files.columns import table_entries
from sgspen.files.decoding import read_text
from sgspen.files.headers import distinct_names, listed
from sgspen.files.sources import Source, file_source
from sgspen.files.tables import open_tables
from sgspen.files.workbooks import WORKBOOK_SUFFIXES

_TAB_SUFFIXES = (".tsv", ".tab")
_TABLE_SUFFIXES = (".csv", *_TAB_SUFFIXES, *WORKBOOK_SUFFIXES)


def read_word_list(path: str | Path, column: str | None = None) -> list[str]:
    """The phrases, in order. In a plain list, a line that opens with `# ` is a comment."""
    suffix = Path(path).suffix.lower()
    if column is None and suffix not in _TABLE_SUFFIXES:
        lines = map(_single_spaced, read_text(path).removesuffix("\x1a").split("\n"))
        return [line for line in lines if line and not line.startswith("# ")]
    source, delimiter = file_source(path), "\t" if suffix in _TAB_SUFFIXES else ","
    if column is None:
        cells = _only_column(source, delimiter)
    else:
        cells = (entry.text for entry in table_entries(source, column, delimiter))
    return [_single_spaced(cell) for cell in cells if cell.strip()]


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _only_column(source: Source, delimiter: str) -> Iterator[str]:
    """With no column named, the first row is a phrase like the others."""
    for table in open_tables(source, None, delimiter):
        names = table.header.cells
        if table.header.width > 1 or (table.sheet is not None and len(names) > 1):
            raise InputError(
                f"{source.name}: say which column holds the words with `column:`; the columns "
                f"are {listed(distinct_names(names))}"
            )
        for _, cells in table.rows():
            yield from (cell for cell in cells if not cell.startswith("# "))
