"""The one definition of a segment: a longest run of tokens with one label."""

from typing import Any

import numpy as np

from sgspen.tokens.ragged import Indices

UNSCORED = -1
"""Stands for the label of a token that doesn't count, and of padding."""
OUTSIDE = "other"
"""The label for text that is in no field, if the rules have it."""


def continues(previous: Any, label: Any) -> Any:
    """Whether a token goes on with the segment before it. Takes numbers or arrays of them."""
    return previous == label


def segment_edges(labels: Indices, offsets: Indices) -> Indices:
    """Where each segment starts, and where the last ends, for texts that are held flat.

    >>> segment_edges(np.array([7, 7, 2, 2, 2]), np.array([0, 3, 5])).tolist()
    [0, 2, 3, 5]
    """
    opens = np.ones(len(labels) + 1, np.bool_)
    opens[1:-1] = ~continues(labels[:-1], labels[1:])
    opens[offsets] = True
    return np.flatnonzero(opens)
