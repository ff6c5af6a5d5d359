"""Tells from a sample of a list what sets its references apart."""

import re
from functools import cache, partial
from itertools import pairwise

from sgspen.citations.lists import line_cues as cues
from sgspen.citations.lists.lines import Line
from sgspen.citations.lists.separators import (
    Separator,
    by_blank,
    by_guess,
    by_indent,
    by_line,
    by_marker,
    indent,
    or_whole_reference,
)
from sgspen.errors import InputError
from sgspen.tokens.markers import LIST_MARKER


def detect(lines: list[Line], name: str) -> Separator:
    """Wrapped lines with nothing between the references are an `InputError`."""
    if separator := visible_separator(lines):
        return separator
    breaks = _line_breaks(lines)
    if 5 * len(breaks) < len(lines) or all(_starts(by_marker, lines)):
        return by_line
    years = {year for line in lines for year in cues.years(line.text)}
    if _count(_starts(by_guess, lines)) == 1 and len(lines) <= 8 and len(years) <= 1:
        return by_guess
    raise InputError(
        f"{name}, line {breaks[0].number}: this seems to continue the line above, but no blank "
        "lines, numbers or indents set the references apart; pass --layout wrapped to split at "
        "authors' names, or --layout lines for one reference a line"
    )


def visible_separator(lines: list[Line]) -> Separator | None:
    """The first separator that explains the list, unless its lines are whole references."""
    starts = cache(partial(_starts, lines=lines))
    marked = starts(by_marker)
    all_marked = all(
        start or LIST_MARKER.match(line.text) for line, start in zip(lines, marked, strict=True)
    )
    if all_marked and not any(
        cues.dangles(line.text) for line, start in zip(lines, marked[1:], strict=False) if not start
    ):
        return by_line
    candidates: list[Separator] = [by_marker] if sum(marked) > 1 or marked[0] else []
    candidates += [by_indent, by_blank]
    # A lone reference is the last resort.
    for separator in sorted(candidates, key=lambda candidate: _count(starts(candidate)) == 1):
        count = _count(starts(separator))
        set_apart = count > 1 or marked[0] or _count(starts(by_indent)) == 1
        if not set_apart or count == len(lines):
            continue
        neighbours = zip(pairwise(lines), starts(separator)[1:], strict=True)
        if _are_whole_references([(a.text, b.text) for (a, b), start in neighbours if not start]):
            return by_line
        if _count(starts(by_guess)) <= 1.25 * count + (count > 1):
            return partial(or_whole_reference, separator)
    return None


def shape(line: Line) -> tuple[bool, bool, bool]:
    """The kind of line, as far as a separator can see. It costs little to find."""
    return line.after_blank, indent(line) > 1, bool(LIST_MARKER.match(line.text))


def _starts(separator: Separator, lines: list[Line]) -> list[bool]:
    return list(map(separator(lines), lines))


def _count(starts: list[bool]) -> int:
    """The first line opens a reference, whatever it looks like."""
    return 1 + sum(starts[1:])


def _are_whole_references(pairs: list[tuple[str, str]]) -> bool:
    """Whether these neighbours, which a separator would join, are separate references."""
    alone = sum(cues.stands_alone(a, b) for a, b in pairs)
    if 2 * alone > len(pairs):
        return True
    # Wrapping mostly breaks in mid-sentence, and leaves lines of one modest width.
    ended = sum(len(a) > cues.WIDEST_WRAPPED_LINE or cues.closes(a) for a, _ in pairs)
    if 4 * ended < 3 * len(pairs):
        return False
    dated = sum(cues.has_year(a) and cues.could_be_whole(b) for a, b in pairs)
    return 2 * max(alone, dated) >= len(pairs)


def _line_breaks(lines: list[Line]) -> list[Line]:
    """The lines that seem to continue a line which reached the margin."""
    width = sorted(len(line.text) for line in lines)[len(lines) * 3 // 4]
    cited = any(cues.has_year(line.text) or cues.opens_with_author(line.text) for line in lines)
    if width > cues.WIDEST_WRAPPED_LINE or not cited:
        return []
    return [
        line
        for previous, line in pairwise(lines)
        if len(previous.text) >= max(30, 0.7 * width) and _continues(previous.text, line.text)
    ]


def _continues(previous: str, line: str) -> bool:
    if not cues.has_year(previous) and cues.dangles(previous):
        return True
    if cues.opens_with_author(line) or cues.too_long(previous, line):
        return False
    if cues.has_year(previous):
        if cues.could_be_whole(line):
            return False
        return not cues.closes(previous) or bool(re.search(r"\d[-–]\d|\w: \w|Press", line))
    if cues.opens_with_author(previous):
        return True
    tail = line[0].islower() or (cues.has_year(line) and not cues.could_be_whole(line))
    return tail and not cues.closes(previous)
