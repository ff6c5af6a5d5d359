"""Positions in flat arrays, where row `i` owns `offsets[i]:offsets[i + 1]`."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]


def grid(offsets: Indices, rows: Indices) -> tuple[Indices, NDArray[np.bool_]]:
    """Flat positions as `[rows, longest]`, and the mask that is false on padding."""
    first = offsets[rows]
    lengths = offsets[rows + 1] - first
    steps = np.arange(lengths.max())
    mask = steps < lengths[:, None]
    return (first[:, None] + steps) * mask, mask


def ranges(firsts: Indices, lengths: Indices) -> Indices:
    """Each `range(first, first + length)`, end to end."""
    return np.arange(lengths.sum()) + (firsts + lengths - lengths.cumsum()).repeat(lengths)


def like_sized(sizes: Indices, cells: int = 8192) -> Iterator[Indices]:
    """Groups of rows that fill about so many `cells` when padded. Each size is above 0."""
    waiting = np.argsort(-sizes, kind="stable")
    while len(waiting):
        rows, waiting = np.split(waiting, [max(1, cells // sizes[waiting[0]])])
        yield rows
