"""The layouts that a user can name. Each says of every line whether it opens a reference."""

from collections.abc import Callable

from sgspen.citations.lists.counting import Marker, find_markers
from sgspen.files.lines import Line


def by_line(lines: list[Line]) -> list[bool]:
    return [True] * len(lines)


def by_blank(lines: list[Line]) -> list[bool]:
    return [line.gap > (0.3 if line.is_measured else 0) for line in lines]


def by_indent(lines: list[Line]) -> list[bool]:
    """A hanging indent, or an indented first line if the list opens with one."""
    margin = min(line.indent for line in lines) + 1
    is_hanging = lines[0].indent <= margin
    return [(line.indent <= margin) == is_hanging for line in lines]


def by_marker(lines: list[Line]) -> list[bool]:
    """A marker must be in the style of the list's first, and a number must come in its turn."""
    markers = find_markers([line.text for line in lines])
    style = next((marker.style for marker in markers.values()), None)
    starts = [False] * len(lines)
    next_in_turn = 0
    for position, marker in markers.items():
        if position >= next_in_turn and _opens(marker, style):
            starts[position], next_in_turn = True, marker.following or 0
    return starts


def _opens(marker: Marker, style: str | None) -> bool:
    is_bare_number = marker.style == "0"
    return marker.run > 2 or (marker.style == style and (marker.run > 1 or not is_bare_number))


SEPARATORS: dict[str, Callable[[list[Line]], list[bool]]] = {
    "lines": by_line,
    "blank": by_blank,
    "numbered": by_marker,
    "indent": by_indent,
}
