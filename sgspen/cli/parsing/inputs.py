"""The command's files, pipes and strings, as one stream of entries."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from typing import Any, NamedTuple

from sgspen.batches import batches
from sgspen.citations.lists.layouts import Tell
from sgspen.errors import InputError
from sgspen.files.sources import HEAD_SIZE, PipeSource, Source, file_source, text_source
from sgspen.text.documents.formats import document_format
from sgspen.text.entries import TABLE_LAYOUTS, Entry, settled_layout, stream_entries

CHUNK = 1024
_CHUNK_CHARACTERS = 4 * HEAD_SIZE
_HELD_CHARACTERS = 8 * HEAD_SIZE
_STRING = "--text"

Located = tuple[str, str, int, dict[str, Any], int | None]
"""An input's name and the fields of an `Entry`. Plain tuples are the quickest to send."""
Chunk = list[Located]


class Reading(NamedTuple):
    layout: str
    column: str | None
    references: bool


def named_input(name: str, encoding: str | None) -> Source | str:
    """A string is returned as it is."""
    if name == "-":
        return PipeSource("standard input", lambda: nullcontext(sys.stdin.buffer), encoding)
    # A missing `my list of books.txt` must be reported, not parsed.
    like_a_path = re.search(r"^[/~.]|^\w:\\|\.[A-Za-z]{2,6}$", name) and "://" not in name
    if len(name.split()) >= 4 and not like_a_path and not os.path.lexists(name):
        return name
    return file_source(name, encoding)


class Inputs:
    """Short inputs are read at once, so that a fault in the last one leaves no partial output.

    `total` is the number of entries, if that was all of them.
    """

    def __init__(self, inputs: list[Source | str], reading: Reading, tell: Tell) -> None:
        self._inputs, self._reading = inputs, reading
        self._entries: list[Iterable[Entry]] = []
        self._columns: list[str] | None = None
        self.total: int | None = 0
        room = _HELD_CHARACTERS
        for source in inputs:
            if isinstance(source, str):
                entries: Iterable[Entry] = self._string_entries(source, tell)
            elif document_format(source):  # read whole in any case
                entries = list(stream_entries(source, *reading, tell))
            elif room > 0 and (size := len(source.opening())) < HEAD_SIZE:
                entries = list(stream_entries(source, *reading, tell))
                room -= size
            else:
                entries, room, self.total = stream_entries(source, *reading, tell), 0, None
            if self.total is not None and isinstance(entries, list):
                self.total += len(entries)
            self._entries.append(entries)

    def columns(self) -> list[str]:
        """The names of all carried columns. After this, `chunks` refuses any other."""
        rows = chain.from_iterable(map(self._preview, range(len(self._inputs))))
        self._columns = list({name: None for entry in rows for name in entry.columns})
        return self._columns

    def chunks(self) -> Iterator[Chunk]:
        """Cut alike for any number of workers, as batching can move a confidence's last digit."""
        return batches(self._located(), lambda row: _size(row[1], row[3]), _CHUNK_CHARACTERS, CHUNK)

    def _string_entries(self, text: str, tell: Tell) -> list[Entry]:
        text = text.replace("\r\n", "\n")
        if text.strip() and "\n" not in text:
            return [Entry(text, 1, {})]  # however it looks
        return list(stream_entries(text_source(text, _STRING), *self._reading, tell))

    def _preview(self, position: int) -> Iterable[Entry]:
        """All of a table's rows, or of a long pipe the first ones."""
        source, entries = self._inputs[position], self._entries[position]
        if isinstance(source, str) or isinstance(entries, list):
            return entries
        if settled_layout(source, *self._reading) not in TABLE_LAYOUTS:
            return []
        if source.is_rereadable():
            return stream_entries(source, *self._reading)
        first = next(batches(entries, lambda row: _size(row.text, row.columns), HEAD_SIZE // 2))
        self._entries[position] = chain(first, entries)
        return first

    def _located(self) -> Iterator[Located]:
        known = None if self._columns is None else set(self._columns)
        for source, entries in zip(self._inputs, self._entries, strict=True):
            name = _STRING if isinstance(source, str) else source.name
            for text, line, columns, page in entries:
                if known is not None and not known.issuperset(columns):
                    raise InputError(
                        f"{name}, line {line}: column {min(columns.keys() - known)!r} is new, and "
                        "the CSV header is already written; give the input as a file, or choose "
                        "another --format"
                    )
                yield name, text, line, columns, page


def _size(text: str, columns: dict[str, Any]) -> int:
    """Roughly, in characters. Another column may hold a whole article."""
    return 1 + len(text) + (len(repr(columns)) if columns else 0)
