"""The one definition of a segment: a longest run of tokens with one label and no cut inside.

A *cut* parts two neighbouring fields that have the same label, such as two authors.
"""

from typing import Any

import numpy as np

from sgspen.tokens.ragged import Flags, Indices

UNSCORED = -1
"""Stands for the label of a token that doesn't count, and of padding."""
OUTSIDE = "other"
"""The label for text that is in no field, if the rules have it."""


def continues(previous: Any, label: Any, cut: Any) -> Any:
    """Whether a token goes on with the segment before it. Takes numbers or arrays of them."""
    return (previous == label) & ~cut


def segment_edges(labels: Indices, offsets: Indices, cuts: Flags | None = None) -> Indices:
    """Where each segment starts, and where the last ends, for texts that are held flat.

    `cuts` marks the tokens that have a cut before them.

    >>> segment_edges(np.array([7, 7, 2, 2, 2]), np.array([0, 3, 5])).tolist()
    [0, 2, 3, 5]
    """
    opens = np.ones(len(labels) + 1, np.bool_)
    opens[1:-1] = ~continues(labels[:-1], labels[1:], np.False_ if cuts is None else cuts[1:])
    opens[offsets] = True
    return np.flatnonzero(opens)
