"""Finds the references in a list: one a line, or wrapped and set apart in some way."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from sgspen.errors import InputError
from sgspen.text import line_cues as cues
from sgspen.text.entry import Entry
from sgspen.text.joining import compounds_in, join_lines
from sgspen.text.markers import LIST_MARKER

LIST_LAYOUTS = ("lines", "blank", "numbered", "indent", "wrapped")

_MARKER = re.compile(LIST_MARKER)
_BARE_NUMBER = re.compile(r"\s*\d{1,3}(?=\s+[^\W\d_])")
_INVISIBLE = "\ufeff\u200b"
_WIDEST_WRAPPED_LINE = 135


class Line(NamedTuple):
    number: int
    text: str
    after_blank: bool


Groups = list[list[Line]]


def numbered_lines(text: str) -> list[Line]:
    """The lines that aren't blank."""
    lines: list[Line] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip().strip(_INVISIBLE).strip():
            lines.append(Line(number, line, not lines or lines[-1].number < number - 1))
    return lines


def reference_entries(text: str, name: str, layout: str) -> list[Entry]:
    """`layout` is `auto` or one of `LIST_LAYOUTS`. Headings and page numbers are left out."""
    lines = _without_headings(numbered_lines(text))
    if not lines:
        return []
    groups = _detect(lines, name) if layout == "auto" else _GROUPERS[layout](lines)
    compounds = compounds_in(text) if len(groups) < len(lines) else frozenset()
    return [
        Entry(join_lines([line.text for line in group], compounds), group[0].number, {})
        for group in groups
    ]


