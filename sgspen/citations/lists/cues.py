"""Describes lines to the finder's network: their tokens, and their places among their neighbours.

Places are relative, since one document's indent or line width says nothing of another's.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sgspen.citations.lists.counting import Marker, find_markers
from sgspen.citations.lists.patterns import dangles, has_year, is_heading
from sgspen.files.lines import Line
from sgspen.tokens.splitting import fold

FIRST_TOKENS, LAST_TOKENS = 26, 6
"""How many of a line's tokens the network sees."""
SHAPES = (
    *("", "Aa", "Aaaaaa", "A", "AA", "AAAA", "aA", "a", "aa", "aaaa", "caseless"),
    *("9", "99", "9999", "year", "9a", "symbol", *".,;:()[]\"'-/&?@=_*%+<"),
)
TOKEN = re.compile(r"[^\W_]+|\S")

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

_SHAPE_NUMBERS = {shape: number for number, shape in enumerate(SHAPES)}
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d[a-z]?")
_DIGITS = re.compile(r"\d+")
_SEEN_CHARACTERS = 250
_NEARBY = 15


class Cues(NamedTuple):
    """A row for each line. Lines that look alike in one way share a number in a `looks` column."""

    shapes: Integers
    words: Integers
    wording: Floats
    """What a line's text and length say."""
    spacing: Floats
    """What indents and gaps say. It means something only beside the other lines' habits."""
    looks: Integers
    is_dated: NDArray[np.bool_]
    is_heading: NDArray[np.bool_]
    alphabetic_rank: Integers
    markers: dict[int, Marker]


def describe(lines: Sequence[Line], vocabulary: dict[str, int]) -> Cues:
    texts = [_abridged(line.text) for line in lines]
    markers = find_markers(texts)
    bodies = [_body(text, markers.get(position)) for position, text in enumerate(texts)]
    shapes, words = _tokens(bodies, vocabulary)
    dated = np.array([has_year(line.text) for line in lines])
    headings = np.array([is_heading(text) for text in texts])
    widths, would_have_fitted = _widths(lines, texts)
    spacing, indents, gaps = _spacing(lines)
    wording = [*_content(lines, texts), dated, headings, *widths, *_numbering(markers, len(lines))]
    last_shapes = shifted(shapes[:, -2:], 1)
    looks = [
        indents,
        gaps,
        _numbered([markers[at].style if at in markers else "" for at in range(len(lines))]),
        _numbered([tuple(row) for row in shapes[:, :1].tolist()]),
        _numbered([tuple(row) for row in _coarse(shapes[:, :3]).tolist()]),
        _numbered([tuple(row) for row in _coarse(shapes[:, :5]).tolist()]),
        last_shapes[:, 1],
        last_shapes[:, 0] * len(SHAPES) + last_shapes[:, 1],
        would_have_fitted,
    ]
    rank = np.unique([_sorting_key(body) for body in bodies], return_inverse=True)[1]
    return Cues(
        shapes,
        words,
        columns(wording),
        columns(spacing),
        np.stack(looks, 1),
        dated,
        headings,
        rank,
        markers,
    )


def columns(values: Sequence[NDArray]) -> Floats:
    return np.column_stack(values).astype(np.float32)


def shifted(values: NDArray, distance: int) -> NDArray:
    """Each line gets the value from `distance` lines above it, or zero."""
    moved = np.roll(values, distance, axis=0)
    moved[slice(distance) if distance >= 0 else slice(distance, None)] = 0
    return moved


def around(values: NDArray, reach: int, beyond: float | None = 0) -> NDArray:
    """`[lines, 2 * reach + 1]`. Past the ends stands `beyond`, or for None a mirror image."""
    if beyond is None:
        padded = np.pad(values, reach, mode="reflect")
    else:
        padded = np.pad(values, reach, constant_values=beyond)
    return sliding_window_view(padded, 2 * reach + 1)


def _abridged(text: str) -> str:
    if len(text) > 2 * _SEEN_CHARACTERS:
        text = " ".join(text.split())
        text = f"{text[:_SEEN_CHARACTERS]} {text[-_SEEN_CHARACTERS:]}"
    return " ".join(fold(text).split())


def _body(text: str, marker: Marker | None) -> str:
    """A number that is in no run is more likely a year or a page."""
    if marker and (marker.number is None or marker.run > 1 or marker.style.startswith("[")):
        return text[marker.end :].lstrip()
    return text


def _tokens(texts: list[str], vocabulary: dict[str, int]) -> tuple[Integers, Integers]:
    numbers = {"": 0}
    rows = []
    for text in texts:
        tokens = TOKEN.findall(text)
        first, last = tokens[:FIRST_TOKENS], tokens[-LAST_TOKENS:]
        padding = [""] * (FIRST_TOKENS + LAST_TOKENS - len(first) - len(last))
        rows.append([numbers.setdefault(token, len(numbers)) for token in first + padding + last])
    shapes = np.array([_SHAPE_NUMBERS[_shape(token)] for token in numbers])
    words = np.array([vocabulary.get(token.lower(), 0) for token in numbers])
    grid = np.array(rows)
    return shapes[grid], words[grid]


