"""Matrix products in 16-bit integers, and the curves between them."""

from typing import Any, NamedTuple

import numpy as np

from sgspen.compiling import bare_helper
from sgspen.tagger.compiled.lanes import (
    LANES,
    ONE,
    larger,
    largest,
    load,
    no_sums,
    pair_products,
    smaller,
    store,
    to_floats,
    total,
)

Array = np.ndarray
ABSENT = -1e30
"""The logit of a lane that has no state."""
_CACHE_LINE = 64
_TANH_SCALE = 0.028321753


def in_lanes(size: int) -> int:
    """The next multiple of `LANES`."""
    return -(-size // LANES) * LANES


def aligned_zeros(shape: tuple[int, ...], dtype: Any = np.float32) -> Array:
    """Starts on a cache line, since a load that straddles two takes twice as long."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)


def aligned(values: Array, dtype: Any = np.float32) -> Array:
    copy = aligned_zeros(values.shape, dtype)
    copy[...] = values
    return copy


class Matrix(NamedTuple):
    """Weights as integers. A *block* is `LANES` outputs, and a *pair* two neighbouring inputs."""

    weights: Array  # [blocks, pairs, 2 * LANES]
    scales: Array  # [outputs]: what an integer sum is worth

    @classmethod
    def of(cls, weights: Array) -> "Matrix":
        """From `[outputs, inputs]`, both in whole lanes, for inputs between -1 and 1."""
        outputs, inputs = weights.shape
        # Each output gets the finest step at which neither a weight nor a sum can overflow.
        sizes, room_in_sum = np.abs(weights), 0.99 * 2**31 / ONE - inputs / 2
        steps = np.maximum(sizes.max(1, initial=1e-20) / (2**15 - 1), sizes.sum(1) / room_in_sum)
        whole = np.rint(weights / steps[:, None]).reshape(outputs // LANES, LANES, inputs // 2, 2)
        paired = whole.swapaxes(1, 2).reshape(outputs // LANES, inputs // 2, 2 * LANES)
        return cls(aligned(paired, np.int16), aligned(steps / ONE))


@bare_helper()
def multiply(matrix: Matrix, inputs: Array, rows: Array, products: Array) -> None:
    """`products[row] = matrix @ inputs[row]` for each of `rows`.

    A matrix with more inputs than a row has reads on into the next rows: that is a convolution.
    """
    weights, last = matrix.weights, len(rows) - 1
    for first in range(0, len(rows), 4):  # four rows share each load of weights
        row_a, row_b = rows[first], rows[min(first + 1, last)]
        row_c, row_d = rows[min(first + 2, last)], rows[min(first + 3, last)]
        for block in range(len(weights)):
            a = b = c = d = no_sums()
            for pair in range(weights.shape[1]):
                a += pair_products(weights, (block, pair, 0), inputs, (row_a, 2 * pair))
                b += pair_products(weights, (block, pair, 0), inputs, (row_b, 2 * pair))
                c += pair_products(weights, (block, pair, 0), inputs, (row_c, 2 * pair))
                d += pair_products(weights, (block, pair, 0), inputs, (row_d, 2 * pair))
            at = block * LANES
            scales = load(matrix.scales, at)
            store(products, (row_a, at), scales * to_floats(a))
            store(products, (row_b, at), scales * to_floats(b))
            store(products, (row_c, at), scales * to_floats(c))
            store(products, (row_d, at), scales * to_floats(d))


@bare_helper(inline=True)
def _fraction(x: Any) -> Any:
    """A minimax fit to `tanh(x) / _TANH_SCALE`, which gives tanh within 5e-6."""
    x = smaller(larger(x, -6.5), 6.5)
    square = x * x
    above = ((square + 554.330263) * square + 29361.1153) * square + 237436.577
    below = ((square + 143.493002) * square + 3073.04389) * square + 6724.63667
    return x * above / below


@bare_helper(inline=True)
def tanh(x: Any) -> Any:
    return _TANH_SCALE * _fraction(x)


@bare_helper(inline=True)
def sigmoid_of_twice(x: Any) -> Any:
    """The weights before it are halved."""
    return _TANH_SCALE / 2 * _fraction(x) + 0.5


@bare_helper(inline=True)
def _exp(x: Any) -> Any:
    """For x up to 0, within 2e-6: the series of exp(x / 32), squared five times."""
    x = larger(x, -30.0) * (1 / 32)
    power = 1.0 + x * (1.0 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120)))))
    for _ in range(5):
        power = power * power
    return power


@bare_helper()
def softmax(logits: Array, rows: int, probabilities: Array) -> None:
    """Of each row. The two arrays may be one."""
    width = logits.shape[1]
    for row in range(rows):
        highest = load(logits, (row, 0))
        for at in range(LANES, width, LANES):
            highest = larger(highest, load(logits, (row, at)))
        top = largest(highest)
        for at in range(0, width, LANES):
            store(probabilities, (row, at), load(logits, (row, at)) - top)
    # Short passes let the processor work on several rows at once.
    for at in range(0, width, LANES):
        for row in range(rows):
            store(probabilities, (row, at), _exp(load(probabilities, (row, at))))
    for row in range(rows):
        sums = load(probabilities, (row, 0))
        for at in range(LANES, width, LANES):
            sums += load(probabilities, (row, at))
        share = np.float32(1) / total(sums)
        for at in range(0, width, LANES):
            store(probabilities, (row, at), share * load(probabilities, (row, at)))
