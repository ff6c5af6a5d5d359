"""Splits the lines of a delimited file into cells."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import chain, dropwhile, islice

from sgspen.errors import InputError
from sgspen.files.sources import LONGEST_ENTRY, MOST_LINES, Block, Source

DELIMITERS = ",;\t|"
NO_DELIMITER = "\0"
# Only spreadsheets quote the cells of these files, so a stray quote shows that none is quoted.
_OFTEN_UNQUOTED = ("\t", NO_DELIMITER)

Row = tuple[int, list[str]]


def early_rows(head: Block, delimiter: str, count: int) -> list[Row]:
    """The first rows that `delimiter` would give. It may be a wrong one, so nothing is refused."""
    lines = dropwhile(lambda line: not line[1].strip(), enumerate(head.text.split("\n"), head.line))
    faulty: list[tuple[int, str]] = []
    rows = list(islice(_quoted_rows(lines, delimiter, faulty), count))
    if len(rows) < count:
        for number, line in islice(chain(faulty, lines), count - len(rows)):
            rows.append((number, next(_reader(iter([line]), delimiter, strict=False))))
    return rows


def rows_from(source: Source, first_line: int, delimiter: str) -> Iterator[Row]:
    """Each row from `first_line` on, with the number of the line where it starts."""

    def lines() -> Iterator[tuple[int, str]]:
        return dropwhile(lambda line: line[0] < first_line, source.lines())

    def quotes_match() -> bool:
        faulty: list[tuple[int, str]] = []
        deque(_quoted_rows(lines(), delimiter, faulty), maxlen=0)
        return not faulty

    optional = delimiter in _OFTEN_UNQUOTED
    rest = lines()
    faulty: list[tuple[int, str]] = []
    if not (optional and source.is_rereadable()) or quotes_match():
        yield from _quoted_rows(rest, delimiter, faulty)
    # A stray quote would swallow the rows after it, so it is never passed over.
    if faulty and not optional:
        raise InputError(
            f'{source.name}, line {faulty[0][0]}: unmatched quote; inside a quoted cell, write " '
            'as ""'
        )
    for number, line in chain(faulty, rest):
        yield number, line.split(delimiter)


def _quoted_rows(
    lines: Iterator[tuple[int, str]], delimiter: str, taken: list[tuple[int, str]]
) -> Iterator[Row]:
    """Stops at a badly quoted or endless row, and leaves the lines read for it in `taken`."""
    size = 0

    def feed() -> Iterator[str]:
        nonlocal size
        for line in lines:
            taken.append(line)
            if size > LONGEST_ENTRY or len(taken) > MOST_LINES:
                return
            size += len(line[1])
            yield line[1] + "\n"

    try:
        for cells in _reader(feed(), delimiter, strict=True):
            yield taken[0][0], cells
            taken.clear()
            size = 0
    except csv.Error:
        return


def _reader(lines: Iterator[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_ENTRY))
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=True)
