"""Opens a delimited file, or each sheet of a workbook, as a header and rows."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import dropwhile
from typing import NamedTuple

from sgspen.errors import InputError
from sgspen.files.headers import EARLY_ROWS, Header, find_header
from sgspen.files.rows import DELIMITERS, NO_DELIMITER, Row, early_rows, rows_from
from sgspen.files.sources import Source
from sgspen.files.workbooks import is_workbook, read_sheets


class Table(NamedTuple):
    """`rows` gives the rows from the header on. A long pipe can give them only once."""

    name: str
    header: Header
    early: list[Row]
    rows: Callable[[], Iterator[Row]]
    is_rereadable: bool
    delimiter: str | None = None
    sheet: str | None = None


def open_tables(source: Source, column: str | None, delimiter: str = ",") -> list[Table]:
    """`delimiter` is the first guess. Of a workbook, the sheets that have the column are given."""
    if not is_workbook(source):
        return [_delimited_table(source, column, delimiter)]
    tables = [
        _sheet_table(source.name, sheet, rows, column)
        for sheet, rows in read_sheets(source).items()
    ]
    if not tables:
        raise InputError(f"{source.name}: the input is empty")
    return [table for table in tables if table.header.is_named] or tables


def _delimited_table(source: Source, column: str | None, first_guess: str) -> Table:
    head = source.head()
    readings = {
        delimiter: early_rows(head, delimiter, EARLY_ROWS)
        for delimiter in dict.fromkeys(first_guess + DELIMITERS)
    }
    delimiter, header = find_header(readings, column)
    early = readings[delimiter]
    if len(header.cells) == 1:  # commas need no quotes here
        delimiter = NO_DELIMITER
    rows = partial(rows_from, source, early[header.position][0], delimiter)
    return Table(source.name, header, early, rows, source.is_rereadable(), delimiter)


def _sheet_table(name: str, sheet: str, rows: list[Row], column: str | None) -> Table:
    rows = list(dropwhile(lambda row: not row[1], rows))
    early = rows[:EARLY_ROWS]
    _, header = find_header({sheet: early}, column)
    rows = rows[header.position :]
    # A column with no name has no cell in the header.
    padding = [""] * (max(len(cells) for _, cells in rows) - len(header.cells))
    header = header._replace(cells=header.cells + padding)
    return Table(name, header, early, partial(iter, rows), True, sheet=sheet)
