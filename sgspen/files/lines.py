"""A line of text, and where it stands on its page."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

_INVISIBLE = "\ufeff\u200b"


class Line(NamedTuple):
    """`indent` and `end` are in characters from the left margin, and `gap` in blank lines.

    `is_top` marks the first line of a page or column, whose `gap` says nothing. `is_measured` says
    that the distances are from a page's geometry, and not counts of characters.
    """

    number: int
    text: str
    gap: float
    indent: float
    end: float
    page: int = 1
    is_top: bool = False
    is_measured: bool = False


def is_blank(text: str) -> bool:
    return not text.strip().strip(_INVISIBLE).strip()


def filled(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The numbered lines that aren't blank."""
    return (line for line in lines if not is_blank(line[1]))


def placed(lines: Iterable[tuple[int, str]]) -> list[Line]:
    """The numbered lines that aren't blank, with their places. A form feed opens a page."""
    found = []
    gap, page, is_top = 0, 1, False
    for number, text in lines:
        if "\f" in text:
            page, is_top = page + text.count("\f"), True
            text = text.replace("\f", "")
        if is_blank(text):
            gap += 1
            continue
        spread = text.expandtabs(4).rstrip()
        indent = len(spread) - len(spread.lstrip())
        found.append(Line(number, text, gap, indent, len(spread), page, is_top))
        gap, is_top = 0, False
    return found
