"""Turns a user's file into the strings to tag, whatever its layout."""

import re
from collections.abc import Iterator
from pathlib import Path

from sgspen.citations.lists.layouts import LIST_LAYOUTS, reference_entries
from sgspen.citations.lists.lines import filled_lines
from sgspen.errors import InputError
from sgspen.files.columns import json_entries, looks_delimited, sheet_lines, table_entries
from sgspen.files.entry import Entry
from sgspen.files.sources import Source, file_source, text_source
from sgspen.files.workbooks import is_workbook
from sgspen.text.other_formats import markup_format, record_format

__all__ = ["LAYOUTS", "Entry", "read_entries", "split_entries", "stream_entries"]

TABLE_LAYOUTS = ("csv", "tsv", "jsonl")
LAYOUTS = ("auto", "plain", *LIST_LAYOUTS, *TABLE_LAYOUTS)

LAYOUT_OF_SUFFIX = {
    ".csv": "csv",
    ".xlsx": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}


def read_entries(
    path: str | Path,
    *,
    layout: str = "auto",
    column: str | None = None,
    references: bool = True,
    encoding: str | None = None,
) -> list[Entry]:
    """The entries of a file, in order. An empty or malformed file is an `InputError`.

    `layout` is one of `LAYOUTS`, and `column` names the text's column in a table. With
    `references=False`, `auto` reads text as `plain`: every line that isn't blank is an entry.
    """
    return list(stream_entries(file_source(path, encoding), layout, column, references))


def split_entries(
    text: str,
    name: str = "text",
    *,
    layout: str = "auto",
    column: str | None = None,
    references: bool = True,
) -> list[Entry]:
    """As `read_entries`, for decoded text. `name` stands for the file in messages."""
    return list(stream_entries(text_source(text, name), layout, column, references))


def stream_entries(
    source: Source, layout: str, column: str | None, references: bool
) -> Iterator[Entry]:
    """As `read_entries`, one at a time. A fault is raised when reading comes to it."""
    layout = settled_layout(source, layout, column, references)
    if is_workbook(source) and layout != "csv":
        entries = sheet_lines(source)
    elif layout == "jsonl":
        entries = json_entries(source, column)
    elif layout in ("csv", "tsv"):
        entries = table_entries(source, column, "\t" if layout == "tsv" else ",")
    elif column is not None:
        raise InputError(f"--column is for csv, tsv and jsonl input, not --layout {layout}")
    elif layout == "plain":
        entries = (Entry(line.text, line.number, {}) for line in filled_lines(source.lines()))
    else:
        entries = reference_entries(source, layout)
    if (first := next(entries, None)) is None:
        raise InputError(f"{source.name}: the input is empty, apart from a heading")
    yield first
    yield from entries


def settled_layout(source: Source, layout: str, column: str | None, references: bool) -> str:
    """`auto` remains only for a list of references."""
    if layout not in LAYOUTS:
        raise InputError(f"layout must be one of {', '.join(LAYOUTS)}, not {layout!r}")
    if is_workbook(source):
        return "csv" if layout in ("auto", "tsv") else layout
    head = source.head().text
    if layout != "auto":
        return layout
    return _table_layout(head, source.name, column) or ("auto" if references else "plain")


def _table_layout(text: str, name: str, column: str | None) -> str | None:
    if layout := LAYOUT_OF_SUFFIX.get(Path(name).suffix.lower()):
        return layout
    if re.match(r'\s*\{\s*"', text):
        return "jsonl"
    if format := record_format(text, name):
        raise InputError(
            f"{name}: this is {format} already, so there is nothing to parse; pass --layout plain "
            "to read it line by line all the same"
        )
    if format := markup_format(text):
        raise InputError(
            f"{name}: this looks like {format}; give plain text, CSV, TSV or JSON Lines, "
            "or pass --layout plain to read it line by line"
        )
    return "csv" if column is not None or looks_delimited(text) else None
