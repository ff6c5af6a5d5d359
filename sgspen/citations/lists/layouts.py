"""Finds the references in a list: one a line, or wrapped and set apart in some way."""

from collections.abc import Iterable, Iterator
from itertools import chain

from sgspen.batches import batches
from sgspen.citations.lists.detection import detect, shape, visible_separator
from sgspen.citations.lists.joining import Compounds, join_lines
from sgspen.citations.lists.lines import Line, filled_lines, without_headings
from sgspen.citations.lists.separators import (
    Separator,
    Starts,
    by_blank,
    by_guess,
    by_indent,
    by_line,
    by_marker,
)
from sgspen.errors import InputError
from sgspen.files.entry import Entry
from sgspen.files.sources import BLOCK_SIZE, HEAD_SIZE, LONGEST_ENTRY, MOST_LINES, Source

_SEPARATORS: dict[str, Separator] = {
    "lines": by_line,
    "blank": by_blank,
    "numbered": by_marker,
    "indent": by_indent,
    "wrapped": by_guess,
}
LIST_LAYOUTS = tuple(_SEPARATORS)


def reference_entries(source: Source, layout: str) -> Iterator[Entry]:
    """`layout` is `auto` or one of `LIST_LAYOUTS`. Headings and page numbers are left out."""
    lines = without_headings(filled_lines(source.lines()))
    if not (sample := next(batches(lines, _length, HEAD_SIZE), None)):
        return
    separator = detect(sample, source.name) if layout == "auto" else _SEPARATORS[layout]
    windows = chain([sample], batches(lines, _length, BLOCK_SIZE))
    if layout == "auto" and separator is by_line:
        tested = _until_lines_wrap(windows)
    else:
        starts = separator(sample)
        tested = ((window, starts) for window in windows)
    yield from _joined(tested, source)


def _length(line: Line) -> int:
    return len(line.text)


def _until_lines_wrap(windows: Iterator[list[Line]]) -> Iterator[tuple[list[Line], Starts]]:
    """A list may open with whole lines and wrap later, so a new kind of line gets a second look."""
    held = next(windows)
    whole, seen = by_line(held), set(map(shape, held[1:]))
    for window in windows:
        first = next((i for i, line in enumerate(window) if shape(line) not in seen), None)
        if first is not None:
            # It is judged without the earlier lines, which would outvote it. A line that opens
            # nothing belongs with the one above.
            after_blank, _, marked = shape(window[first])
            first += len(held) - (not after_blank and not marked)
            lines = held + window + next(windows, [])
            held, window = lines[:first], lines[first:]
            separator = visible_separator(window)
            if separator and separator is not by_line:
                yield held, whole
                starts = separator(window)
                yield from ((later, starts) for later in chain([window], windows))
                return
        yield held, whole
        held = window
    yield held, whole


def _joined(windows: Iterable[tuple[list[Line], Starts]], source: Source) -> Iterator[Entry]:
    compounds = Compounds(source)
    group: list[str] = []
    number = size = 0
    for window, starts in windows:
        compounds.notice(line.text for line in window)
        for line in window:
            if starts(line) or not group:
                if group:
                    yield Entry(join_lines(group, compounds), number, {})
                group, number, size = [line.text], line.number, len(line.text)
                continue
            group.append(line.text)
            size += len(line.text)
            if size > LONGEST_ENTRY or len(group) > MOST_LINES:
                raise InputError(
                    f"{source.name}, line {number}: this entry is over the limit of "
                    f"{LONGEST_ENTRY:,} characters or {MOST_LINES:,} lines; check --layout"
                )
    yield Entry(join_lines(group, compounds), number, {})
