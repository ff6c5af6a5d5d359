"""The ways in which a list sets its references apart.

Each takes a sample from the list and returns a test. That is then asked about every line in turn,
and says whether the line starts a reference.
"""

import re
from collections import Counter
from collections.abc import Callable

from sgspen.citations.lists import line_cues as cues
from sgspen.citations.lists.lines import Line
from sgspen.tokens.markers import LIST_MARKER

_BARE_NUMBER = re.compile(r"\s*\d{1,3}(?=\s+[^\W\d_])")
_LARGE_NUMBER = re.compile(r"\s*[\[(]?(\d{4,9})(?:[\])]\.?|\.\)?|(?=\s))")
_COUNTER = re.compile(r"\w[^\])\.]*")

Starts = Callable[[Line], bool]
Separator = Callable[[list[Line]], Starts]


def by_line(sample: list[Line]) -> Starts:
    return lambda line: True


def by_blank(sample: list[Line]) -> Starts:
    return lambda line: line.after_blank


def by_indent(sample: list[Line]) -> Starts:
    """A hanging indent, or an indented first line if the list opens with one."""
    margin = min(map(indent, sample))
    hanging = indent(sample[0]) <= margin + 1
    return lambda line: (indent(line) <= margin + 1) == hanging


def indent(line: Line) -> int:
    if not line.text[0].isspace():
        return 0
    text = line.text.lstrip("\f").expandtabs(4)
    return len(text) - len(text.lstrip())


def by_marker(sample: list[Line]) -> Starts:
    """A wrapped line may open with `12.` or `(3)` too, so a marker must fit its list."""
    # Numbers with no punctuation count only when the list opens with one.
    bare = bool(re.match(r"\s*1\s", sample[0].text))

    def marker(line: Line) -> re.Match[str] | None:
        return LIST_MARKER.match(line.text) or (_BARE_NUMBER.match(line.text) if bare else None)

    styles = [_style(match) for match in map(marker, sample) if match]
    usual = {styles[0], Counter(styles).most_common(1)[0][0]} if styles else set()
    previous = ""
    expected: int | None = None

    def starts(line: Line) -> bool:
        nonlocal previous, expected
        before, previous = previous, line.text
        if not (match := marker(line) or _next_large_number(line.text, expected)):
            return False
        style, digits = _style(match), match[0].strip().strip("[]().: ")
        if not usual:
            usual.add(style)
        number = int(digits) if digits.isdecimal() else None
        rest = line.text[match.end() :].strip()
        fits = style in usual
        after_end = not before or line.after_blank or not cues.dangles(before)
        if number is None:
            start = fits and not rest[:1].isdigit() and (after_end or style[0] not in "-–")
        elif style[0] == "[":
            start = fits
        else:
            in_turn = number == expected or (expected is None and (not before or number == 1))
            after_gap = expected is not None and expected < number <= expected + 3
            start = fits and (
                (in_turn and (after_end or len(rest) > 20))
                or (after_gap and after_end and len(rest) > 20)
            )
        start = start or (after_end and cues.opens_with_author(rest))
        if start and number is not None:
            expected = number + 1
        return start

    return starts


def _style(marker: re.Match[str]) -> str:
    return _COUNTER.sub("0", marker[0].strip())


def _next_large_number(text: str, expected: int | None) -> re.Match[str] | None:
    """`1500.` and `[100000]` are markers only in a list that has counted so far."""
    match = _LARGE_NUMBER.match(text)
    return match if match and int(match[1]) == expected else None


def by_guess(sample: list[Line]) -> Starts:
    """A reference starts at an author's name, once the one before has a year and an end."""
    previous, dated = "", False

    def starts(line: Line) -> bool:
        nonlocal previous, dated
        start = dated and cues.closes(previous) and cues.opens_with_author(line.text)
        previous, dated = line.text, (dated and not start) or cues.has_year(line.text)
        return start

    return starts


def or_whole_reference(separator: Separator, sample: list[Line]) -> Starts:
    """Also frees a reference that lacks the marker, indent or blank line of its neighbours."""
    set_apart = separator(sample)
    first, previous, dated = "", "", False

    def starts(line: Line) -> bool:
        nonlocal first, previous, dated
        text = line.text
        if start := set_apart(line) or not first:
            first = text
        elif dated and (first[0].isspace() or not text[0].isspace()) and cues.closes(previous):
            start = (cues.stands_alone(previous, text) and cues.could_be_whole(text)) or (
                len(text) > 2 * max(cues.WIDEST_WRAPPED_LINE, len(previous))
            )
        previous, dated = text, (dated and not start) or cues.has_year(text)
        return start

    return starts
