"""Turns a user's file into the strings to tag, whatever its layout."""

import re
from pathlib import Path

from sgspen.errors import InputError
from sgspen.text.columns import delimited_entries, json_entries, looks_delimited
from sgspen.text.entry import Entry
from sgspen.text.files import read_text
from sgspen.text.layouts import LIST_LAYOUTS, numbered_lines, reference_entries

__all__ = ["LAYOUTS", "Entry", "read_entries", "split_entries"]

LAYOUTS = ("auto", "plain", *LIST_LAYOUTS, "csv", "tsv", "jsonl")

LAYOUT_OF_SUFFIX = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
_OTHER_FORMAT = re.compile(
    r"\s*(?:(?P<RTF>\{\\rtf)|(?P<HTML>(?i:<!doctype html|<html))|(?P<XML><\?xml)"
    r'|(?P<BibTeX>@[A-Za-z]+ ?\{)|(?P<RIS>TY  - )|(?P<JSON>\[\s*(?:\{|"[^\n]*",?\n)))'
)


def read_entries(
    path: str | Path, *, layout: str = "auto", column: str | None = None, references: bool = True
) -> list[Entry]:
    """The entries of a file, in order. An empty or malformed file is an `InputError`.

    `layout` is one of `LAYOUTS`, and `column` names the text's column in a table. With
    `references=False`, `auto` reads text as `plain`: every line that isn't blank is an entry.
    """
    return split_entries(
        read_text(path), str(path), layout=layout, column=column, references=references
    )


def split_entries(
    text: str,
    name: str = "text",
    *,
    layout: str = "auto",
    column: str | None = None,
    references: bool = True,
) -> list[Entry]:
    """As `read_entries`, for decoded text. `name` stands for the file in messages."""
    if layout not in LAYOUTS:
        raise InputError(f"layout must be one of {', '.join(LAYOUTS)}, not {layout!r}")
    text = text.removesuffix("\x1a")  # DOS programs end files with Ctrl-Z
    if not text.strip():
        raise InputError(f"{name}: the input is empty")
    if layout == "auto":
        layout = _table_layout(text, name, column) or ("auto" if references else "plain")

    if layout == "jsonl":
        entries = json_entries(text, name, column)
    elif layout in ("csv", "tsv"):
        entries = delimited_entries(text, name, column, "\t" if layout == "tsv" else ",")
    elif column is not None:
        raise InputError(f"--column is for csv, tsv and jsonl input, not --layout {layout}")
    elif layout == "plain":
        entries = [Entry(line.text, line.number, {}) for line in numbered_lines(text)]
    else:
        entries = reference_entries(text, name, layout)
    if not entries:
        raise InputError(f"{name}: the input is empty, apart from a heading")
    return entries


def _table_layout(text: str, name: str, column: str | None) -> str | None:
    if layout := LAYOUT_OF_SUFFIX.get(Path(name).suffix.lower()):
        return layout
    if re.match(r'\s*\{\s*"', text):
        return "jsonl"
    if other := _OTHER_FORMAT.match(text):
        raise InputError(
            f"{name}: this looks like {other.lastgroup}; give plain text, CSV, TSV or JSON Lines, "
            "or pass --layout plain to read it line by line"
        )
    return "csv" if column is not None or looks_delimited(text) else None
