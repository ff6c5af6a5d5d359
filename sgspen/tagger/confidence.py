"""How sure a tagger is of a span and of a text. The constants were set on validation data."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sgspen.text.tokens import Indices

TEMPERATURE = 2.0
"""Softens token probabilities: a network trained on its own searches is too sure of itself."""
_DOUBT_PER_ERROR = 2.0
_UNUSUAL_SHARE = 0.05
_LONGEST_COUNTED = 32


def count_shares(span_counts: Indices) -> list[float]:
    """For each number of spans, the share of texts with no more."""
    counts = np.bincount(span_counts.clip(max=_LONGEST_COUNTED))
    return (counts.cumsum() / counts.sum()).round(4).tolist()


def text_confidences(
    probabilities: NDArray[np.float32],
    lengths: Indices,
    span_counts: Indices,
    usual_counts: Sequence[float],
) -> NDArray[np.float64]:
    """Falls with the expected number of wrong tokens, and when a text has unusually few fields.

    Prose or nonsense looks to the network like one fine, long field; the second part catches it.
    """
    owners = np.repeat(np.arange(len(lengths)), lengths)
    doubt = np.bincount(owners, 1 - probabilities, len(lengths))
    usual = np.take(usual_counts, span_counts, mode="clip") / _UNUSUAL_SHARE
    return np.exp(-doubt / _DOUBT_PER_ERROR) * usual.clip(max=1) * (lengths > 0)
