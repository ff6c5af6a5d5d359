"""Reads one column of a CSV, TSV or JSON Lines file, and carries the others along."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from typing import Any

from sgspen.errors import InputError
from sgspen.files.entry import Entry
from sgspen.files.rows import NO_DELIMITER, cells_of, rows_from, spanning_row
from sgspen.files.sources import Source

USUAL_NAMES = ("reference", "references", "citation", "citations", "ref", "raw", "text")
"""The text's column when none is named."""

_DELIMITERS = ",;\t|"
_HEADER_SEARCH_ROWS = 20


def json_entries(source: Source, column: str | None) -> Iterator[Entry]:
    """Each line is an object, or a bare string. A null or absent value is a blank entry."""
    name, head = source.name, source.head()
    keys = _json_keys(enumerate(head.text.split("\n"), head.line), name, column)
    if not _matching(keys, column) and source.is_rereadable():
        keys = _json_keys(source.lines(), name, column)
    key = _choose(keys, name, column)
    for number, row in _json_rows(source.lines(), name, column):
        value = row.pop(key, None)
        if value is not None and not isinstance(value, str):
            raise InputError(
                f"{name}, line {number}: {key!r} should be text, not {json.dumps(value)[:40]}"
            )
        yield Entry(value or "", number, row)


def _json_keys(lines: Iterable[tuple[int, str]], name: str, column: str | None) -> list[str]:
    return list({key: None for _, row in _json_rows(lines, name, column) for key in row})


def _json_rows(
    lines: Iterable[tuple[int, str]], name: str, column: str | None
) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in lines:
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
        yield number, row


def looks_delimited(text: str) -> bool:
    """Whether the first line is a header: several short names, with a usual one among them."""
    cells = re.split(f"[{_DELIMITERS}]", text.lstrip()[:2000].partition("\n")[0])
    return (
        len(cells) > 1
        and all(len(cell.split()) <= 3 and not cell.startswith(" ") for cell in cells)
        and bool(_matching([cell.strip('"') for cell in cells], None))
    )


def delimited_entries(source: Source, column: str | None, delimiter: str) -> Iterator[Entry]:
    """Rows under the header. The header shows the delimiter; `delimiter` is the first guess."""
    start = source.head()
    offset, delimiter, head = _find_header(start.text, column, delimiter)
    body = start.line + offset
    if len(head) == 1:
        yield from _single_column(source, body, head[0], column)
        return

    header = _distinct(head)
    key = _choose(header, source.name, column)
    # Spreadsheets export columns that were only ever formatted.
    unused = {i for i, name in enumerate(head) if not name.strip()}
    if unused and source.is_rereadable():
        for _, cells in rows_from(source, body, delimiter):
            if not (unused := _still_unused(unused, cells)):
                break
    for number, cells in rows_from(source, body, delimiter):
        if not _filled(cells):
            continue
        if _filled(cells[len(header) :]):
            raise InputError(
                f"{source.name}, line {number}: {len(cells)} cells under a header of "
                f"{len(header)}; put double quotes around text that holds {delimiter!r}"
            )
        row = dict(zip(header, chain(cells, repeat("")), strict=False))
        unused = unused and _still_unused(unused, cells)
        for i in unused:
            del row[header[i]]
        yield Entry(row.pop(key, ""), number, row)


def _still_unused(positions: set[int], cells: list[str]) -> set[int]:
    return {i for i in positions if not _filled(cells[i : i + 1])}


def _single_column(source: Source, body: int, head: str, column: str | None) -> Iterator[Entry]:
    """Commas need no quotes here, and an empty line is an empty cell, unless it trails."""
    if column is not None:
        _choose([head], source.name, column)
    elif len(head.split()) > 3 or re.search(r"\d{3}", head):
        body -= 1  # not a name, so the file has no header
    held: list[tuple[int, str]] = []
    for number, cells in rows_from(source, body, NO_DELIMITER):
        held.append((number, "".join(cells)))
        if _filled(cells):
            yield from (Entry(text, line, {}) for line, text in held)
            held.clear()


def _find_header(text: str, column: str | None, first_guess: str) -> tuple[int, str, list[str]]:
    """The widest early row that names the column, since a title may stand above the header."""
    filled = (line for line in enumerate(io.StringIO(text), 1) if line[1].strip())
    early = list(islice(filled, _HEADER_SEARCH_ROWS))
    lines = list(islice(io.StringIO(text), early[-1][0] + _HEADER_SEARCH_ROWS))
    readings = [
        (number, delimiter, cells_of(line.removesuffix("\n"), delimiter))
        for number, line in early
        for delimiter in dict.fromkeys(first_guess + _DELIMITERS)
    ]
    named = [reading for reading in readings if _matching(reading[2], column)]
    for number, delimiter, _ in readings:  # a spreadsheet's header cell may hold a line break
        taken, cells = spanning_row(lines[number - 1 :], delimiter)
        if taken > 1 and len(cells) > 1 and _matching(cells, column):
            named.insert(0, (number + taken - 1, delimiter, cells))
    first = [reading for reading in readings if reading[0] == early[0][0]]
    return max(named or first, key=lambda reading: (sum(map(bool, reading[2])), len(reading[2])))


def _filled(cells: Iterable[str]) -> bool:
    return any(map(str.strip, cells))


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
