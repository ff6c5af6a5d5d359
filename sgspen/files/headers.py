"""Finds a table's header among its first rows, and the column that holds the text."""

import re
from collections import Counter
from typing import NamedTuple

from sgspen.errors import InputError
from sgspen.files.rows import Row

USUAL_NAMES = ("reference", "references", "citation", "citations", "ref", "raw", "text")
"""The text's column when none is named."""
EARLY_ROWS = 50
"""How many rows are looked at to find the header."""

_MOST_TITLE_ROWS = 20
_PREAMBLE = re.compile(r"# \w[^:]*: |sep=")  # an export's notes, and Excel's delimiter
_NUMBER = re.compile(r"(?!(?:19|20)\d\d$)[-+]?\d[\d.,/: -]*")  # a year may name a column


class Header(NamedTuple):
    """`position` counts the rows above it. `is_named` says that it names the text's column."""

    position: int
    cells: list[str]
    is_named: bool

    @property
    def width(self) -> int:
        return _width(self.cells)


def find_header(readings: dict[str, list[Row]], column: str | None) -> tuple[str, Header]:
    """The delimiter and the likeliest header, given the early rows as each delimiter splits them.

    A header that doesn't name the text's column may well be a row of data.
    """
    tables = {key: [cells for _, cells in rows] for key, rows in readings.items()}
    named = [(key, h) for key, rows in tables.items() for h in _named_headers(rows, column)]
    unnamed = [(key, _first_full_row(rows)) for key, rows in tables.items()]
    # `max` keeps the first of equals: the likeliest delimiter, and the highest row.
    key, header = max(named or unnamed, key=lambda pair: (pair[1].width, len(pair[1].cells)))
    if named and header.width == 1 and column is None:
        # "References" may be the title of a table whose columns have other names.
        for other_key, other in unnamed:
            if other.position > header.position and _heads_a_table(other, tables[other_key]):
                return other_key, other
    return key, header


def _named_headers(rows: list[list[str]], column: str | None) -> list[Header]:
    headers = []
    for position, cells in enumerate(rows[: _MOST_TITLE_ROWS + 1]):
        if not matching(cells, column):
            continue
        above, below = rows[:position], [row for row in rows[position + 1 :] if _width(row)]
        is_first = all(not _width(row) or _PREAMBLE.match(row[0]) for row in above)
        if is_first and column is not None:
            is_header = True
        elif _looks_like_data(cells, below, column):
            is_header = False
        else:
            is_header = is_first or _stands_under_titles(cells, above, below, column)
        if is_header:
            headers.append(Header(position, cells, is_named=True))
    return headers


def _looks_like_data(cells: list[str], below: list[list[str]], column: str | None) -> bool:
    """It holds a number, or the column's name is one of its own values."""
    if any(_NUMBER.fullmatch(cell.strip()) for cell in cells):
        return True
    name = matching(cells, column)[0]
    at = cells.index(name)
    return any(row[at : at + 1] == [name] and row != cells for row in below)


def _stands_under_titles(
    cells: list[str], above: list[list[str]], below: list[list[str]], column: str | None
) -> bool:
    """Titles are narrower than the table, or a blank row sets them apart."""
    width, after_blank = _width(cells), not _width(above[-1])
    if width == 1:
        is_second_header = any(_width(row) == 1 and matching(row, column) for row in above)
        return (after_blank or column is not None) and not is_second_header
    fitting = sum(_width(row) > 1 or len(row) == len(cells) for row in below)
    is_table = 2 * fitting >= max(len(below), 1)
    return is_table and (after_blank or all(_width(row) < width for row in above))


def _first_full_row(rows: list[list[str]]) -> Header:
    """The first row with as many cells as most rows have."""
    filled = [(position, cells) for position, cells in enumerate(rows) if _width(cells)]
    if not filled:
        return Header(0, [], is_named=False)
    usual, count = Counter(_width(cells) for _, cells in filled).most_common(1)[0]
    if usual == 1 or 2 * count <= len(filled):
        usual = 1
    position, cells = next(row for row in filled if _width(row[1]) >= usual)
    return Header(position, cells, is_named=False)


def _heads_a_table(header: Header, rows: list[list[str]]) -> bool:
    below = [row for row in rows[header.position + 1 :] if _width(row)]
    return (
        header.width > 1
        and all(map(could_be_a_name, header.cells))
        and len(below) > 1
        and all(len(row) == len(header.cells) for row in below)
    )


def could_be_a_name(cell: str) -> bool:
    return len(cell.split()) <= 3 and len(cell) <= 40 and not re.search(r"^\W*\d|\d{3}", cell)


def _width(cells: list[str]) -> int:
    """Spreadsheets pad rows with empty cells, which don't count."""
    return max((position for position, cell in enumerate(cells, 1) if cell.strip()), default=0)


def distinct_names(cells: list[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for position, name in enumerate(cells, 1):
        name = name.strip() or f"column_{position}"
        while name in distinct:
            name = f"{name}_{position}"
        distinct[name] = None
    return list(distinct)


def matching(names: list[str], column: str | None) -> list[str]:
    """The names that `column` may mean, or with none the usual ones."""
    if column in names:
        return [str(column)]
    wanted = USUAL_NAMES if column is None else (" ".join(column.casefold().split()),)
    return [name for name in names if " ".join(name.casefold().split()) in wanted]


def choose_column(names: list[str], file_name: str, column: str | None) -> str:
    if len(matches := matching(names, column)) == 1:
        return matches[0]
    raise unclear_column(names, file_name, column)


def unclear_column(names: list[str], file_name: str, column: str | None) -> InputError:
    if column is not None:
        return InputError(f"{file_name}: no column {column!r}; the columns are {listed(names)}")
    return InputError(
        f"{file_name}: say which column holds the text with --column (the columns are "
        f"{listed(names)}), or pass --layout lines if there is no header"
    )


def listed(names: list[str]) -> str:
    return ", ".join(repr(name[:30]) for name in names[:20]) or "none"
