"""What a network makes of some texts, in the form that a search and a tagger take."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sgspen.tokens.ragged import Flags, Indices

LOG_PROBABILITY_FLOOR = -6.0
"""However sure a network is, a heavy rule can overrule it."""


class Opinion(NamedTuple):
    """Flat, with a row for each variable."""

    labels: Indices
    logits: NDArray[np.float32]
    """`[variables, states]`: how likely each state is."""
    boundary_costs: NDArray[np.float32]
    """The energy of a change of label before a variable."""
    cuts: Flags
    """Where a field ends although the label doesn't change."""

    @classmethod
    def blank(cls, variables: int, states: int) -> "Opinion":
        return cls(
            labels=np.zeros(variables, np.int64),
            logits=np.zeros((variables, states), np.float32),
            boundary_costs=np.zeros(variables, np.float32),
            cuts=np.zeros(variables, np.bool_),
        )


def log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