def _shape(token: str) -> str:
    if not token.isalnum():
        return token if token in _SHAPE_NUMBERS else "symbol"
    if _YEAR.fullmatch(token):
        return "year"
    if token.isdigit():
        return ("9", "99", "99", "9999")[min(len(token), 4) - 1]
    if not token.isalpha():
        return "9a"
    if token.isupper():
        return ("A", "AA", "AA", "AAAA")[min(len(token), 4) - 1]
    if token.islower():
        return ("a", "aa", "aa", "aaaa")[min(len(token), 4) - 1]
    if token[0].isupper():
        return "Aa" if len(token) < 6 else "Aaaaaa"
    return "aA" if token[0].islower() else "caseless"


def _coarse(shapes: Integers) -> Integers:
    """Two names look alike whatever their lengths, and so do their initials."""
    shapes = np.where(shapes == _SHAPE_NUMBERS["Aaaaaa"], _SHAPE_NUMBERS["Aa"], shapes)
    return np.where(shapes == _SHAPE_NUMBERS["AA"], _SHAPE_NUMBERS["A"], shapes)


def _numbered(values: Sequence[Hashable]) -> Integers:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values])


def _sorting_key(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text[:12]).lower()
    return "".join(filter(str.isalpha, letters))[:4]


def _content(lines: Sequence[Line], texts: list[str]) -> list[NDArray]:
    wordings = [_DIGITS.sub("0", text) for text in texts]
    repeats = Counter(wordings)
    return [
        np.array([dangles(text) for text in texts]),
        np.array([len(wording) > 15 and repeats[wording] > 1 for wording in wordings]),
        np.array([np.sign(text.count("(") - text.count(")")) for text in texts]),
        np.array([text.count('"') % 2 for text in texts]),
        np.array([line.is_measured for line in lines]),
        np.ones(len(lines)),  # tells a neighbour from the zeros past the ends
    ]


def _widths(lines: Sequence[Line], texts: list[str]) -> tuple[list[NDArray], Integers]:
    """Wrapping breaks a line only where the next word doesn't fit."""
    ends = np.array([max(line.end, 1) for line in lines])
    nearby = around(ends, _NEARBY, beyond=None)
    margins = np.sort(nearby, axis=1)[:, -4]
    first_words = np.array([len(text.partition(" ")[0]) for text in texts])
    room_above = shifted(margins - ends, 1) - first_words - 1
    fitted = np.digitize(room_above / margins, [0.02, 0.12])
    cues = [
        np.log(np.minimum(ends, 2000) / 80),
        np.log(np.minimum(margins, 2000) / 80),
        np.minimum(ends / margins, 2),
        np.clip(room_above / 10, -1, 2),
        np.clip(room_above / margins, -1, 1),
        (abs(nearby / margins[:, None] - 1) < 0.1).mean(1),
        (nearby > 160).mean(1),
    ]
    return cues, fitted


def _spacing(lines: Sequence[Line]) -> tuple[list[NDArray], Integers, Integers]:
    indents = np.array([line.indent for line in lines], float)
    gaps = np.array([line.gap for line in lines], float)
    is_top = np.array([line.is_top for line in lines])
    is_top[0] = True
    # In double-spaced text, only a still wider gap means anything.
    usual_gaps = np.sort(around(np.where(is_top, 9, gaps), 6, beyond=None), axis=1)[:, 1]
    extra_gaps = np.where(is_top, 0, gaps - usual_gaps)
    is_apart = extra_gaps > 0.12
    depths = indents - around(indents, 4, beyond=None).min(1)
    steps = np.diff(indents, prepend=indents[0])
    cues = [
        is_top,
        is_apart,
        np.clip(extra_gaps, 0, 3) / 2,
        ~is_top & (gaps >= 1),
        np.clip(steps / 2, -1, 1),
        np.clip(steps / 20, -1, 1),
        np.minimum(depths / 2, 1),
        np.minimum(depths / 20, 1),
    ]
    return cues, np.digitize(depths, [1.1, 12]), np.where(is_top, 2, is_apart)


def _numbering(markers: dict[int, Marker], count: int) -> list[NDArray]:
    own = np.zeros((count, 8))
    within = np.zeros(count)
    for position, marker in markers.items():
        own[position] = (
            marker.number is None,
            marker.number is not None,
            marker.number == 1,
            marker.style.startswith("["),
            marker.style.endswith("0"),
            marker.before > 0,
            marker.after > 0,
            np.log(min(marker.run, 20)) / 3,
        )
        if marker.following is not None:
            between = within[position + 1 : marker.following]
            np.maximum(between, own[position, -1], out=between)
    return [own, within]
