"""Gathers labelled tokens into segments, in one call, since a NumPy call costs a microsecond."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sgspen.compiling import bare_helper, bare_kernel
from sgspen.tagger.compiled.arithmetic import Array
from sgspen.tokens import segments
from sgspen.tokens.ragged import Flags, Indices
from sgspen.tokens.splitting import Tokens

_continues = bare_helper(inline=True)(segments.continues)


class Fields(NamedTuple):
    table: Indices
    """Four rows, with a column for each field: its text's number, its label, start and end."""
    confidences: NDArray[np.float64]
    """That of each field's least sure token."""
    counts: Indices
    """For each text."""


def fields_of(
    tokens: Tokens, labels: Indices, probabilities: NDArray[np.float32], cuts: Flags
) -> Fields:
    table, confidences = np.empty((4, len(labels)), np.int64), np.empty(len(labels))
    counts = np.zeros(len(tokens.texts), np.int64)
    places = tokens.starts, tokens.ends, tokens.offsets
    found = _gather(*places, labels, probabilities, cuts, table, confidences, counts)
    return Fields(table[:, :found], confidences[:found], counts)


@bare_kernel
def _gather(
    starts: Array,
    ends: Array,
    offsets: Array,
    labels: Array,
    probabilities: Array,
    cuts: Array,
    table: Array,
    confidences: Array,
    counts: Array,
) -> int:
    field = -1
    for text in range(len(counts)):
        for token in range(offsets[text], offsets[text + 1]):
            label = labels[token]
            if token == offsets[text] or not _continues(labels[token - 1], label, cuts[token]):
                field += 1
                counts[text] += 1
                table[0, field], table[1, field], table[2, field] = text, label, starts[token]
                confidences[field] = 1.0
            table[3, field] = ends[token]
            confidences[field] = min(confidences[field], probabilities[token])
    return field + 1
