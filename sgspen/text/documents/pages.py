"""Sets a page's words in lines, puts the lines in reading order, and measures their places."""

from collections import Counter
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from sgspen.files.lines import Line

_GUTTER = 1.0
"""The narrowest space between columns, in heights of the type."""


class Word(NamedTuple):
    """In points from the page's bottom left. `level` is halfway up the first letter."""

    text: str
    left: float
    right: float
    level: float
    last_level: float
    height: float


Row = list[Word]


def page_lines(words: list[Word], page: int) -> list[Line]:
    rows = _without_line_numbers(_rows(words))
    if not rows:
        return []
    rows = _in_reading_order(rows)
    widths = ((word.right - word.left) / len(word.text) for row in rows for word in row)
    character = max(median(widths), 1.0)
    lines: list[Line] = []
    for column in _columns(rows):
        margin = _margin(column)
        drops = [_level(above) - _level(row) for above, row in pairwise(column)]
        for row, drop in zip(column, [None, *drops], strict=True):
            height = max(median(word.height for word in row), 1.0)
            line = Line(
                number=len(lines) + 1,
                text=" ".join(word.text for word in row),
                gap=0 if drop is None else max(drop / height - 1, 0),
                indent=max(row[0].left - margin, 0) / character,
                end=(row[-1].right - margin) / character,
                page=page,
                is_top=drop is None,
                is_measured=True,
            )
            lines.append(line)
    return lines


def _level(row: Row) -> float:
    return median(word.level for word in row)


def _rows(words: list[Word]) -> list[Row]:
    rows: list[Row] = []
    for word in words:
        if rows and _follows(rows[-1][-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows


def _follows(before: Word, word: Word) -> bool:
    """Superscripts and accents stand a little off the line, and may overlap their neighbours."""
    height = max(before.height, word.height)
    is_level = abs(word.level - before.last_level) < 0.6 * height
    return is_level and word.left > before.left - 8 * height


def _without_line_numbers(rows: list[Row]) -> list[Row]:
    """A manuscript numbers every line in its margin, whether it is full or not."""
    for end in (0, -1):
        numbers = [int(row[end].text) for row in rows if _is_number(row[end].text)]
        in_turn = sum(after == before + 1 for before, after in pairwise(numbers))
        bare = sum(len(row) == 1 and _is_number(row[0].text) for row in rows)
        if in_turn >= 10 and bare >= in_turn:  # drawn on their own
            return [row for row in rows if len(row) > 1 or not _is_number(row[0].text)]
        if in_turn >= max(3, 0.7 * len(rows)):
            rest = slice(1, None) if end == 0 else slice(-1)
            trimmed = (row[rest] if _is_number(row[end].text) else row for row in rows)
            return [row for row in trimmed if row]
    return rows


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 6


def _in_reading_order(rows: list[Row]) -> list[Row]:
    """Some programs draw two columns line by line, straight across the page."""
    gutter = _gutter(rows)
    if gutter is None:
        return rows
    parts = [part for row in rows for part in _cut(row, gutter)]
    sides = [_side(part, gutter) for part in parts]
    returns = sum(pair == ("right", "left") for pair in pairwise(sides))
    if returns < max(4, sides.count("right") / 3):
        return rows
    ordered: list[Row] = []
    from_the_top = sorted(parts, key=lambda part: -_level(part))
    for _, band in groupby(from_the_top, lambda part: _side(part, gutter) == "both"):
        ordered += sorted(band, key=lambda part: _side(part, gutter))
    return ordered


def _gutter(rows: list[Row]) -> float | None:
    """Just left of where many lines start, near the middle of the page and after a wide space."""
    left, right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
    starts = [row[0] for row in rows]
    starts += [b for row in rows for a, b in pairwise(row) if b.left - a.right > _GUTTER * b.height]
    third = (right - left) / 3
    places = Counter(round(w.left) for w in starts if left + third < w.left < right - third)
    usual = [place for place, count in places.items() if count >= 2]
    return min(usual) - 2 if usual and places.total() >= 5 else None


def _cut(row: Row, gutter: float) -> list[Row]:
    for at, (before, word) in enumerate(pairwise(row), 1):
        if before.right < gutter < word.left and word.left - before.right > _GUTTER * word.height:
            return [row[:at], row[at:]]
    return [row]


def _side(row: Row, gutter: float) -> str:
    if row[-1].right < gutter:
        return "left"
    return "right" if row[0].left > gutter else "both"


def _columns(rows: list[Row]) -> list[list[Row]]:
    """A column ends where the next line stands higher up."""
    columns = [[rows[0]]]
    for above, row in pairwise(rows):
        if _level(row) > _level(above) + 2 * row[0].height:
            columns.append([])
        columns[-1].append(row)
    return columns


def _margin(column: list[Row]) -> float:
    """A running head or a page number may stand further left than any line of the text."""
    lefts = sorted(row[0].left for row in column)
    shared = (left for left, other in pairwise(lefts) if other - left < 1.5)
    margin = next(shared, lefts[0])
    height = column[0][0].height
    return min(left for left in lefts if left > margin - 4 * height or left == margin)
