"""How sure a tagger is of a span and of a text. The constants were set on validation data."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sgspen.tokens.splitting import Indices

TEMPERATURE = 2.0
"""Softens token probabilities: a network trained on its own searches is too sure of itself."""
_SOFTER = 2 / 3
_SPAN_WEIGHT, _DOUBT_SCALE = 1 / 3, 6.0
_UNUSUAL_SHARE = 0.05
_LONGEST_COUNTED = 32


def count_shares(span_counts: Indices) -> list[float]:
    """For each number of spans, the share of texts with no more."""
    counts = np.bincount(span_counts.clip(max=_LONGEST_COUNTED))
    return (counts.cumsum() / counts.sum()).round(4).tolist()


def text_confidences(
    probabilities: NDArray[np.float32],
    span_edges: Indices,
    span_counts: Indices,
    usual_counts: Sequence[float],
) -> NDArray[np.float64]:
    """Falls with the expected number of wrong tokens, and when a text has unusually few fields.

    Prose or nonsense looks to the network like one fine, long field; the second part catches it.
    """
    against = (1 - probabilities).clip(0) ** _SOFTER
    doubts, firsts = against / (against + probabilities**_SOFTER), span_edges[:-1]
    # Errors take whole spans, so a span's weakest token casts doubt on the others.
    weakest = np.maximum.reduceat(doubts, firsts) * np.diff(span_edges)
    of_spans = np.add.reduceat(doubts, firsts) + _SPAN_WEIGHT * weakest
    owners = np.repeat(np.arange(len(span_counts)), span_counts)
    of_texts = np.bincount(owners, of_spans, len(span_counts))
    usual = np.take(usual_counts, span_counts, mode="clip") / _UNUSUAL_SHARE
    return np.exp(-of_texts / _DOUBT_SCALE) * usual.clip(max=1) * (span_counts > 0)
