"""How sure a tagger is of a span and of a text. The constants were set on validation data."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sgspen.tokens.splitting import Indices

TEMPERATURE = 2.0
"""Softens token probabilities: a network trained on its own searches is too sure of itself."""
_UNUSUAL_SHARE = 0.05
_LONGEST_COUNTED = 32


def count_shares(span_counts: Indices) -> list[float]:
    """For each number of spans, the share of texts with no more."""
    counts = np.bincount(span_counts.clip(max=_LONGEST_COUNTED))
    return (counts.cumsum() / counts.sum()).round(4).tolist()


def text_confidences(
    span_confidences: NDArray[np.float64], span_counts: Indices, usual_counts: Sequence[float]
) -> NDArray[np.float64]:
    """The chance that every span is right, lowered for a text with unusually few of them.

    A span counts once however long it is. Prose or nonsense looks to the network like one fine,
    long field; the second part catches it.
    """
    owners = np.repeat(np.arange(len(span_counts)), span_counts)
    logs = np.bincount(owners, np.log(span_confidences.clip(1e-9)), len(span_counts))
    usual = np.take(usual_counts, span_counts, mode="clip") / _UNUSUAL_SHARE
    return np.exp(logs) * usual.clip(max=1) * (span_counts > 0)