def _without_headings(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    after_heading = False
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        text = line.text.strip()
        # "Bibliography." may be the last word of a wrapped title.
        heading = cues.is_heading(text) and (
            not kept
            or line.after_blank
            or (cues.closes(kept[-1].text) and text[-1] != "." and not text[0].islower())
        )
        page_number = (
            len(text) <= 3
            and text.isdigit()
            and line.after_blank
            and bool(kept)
            and (following is None or following.after_blank)
        )
        if heading or page_number or cues.is_page_furniture(text):
            after_heading = after_heading or heading
            continue
        kept.append(line._replace(after_blank=True) if after_heading else line)
        after_heading = False
    return kept


def _group(lines: list[Line], starts: list[bool]) -> Groups:
    groups: Groups = []
    for line, start in zip(lines, starts, strict=True):
        if start or not groups:
            groups.append([])
        groups[-1].append(line)
    return groups


def _by_line(lines: list[Line]) -> Groups:
    return [[line] for line in lines]


def _by_blank(lines: list[Line]) -> Groups:
    return _group(lines, [line.after_blank for line in lines])


def _by_indent(lines: list[Line]) -> Groups:
    """A hanging indent, or an indented first line if the list opens with one."""
    texts = [line.text.lstrip("\f").expandtabs(4) for line in lines]
    indents = [len(text) - len(text.lstrip()) for text in texts]
    margin = min(indents)
    hanging = indents[0] <= margin + 1
    return _group(lines, [(indent <= margin + 1) == hanging for indent in indents])


def _by_marker(lines: list[Line]) -> Groups:
    return _group(lines, _marker_starts(lines))


def _marker_starts(lines: list[Line]) -> list[bool]:
    """A wrapped line may open with `12.` or `(3)` too, so a marker must fit its list."""
    # Numbers with no punctuation count only when the list opens with one.
    bare = bool(re.match(r"\s*1\s", lines[0].text))
    matches = [
        _MARKER.match(line.text) or (_BARE_NUMBER.match(line.text) if bare else None)
        for line in lines
    ]
    styles = [re.sub(r"\w[^\])\.]*", "0", match[0].strip()) if match else "" for match in matches]
    first_style = next(filter(None, styles), "")
    common_style = Counter(filter(None, styles)).most_common(1)
    starts, expected = [], None
    for i, (line, match, style) in enumerate(zip(lines, matches, styles, strict=True)):
        start = False
        if match:
            digits = match[0].strip().strip("[]().: ")
            number = int(digits) if digits.isdecimal() else None
            rest = line.text[match.end() :].strip()
            fits = style in (first_style, common_style[0][0])
            after_end = i == 0 or line.after_blank or not cues.dangles(lines[i - 1].text)
            if number is None:
                start = fits and not rest[:1].isdigit() and (after_end or style[0] not in "-–")
            elif style[0] == "[":
                start = fits
            else:
                in_turn = number == expected or (expected is None and (i == 0 or number == 1))
                after_gap = expected is not None and expected < number <= expected + 3
                start = fits and (
                    (in_turn and (after_end or len(rest) > 20))
                    or (after_gap and after_end and len(rest) > 20)
                )
            start = start or (after_end and cues.opens_with_author(rest))
            if start and number is not None:
                expected = number + 1
        starts.append(start)
    return starts


def _by_guess(lines: list[Line]) -> Groups:
    """A reference starts at an author's name, once the one before has a year and an end."""
    starts, dated = [], False
    for i, line in enumerate(lines):
        start = dated and cues.closes(lines[i - 1].text) and cues.opens_with_author(line.text)
        dated = (dated and not start) or cues.has_year(line.text)
        starts.append(start)
    return _group(lines, starts)


_GROUPERS: dict[str, Callable[[list[Line]], Groups]] = {
    "lines": _by_line,
    "blank": _by_blank,
    "numbered": _by_marker,
    "indent": _by_indent,
    "wrapped": _by_guess,
}


def _detect(lines: list[Line], name: str) -> Groups:
    """Take the first separator that explains the list, unless its lines are whole references."""
    starts = _marker_starts(lines)
    if all(_MARKER.match(line.text) for line in lines) and not any(
        cues.dangles(line.text) for line, start in zip(lines, starts[1:], strict=False) if not start
    ):
        return _by_line(lines)
    guessed = _by_guess(lines)
    candidates = [_group(lines, starts)] if sum(starts) > 1 or starts[0] else []
    candidates += [_by_indent(lines), _by_blank(lines)]
    candidates.sort(key=lambda groups: len(groups) == 1)  # a lone reference is the last resort
    for groups in candidates:
        set_apart = len(groups) > 1 or starts[0] or len(_by_indent(lines)) == 1
        if not set_apart or len(groups) == len(lines):
            continue
        if _are_whole_references([pair for group in groups for pair in pairwise(group)]):
            return _by_line(lines)
        if len(guessed) <= 1.25 * len(groups) + (len(groups) > 1):
            return [part for group in groups for part in _split_whole_references(group)]

    breaks = _line_breaks(lines)
    if all(starts) or 5 * len(breaks) < len(lines):
        return _by_line(lines)
    years = {year for line in lines for year in cues.years(line.text)}
    if len(guessed) == 1 and len(lines) <= 8 and len(years) <= 1:
        return guessed
    raise InputError(
        f"{name}, line {breaks[0].number}: this seems to continue the line above, but no blank "
        "lines, numbers or indents set the references apart; pass --layout wrapped to split at "
        "authors' names, or --layout lines for one reference a line"
    )


def _are_whole_references(pairs: list[tuple[Line, Line]]) -> bool:
    """Whether these neighbours, which a separator would join, are separate references."""
    # Wrapping mostly breaks in mid-sentence, and leaves lines of one modest width.
    ended = sum(cues.closes(a.text) or len(a.text) > _WIDEST_WRAPPED_LINE for a, _ in pairs)
    alone = sum(_stands_alone(a.text, b.text) for a, b in pairs)
    dated = sum(cues.has_year(a.text) and cues.could_be_whole(b.text) for a, b in pairs)
    mostly_ended = 4 * ended >= 3 * len(pairs)
    return 2 * alone > len(pairs) or (mostly_ended and 2 * max(alone, dated) >= len(pairs))


def _stands_alone(previous: str, line: str) -> bool:
    if cues.dangles(previous):
        return False
    if len(previous) > _WIDEST_WRAPPED_LINE:
        return cues.could_be_whole(line) or cues.opens_with_author(line)
    if cues.opens_with_author(line):
        return cues.has_year(previous) and cues.has_year(line)
    return cues.has_year(previous) and cues.could_be_whole(line) and _too_long(previous, line)


def _too_long(previous: str, line: str) -> bool:
    """Wrapping never leaves a line much shorter than the next."""
    return len(line) > max(1.3 * len(previous), 80) or len(line) > _WIDEST_WRAPPED_LINE


def _split_whole_references(group: list[Line]) -> Groups:
    """Frees a reference that lacks the marker, indent or blank line of its neighbours."""
    starts, dated = [True], cues.has_year(group[0].text)
    for previous, line in pairwise(group):
        whole = _stands_alone(previous.text, line.text) and cues.could_be_whole(line.text)
        too_long = len(line.text) > 2 * max(_WIDEST_WRAPPED_LINE, len(previous.text))
        indented = line.text[0].isspace() and not group[0].text[0].isspace()
        start = dated and cues.closes(previous.text) and not indented and (whole or too_long)
        dated = (dated and not start) or cues.has_year(line.text)
        starts.append(start)
    return _group(group, starts)


def _line_breaks(lines: list[Line]) -> list[Line]:
    """The lines that seem to continue a line which reached the margin."""
    width = sorted(len(line.text) for line in lines)[len(lines) * 3 // 4]
    cited = any(cues.has_year(line.text) or cues.opens_with_author(line.text) for line in lines)
    if width > _WIDEST_WRAPPED_LINE or not cited:
        return []
    return [
        line
        for previous, line in pairwise(lines)
        if len(previous.text) >= max(30, 0.7 * width) and _continues(previous.text, line.text)
    ]


def _continues(previous: str, line: str) -> bool:
    if not cues.has_year(previous) and cues.dangles(previous):
        return True
    if cues.opens_with_author(line) or _too_long(previous, line):
        return False
    if cues.has_year(previous):
        if cues.could_be_whole(line):
            return False
        return not cues.closes(previous) or bool(re.search(r"\d[-–]\d|\w: \w|Press", line))
    if cues.opens_with_author(previous):
        return True
    tail = line[0].islower() or (cues.has_year(line) and not cues.could_be_whole(line))
    return tail and not cues.closes(previous)
