"""Builds records a chunk at a time, though a dash may stand for names in an earlier chunk."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from sgspen.citations import Name, Record, to_records
from sgspen.citations.building import SAME_AUTHOR, names_to_repeat
from sgspen.tagger.formats import Result

_BEFORE_CHUNK = Name(literal="\0")
"""Holds the place of the names that stand before a chunk. No cleaned name has this character."""


class Draft(NamedTuple):
    """A chunk's results from one file. `names` are those that a dash after them would repeat."""

    file: str | None
    pieces: list[Any]
    waiting: dict[int, tuple[Result, Record]]
    """By position, the records whose names stand before the chunk."""
    names: list[Name]


class RecordWriter(NamedTuple):
    """`render` makes a piece of each record, and `assemble` text of all the batches of pieces."""

    render: Callable[[Result, Record], Any]
    assemble: Callable[[Iterable[list[Any]]], Iterator[str]]

    def draft(self, results: list[Result]) -> list[Draft]:
        return [
            self._draft(file, list(group)) for file, group in groupby(results, attrgetter("file"))
        ]

    def finish(self, drafts: Iterable[list[Draft]]) -> Iterator[str]:
        return self.assemble(self._completed(drafts))

    def _draft(self, file: str | None, results: list[Result]) -> Draft:
        pieces: list[Any] = []
        waiting = {}
        last = [_BEFORE_CHUNK]
        # One stage at a time keeps its code and patterns in the processor's cache.
        records = list(to_records((result.parse for result in results), last))
        for result, record in zip(results, records, strict=True):
            last = names_to_repeat(result.parse, record, last)
            if _with_dash(record):
                waiting[len(pieces)] = result, record
                pieces.append(None)
            else:
                pieces.append(self.render(result, record))
        return Draft(file, pieces, waiting, list(last))

    def _completed(self, drafts: Iterable[list[Draft]]) -> Iterator[list[Any]]:
        current: str | None = None
        previous = [SAME_AUTHOR]
        for of_one_chunk in drafts:
            for file, pieces, waiting, names in of_one_chunk:
                if file != current:  # a dash never reaches back into another file
                    current, previous = file, [SAME_AUTHOR]
                for position, (result, record) in waiting.items():
                    _with_dash(record)[:1] = previous
                    pieces[position] = self.render(result, record)
                if names[:1] == [_BEFORE_CHUNK]:
                    previous = previous + names[1:]
                else:
                    previous = names or [SAME_AUTHOR]
                yield pieces


def _with_dash(record: Record) -> list[Name]:
    """The record's list of names that opens with those before the chunk, if it has one."""
    for names in (record.author, record.editor):
        if names[:1] == [_BEFORE_CHUNK]:
            return names
    return []
