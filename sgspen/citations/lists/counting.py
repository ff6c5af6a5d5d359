"""Follows the numbers that open lines. A wrapped line may open with `12.` too, but out of turn."""

import re
from typing import NamedTuple

from sgspen.tokens.markers import LIST_MARKER

_NUMBERED = re.compile(r"\s*([\[(]?) ?([A-Z]?)(\d{1,6}) ?([\])]\.?|\.\)?(?!\d)|(?=\s|$|[A-Z]))")
_COUNTER = re.compile(r"\w[^\])\.]*")
_MOST_LINES_BETWEEN = 80
_MOST_SKIPPED = 2


class Marker(NamedTuple):
    """`style` is the marker less its number or key, and `end` its end in the line.

    `before` and `after` count the numbers that lead up to it and that follow on from it, of which
    the nearest is on the line at `following`.
    """

    style: str
    end: int
    number: int | None = None
    before: int = 0
    after: int = 0
    following: int | None = None

    @property
    def run(self) -> int:
        return self.before + 1 + self.after


def find_markers(texts: list[str]) -> dict[int, Marker]:
    """What may be a marker, by the position of its line."""
    markers = {}
    for position, text in enumerate(texts):
        if found := _NUMBERED.match(text):
            style = f"{found[1]}{found[2]}0{found[4]}"
            markers[position] = Marker(style, found.end(), int(found[3]))
        elif found := LIST_MARKER.match(text):
            markers[position] = Marker(_COUNTER.sub("a", found[0].strip()), found.end())
    numbered = [item for item in markers.items() if item[1].number is not None]
    before, after = _runs(numbered, step=1), _runs(numbered[::-1], step=-1)
    for position, marker in numbered:
        count, following = after[position]
        markers[position] = marker._replace(
            before=before[position][0], after=count, following=following
        )
    return markers


def numbered_runs(markers: dict[int, Marker]) -> list[list[int]]:
    """The positions of each run of numbers, longest first. No line is in two."""
    runs, taken = [], set()
    for start in sorted(markers, key=lambda position: -markers[position].after):
        run: list[int] = []
        position: int | None = start
        while position is not None and position not in taken:
            run.append(position)
            taken.add(position)
            position = markers[position].following
        if len(run) > 1:
            runs.append(run)
    return runs


def _runs(numbered: list[tuple[int, Marker]], step: int) -> dict[int, tuple[int, int | None]]:
    """For each line, the longest run of numbers that reaches it, and that run's last line."""
    runs: dict[int, tuple[int, int | None]] = {}
    latest: dict[tuple[str, int], int] = {}
    for position, marker in numbered:
        number = marker.number or 0
        runs[position] = 0, None
        for skipped in range(_MOST_SKIPPED + 1):
            other = latest.get((marker.style, number - step * (1 + skipped)))
            if other is None or abs(position - other) > _MOST_LINES_BETWEEN:
                continue
            if runs[other][0] + 1 - skipped > runs[position][0]:
                runs[position] = runs[other][0] + 1 - skipped, other
        latest[marker.style, number] = position
    return runs
