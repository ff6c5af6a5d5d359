"""Learns a document's habits from a first guess at its lines' roles.

If the indented lines nearby seem to continue a reference, another indented line probably does too.
"""

import numpy as np
from numpy.typing import NDArray

from sgspen.citations.lists.cues import Cues, Floats, around, columns, shifted

OPENS, CONTINUES, ASIDE, TEXT = ROLES = range(4)
"""A line opens a reference, continues one, interrupts a list as a running head does, or is other
text."""

_NEAR, _FAR = 6, 40
_LAYOUT_LOOKS = 3
"""The indent, the gap and the marker, which may change in mid-list."""


def habits(cues: Cues, guess: Floats) -> Floats:
    """`guess` is `[lines, roles]`, in probabilities."""
    opens, in_list = guess[:, OPENS], guess[:, OPENS] + guess[:, CONTINUES]
    found = [guess, np.log(guess + 1e-3) / 4, cues.spacing, cues.wording]
    for column, look in enumerate(cues.looks.T):
        for reach in (_NEAR, _FAR) if column < _LAYOUT_LOOKS else (_FAR,):
            found += _record_of_a_look(look, opens, in_list, reach)
    for reach in (3, 10, _FAR):
        for values in (in_list, opens):
            nearby = around(values, reach, beyond=None)
            found += [nearby[:, :reach].mean(1), nearby[:, reach + 1 :].mean(1)]
    found.append(around(cues.is_heading, 10)[:, :10].any(1))
    for is_there in (cues.is_dated, np.ones(len(opens))):
        found.append(np.tanh(_so_far_in_entry(is_there, opens) / 3))
        found.append(np.tanh(_so_far_in_entry(is_there[::-1], shifted(opens[::-1], 1))[::-1] / 3))
    return columns(found + _alphabetic_order(cues.alphabetic_rank, opens))


def _record_of_a_look(look: NDArray, opens: Floats, in_list: Floats, reach: int) -> list[NDArray]:
    """How often the lines nearby open a reference when they have this line's look, and when not."""
    is_alike = around(look, reach, beyond=-1) == look[:, None]
    is_unlike = ~is_alike
    is_alike[:, reach] = False
    opening, listed = around(opens, reach), around(in_list, reach)
    record = []
    for chosen in (is_alike, is_unlike):
        count = (listed * chosen).sum(1)
        record += [(2 * (opening * chosen).sum(1) - count) / (count + 1), count / (count + 4)]
    return record


def _so_far_in_entry(values: NDArray, starts: Floats) -> NDArray:
    """The expected sum of `values` over the lines above, back to the last start."""
    sums, total = [], 0.0
    for value, start in zip(values.tolist(), starts.tolist(), strict=True):
        sums.append(total)
        total = total * (1 - start) + value
    return np.array(sums)


def _alphabetic_order(ranks: NDArray, opens: Floats) -> list[NDArray]:
    """How far a line's first word is out of order among the openings, and theirs as a rule."""
    reach = 12
    nearby, weights = around(ranks, reach), around(opens, reach).copy()
    weights[:, reach] = 0
    is_misplaced = np.sign(nearby - ranks[:, None]) * np.arange(-reach, reach + 1) < 0
    disorder = (weights * is_misplaced).sum(1) / (weights.sum(1) + 0.5)
    usual = around(disorder * opens, _FAR).sum(1) / (around(opens, _FAR).sum(1) + 0.5)
    return [2 * disorder, 2 * usual]
