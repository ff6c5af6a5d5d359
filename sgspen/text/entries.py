"""Turns a user's file into the strings to tag, whatever its layout."""

import re
from collections.abc import Iterator
from pathlib import Path

from sgspen.citations.lists.layouts import LIST_LAYOUTS, Tell, document_references, text_references
from sgspen.errors import InputError
from sgspen.files.columns import json_entries, looks_delimited, sheet_lines, table_entries
from sgspen.files.entry import Entry
from sgspen.files.lines import filled
from sgspen.files.sources import Source, bytes_source, file_source, text_source
from sgspen.files.workbooks import is_workbook
from sgspen.text.documents.formats import document_format, document_lines
from sgspen.text.other_formats import markup_format, record_format

__all__ = [
    "LAYOUTS",
    "Entry",
    "entries_of_bytes",
    "read_entries",
    "split_entries",
    "stream_entries",
]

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


def _keep_quiet(sentence: str) -> None:
    pass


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


def entries_of_bytes(
    data: bytes,
    name: str,
    *,
    layout: str = "auto",
    column: str | None = None,
    references: bool = True,
    encoding: str | None = None,
    tell: Tell = _keep_quiet,
) -> list[Entry]:
    """As `read_entries`, for a file's contents. `tell` hears where a document's references were."""
    source = bytes_source(data, name, encoding)
    return list(stream_entries(source, layout, column, references, tell))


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
    source: Source, layout: str, column: str | None, references: bool, tell: Tell = _keep_quiet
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
        raise InputError(f"{source.name}: --column is for tables, and this is read as text")
    elif format := document_format(source):
        entries = _document_entries(source, format, layout, tell)
    elif layout == "plain":
        entries = (Entry(text, number, {}) for number, text in filled(source.lines()))
    else:
        entries = text_references(source, layout, tell)
    if (first := next(entries, None)) is None:
        raise InputError(f"{source.name}: the input is empty, apart from a heading")
    yield first
    yield from entries
    if source.guessed_encoding:
        tell(f"{source.name}: read as {source.guessed_encoding}; --encoding names another")


def settled_layout(source: Source, layout: str, column: str | None, references: bool) -> str:
    """`auto` remains only for a list of references."""
    if layout not in LAYOUTS:
        raise InputError(f"layout must be one of {', '.join(LAYOUTS)}, not {layout!r}")
    if is_workbook(source):
        return "csv" if layout in ("auto", "tsv") else layout
    if layout != "auto":
        return layout
    table = (
        None if document_format(source) else _table_layout(source.head().text, source.name, column)
    )
    return table or ("auto" if references else "plain")


def _document_entries(source: Source, format: str, layout: str, tell: Tell) -> Iterator[Entry]:
    lines = document_lines(source, format)
    if layout != "plain":
        return document_references(lines, source.name, layout, tell)
    return (
        Entry(line.text, line.number, {}, line.page if format == "PDF" else None) for line in lines
    )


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
            f"{name}: this looks like {format}; give text, a table, PDF, .docx or HTML, "
            "or pass --layout plain to read it line by line"
        )
    return "csv" if column is not None or looks_delimited(text) else None
