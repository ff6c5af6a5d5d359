"""Texts laid end to end in the rows of a few batches, so that little of a batch is padding."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sgspen.tokens.splitting import Indices

_CELLS = 16384
_USUAL_WIDTH, _FEWEST_ROWS = 128, 16


class Packed(NamedTuple):
    texts: Indices
    firsts: Indices
    """The cell that each text starts at, counted row by row. An empty cell follows each text."""
    rows: int
    width: int


def round_up(size: int, least: int = 1) -> int:
    """To a multiple of `least` with few set bits, since each new shape compiles CPU kernels."""
    unit = max(least, 1 << size.bit_length() >> 4)
    return -(-size // unit) * unit


def pack(texts: Indices, lengths: Indices) -> Iterator[Packed]:
    """Fill each row with the longest texts that still fit. `texts` indexes `lengths`."""
    texts = texts[np.argsort(lengths[texts], kind="stable")]
    waiting, sizes = texts.tolist(), (lengths[texts] + 1).tolist()
    while waiting:
        width = round_up(max(sizes[-1], min(sum(sizes[-_USUAL_WIDTH:]), _USUAL_WIDTH)), 16)
        placed, firsts, rows = [], [], 0
        while waiting and rows < max(_FEWEST_ROWS, _CELLS // width):
            rows += 1
            room = width
            while fitting := bisect_right(sizes, room):
                placed.append(waiting.pop(fitting - 1))
                firsts.append(rows * width - room)
                room -= sizes.pop(fitting - 1)
        yield Packed(np.array(placed), np.array(firsts), round_up(rows), width)
