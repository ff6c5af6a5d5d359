"""Reads one column of a table or of JSON Lines, and carries the others along."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from typing import Any

from sgspen.errors import InputError
from sgspen.files import headers
from sgspen.files.entry import Entry
from sgspen.files.json_lines import json_values
from sgspen.files.rows import DELIMITERS, Row
from sgspen.files.sources import Source
from sgspen.files.tables import Table, open_tables
from sgspen.files.workbooks import read_sheets


def json_entries(source: Source, column: str | None) -> Iterator[Entry]:
    """Each line is an object, or a bare string. A null or absent value is a blank entry."""
    name, head = source.name, source.head()
    keys = _json_keys(enumerate(head.text.split("\n"), head.line), name, column)
    if not headers.matching(keys, column) and source.is_rereadable():
        keys = _json_keys(source.lines(), name, column)
    is_only_key = column is None and len(keys) == 1
    key = keys[0] if is_only_key else headers.choose_column(keys, name, column)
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
    for number, row in json_values(lines, name):
        if isinstance(row, str):
            row = {column or "text": row}
        if not isinstance(row, dict):
            raise InputError(f"{name}, line {number}: expected one JSON object a line")
        yield number, row


def looks_delimited(text: str) -> bool:
    """Whether the first line is a header: several short names, with a usual one among them."""
    cells = re.split(f"[{DELIMITERS}]", text.lstrip()[:2000].partition("\n")[0])
    return (
        len(cells) > 1
        and all(len(cell.split()) <= 3 and not cell.startswith(" ") for cell in cells)
        and bool(headers.matching([cell.strip('"') for cell in cells], None))
    )


def table_entries(source: Source, column: str | None, delimiter: str = ",") -> Iterator[Entry]:
    """The rows under the header. Rows from several sheets say which one they are from."""
    tables = open_tables(source, column, delimiter)
    for table in tables:
        for entry in _entries(table, column):
            if len(tables) > 1:
                entry.columns.setdefault("sheet", table.sheet)
            yield entry


def sheet_lines(source: Source) -> Iterator[Entry]:
    """Each row of a workbook that has no header, as one text."""
    for number, cells in chain.from_iterable(read_sheets(source).values()):
        if cells:
            yield Entry(" ".join(filter(None, cells)), number, {})


def _entries(table: Table, column: str | None) -> Iterator[Entry]:
    header = table.header
    if header.is_named and len(header.cells) == 1:
        return _single_column(islice(table.rows(), 1, None))
    if header.is_named:
        return _several_columns(table, column)
    if column is None and len(header.cells) == 1 and _has_no_header(table):
        return _single_column(table.rows())
    raise headers.unclear_column(headers.distinct_names(header.cells), table.name, column)


def _has_no_header(table: Table) -> bool:
    is_named_lower_down = any(
        len(cells) == 1 and headers.matching(cells, None) for _, cells in table.early
    )
    return not (headers.could_be_a_name(table.header.cells[0]) or is_named_lower_down)


def _single_column(rows: Iterable[Row]) -> Iterator[Entry]:
    """An empty line is an empty cell, unless it trails."""
    held: list[tuple[int, str]] = []
    for number, cells in rows:
        held.append((number, "".join(cells)))
        if _filled(cells):
            yield from (Entry(text, line, {}) for line, text in held)
            held.clear()


def _several_columns(table: Table, column: str | None) -> Iterator[Entry]:
    names = headers.distinct_names(table.header.cells)
    key = headers.choose_column(names, table.name, column)
    # Spreadsheets export columns that were only ever formatted.
    unused = {i for i, name in enumerate(table.header.cells) if not name.strip()}
    if unused and table.is_rereadable:
        for _, cells in table.rows():
            if not (unused := _still_unused(unused, cells)):
                break
    for number, cells in islice(table.rows(), 1, None):
        if not _filled(cells):
            continue
        if _filled(cells[len(names) :]):
            raise InputError(
                f"{table.name}, line {number}: {len(cells)} cells under a header of "
                f"{len(names)}; put double quotes around text that holds {table.delimiter!r}"
            )
        row = dict(zip(names, chain(cells, repeat("")), strict=False))
        unused = unused and _still_unused(unused, cells)
        for i in unused:
            del row[names[i]]
        yield Entry(row.pop(key, ""), number, row)


def _still_unused(positions: set[int], cells: list[str]) -> set[int]:
    return {i for i in positions if not _filled(cells[i : i + 1])}


def _filled(cells: Iterable[str]) -> bool:
    return any(map(str.strip, cells))
