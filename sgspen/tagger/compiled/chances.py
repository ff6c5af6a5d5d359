"""The probability of each chosen label."""

import numpy as np
from numpy.typing import NDArray

from sgspen.compiling import bare_kernel
from sgspen.search.opinion import Opinion
from sgspen.tagger.compiled.arithmetic import ABSENT, Array, in_lanes, softmax

_ROWS = 128


def chances(opinion: Opinion, temperature: float) -> NDArray[np.float32]:
    variables, states = opinion.logits.shape
    result = np.empty(variables, np.float32)
    scratch = np.empty((_ROWS, in_lanes(states)), np.float32)
    _chances(opinion.logits, opinion.labels, 1 / temperature, scratch, result)
    return result


@bare_kernel
def _chances(logits: Array, labels: Array, scale: float, scratch: Array, result: Array) -> None:
    for first in range(0, len(labels), _ROWS):
        rows = min(_ROWS, len(labels) - first)
        for row in range(rows):
            for state in range(logits.shape[1]):
                scratch[row, state] = np.float32(scale) * logits[first + row, state]
            for state in range(logits.shape[1], scratch.shape[1]):
                scratch[row, state] = ABSENT
        softmax(scratch, rows, scratch)
        for row in range(rows):
            result[first + row] = scratch[row, labels[first + row]]
