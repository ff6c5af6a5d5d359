"""Reads one column of a CSV, TSV or JSON Lines file, and carries the others along."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from sgspen.errors import InputError
from sgspen.text.entry import Entry

USUAL_NAMES = ("reference", "references", "citation", "citations", "ref", "raw", "text")
"""The text's column when none is named."""

_DELIMITERS = ",;\t|"
_HEADER_SEARCH_ROWS = 20

Row = tuple[int, list[str]]


def json_entries(text: str, name: str, column: str | None) -> list[Entry]:
    """Each line is an object, or a bare string. A null or absent value is a blank entry."""
    rows: list[tuple[int, dict[str, Any]]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line, strict=False, parse_constant=lambda _: None)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too large a value")
            raise InputError(
                f"{name}, line {number}: not valid JSON ({cause}); expected one object a line"
            ) from error
        if isinstance(row, str):
            row = {column or "text": row}
        if not isinstance(row, dict):
            raise InputError(f"{name}, line {number}: expected one JSON object a line")
        rows.append((number, row))

    key = _choose(list({key: None for _, row in rows for key in row}), name, column)
    entries = []
    for number, row in rows:
        value = row.pop(key, None)
        if not isinstance(value, str | None):
            raise InputError(
                f"{name}, line {number}: {key!r} should be text, not {json.dumps(value)[:40]}"
            )
        entries.append(Entry(value or "", number, row))
    return entries


def looks_delimited(text: str) -> bool:
    """Whether the first line is a header: several short names, with a usual one among them."""
    cells = re.split(f"[{_DELIMITERS}]", text.lstrip()[:2000].partition("\n")[0])
    return (
        len(cells) > 1
        and all(len(cell.split()) <= 3 and not cell.startswith(" ") for cell in cells)
        and bool(_matching([cell.strip('"') for cell in cells], None))
    )


def delimited_entries(text: str, name: str, column: str | None, delimiter: str) -> list[Entry]:
    """Rows under the header. The header shows the delimiter; `delimiter` is the first guess."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    header_line, delimiter = _find_header(text, column, delimiter)
    lines = text.split("\n")
    head = next(_rows(lines[header_line - 1], delimiter))[1]
    if len(head) == 1:
        return _single_column(lines, header_line, head[0], name, column)

    header = _distinct(head)
    key = _choose(header, name, column)
    rows = [row for row in _strict_rows(lines, header_line, delimiter, name) if _filled(row[1])]
    # Spreadsheets export columns that were only ever formatted.
    used = {i for _, cells in rows for i, cell in enumerate(cells) if cell.strip()}
    kept = [(i, label) for i, label in enumerate(header) if head[i].strip() or i in used]
    entries = []
    for number, cells in rows:
        if _filled(cells[len(header) :]):
            raise InputError(
                f"{name}, line {number}: {len(cells)} cells under a header of {len(header)}; "
                f"put double quotes around text that holds {delimiter!r}"
            )
        row = {label: cells[i] if i < len(cells) else "" for i, label in kept}
        entries.append(Entry(row.pop(key, ""), number, row))
    return entries


def _single_column(
    lines: list[str], header_line: int, head: str, name: str, column: str | None
) -> list[Entry]:
    """Commas need no quotes here, and an empty line is an empty cell."""
    if column is not None:
        _choose([head], name, column)
    elif len(head.split()) > 3 or re.search(r"\d{3}", head):
        header_line -= 1  # not a name, so the file has no header
    try:
        rows = list(_rows("\n".join(lines[header_line:]), "\0", header_line, strict=True))
    except csv.Error:
        rows = [(i, [line]) for i, line in enumerate(lines[header_line:], header_line + 1)]
    while rows and not _filled(rows[-1][1]):
        rows.pop()
    return [Entry("".join(cells), number, {}) for number, cells in rows]


def _find_header(text: str, column: str | None, first_guess: str) -> tuple[int, str]:
    """The widest early row that names the column, since a title may stand above the header."""
    filled = (line for line in enumerate(io.StringIO(text), 1) if line[1].strip())
    early = list(islice(filled, _HEADER_SEARCH_ROWS))
    readings = [
        (number, delimiter, next(_rows(line, delimiter))[1])
        for number, line in early
        for delimiter in dict.fromkeys(first_guess + _DELIMITERS)
    ]
    named = [reading for reading in readings if _matching(reading[2], column)]
    first = [reading for reading in readings if reading[0] == early[0][0]]
    number, delimiter, _ = max(
        named or first, key=lambda reading: (sum(map(bool, reading[2])), len(reading[2]))
    )
    return number, delimiter


def _strict_rows(lines: list[str], header_line: int, delimiter: str, name: str) -> list[Row]:
    """A stray quote would swallow the rows after it, so it is never passed over."""
    body = lines[header_line:]
    rows: list[Row] = []
    try:
        for row in _rows("\n".join(body), delimiter, header_line, strict=True):
            rows.append(row)
    except csv.Error as error:
        if delimiter == "\t":  # only spreadsheets quote the cells of a TSV file
            return [(i, line.split("\t")) for i, line in enumerate(body, header_line + 1)]
        last, cells = rows[-1] if rows else (header_line, [])
        number = last + 1 + sum(cell.count("\n") for cell in cells)
        raise InputError(
            f'{name}, line {number}: unmatched quote; inside a quoted cell, write " as ""'
        ) from error
    return rows


def _rows(text: str, delimiter: str, offset: int = 0, strict: bool = False) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, strict=strict, skipinitialspace=True
    )
    start = 1
    for cells in reader:
        yield offset + start, cells
        start = reader.line_num + 1


def _filled(cells: Iterable[str]) -> bool:
    return any(cell.strip() for cell in cells)


def _distinct(names: list[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        name = name.strip() or f"column_{position}"
        while name in distinct:
            name = f"{name}_{position}"
        distinct[name] = None
    return list(distinct)


def _matching(names: list[str], column: str | None) -> list[str]:
    if column in names:
        return [str(column)]
    wanted = USUAL_NAMES if column is None else (" ".join(column.casefold().split()),)
    return [name for name in names if " ".join(name.casefold().split()) in wanted]


def _choose(names: list[str], file_name: str, column: str | None) -> str:
    matches = names if column is None and len(names) == 1 else _matching(names, column)
    if len(matches) == 1:
        return matches[0]
    found = ", ".join(repr(name[:30]) for name in names[:20]) or "none"
    if column is not None:
        raise InputError(f"{file_name}: no column {column!r}; the columns are {found}")
    raise InputError(
        f"{file_name}: say which column holds the text with --column (the columns are {found}), "
        "or pass --layout lines if this is not a table"
    )
