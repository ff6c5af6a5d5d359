"""`SPEN.descend` with `LocalEnergy` and the boundary term, for one text."""

import math
from typing import NamedTuple

import numpy as np

from sgspen.compiling import bare_helper
from sgspen.networks.constants import HIGHEST_COST, LOWEST_COST, PRIOR, SPEED
from sgspen.tagger.compiled.arithmetic import (
    ROWS_AT_ONCE,
    Array,
    aligned_zeros,
    multiply,
    sigmoid_of_twice,
    softmax,
)
from sgspen.tagger.compiled.lanes import LANES, load, store, store_fixed
from sgspen.tagger.compiled.layers import Energy
from sgspen.tokens.features import SHAPE, SPACE


class DescentMemory(NamedTuple):
    """`fixed_y` and `slopes` are convolved, so they have a row of zeros on each side of a text."""

    z: Array
    y: Array
    fixed_y: Array
    hidden: Array
    slopes: Array
    gradient: Array
    counts: Array
    count_slopes: Array
    count_gradient: Array

    @classmethod
    def of(cls, energy: Energy, tokens: int) -> "DescentMemory":
        rows = tokens + ROWS_AT_ONCE + 2
        states, hidden = len(energy.absent), len(energy.from_labels.scales)
        return cls(
            z=aligned_zeros((rows, states)),
            y=aligned_zeros((rows, states)),
            fixed_y=aligned_zeros((rows, states), np.int16),
            hidden=aligned_zeros((rows, hidden)),
            slopes=aligned_zeros((rows, hidden), np.int16),
            gradient=aligned_zeros((rows, states)),
            counts=aligned_zeros((states,)),
            count_slopes=aligned_zeros((hidden,)),
            count_gradient=aligned_zeros((states,)),
        )


@bare_helper()
def price_boundaries(energy: Energy, ids: Array, costs: Array) -> None:
    """`Boundaries.costs`. They stay 0 if there is no boundary term."""
    if len(energy.boundaries):
        for token in range(1, len(ids)):
            odds = energy.boundaries[ids[token, SPACE], 0]
            for distance in range(3 if token > 1 else 2):
                odds += energy.boundaries[ids[token - distance, SHAPE], distance]
            cost = -(PRIOR + SPEED * odds)
            costs[token] = energy.boundary_weight * min(max(cost, LOWEST_COST), HIGHEST_COST)


@bare_helper()
def descend(energy: Energy, memory: DescentMemory, heads: Array, costs: Array) -> None:
    """Leaves the last logits in `memory.z`."""
    z, y, tokens, states = memory.z, memory.y, len(costs), len(energy.absent)
    start = 1.0 if energy.warm_start else 0.0
    for at in range(0, states, LANES):
        for token in range(tokens):
            store(z, (token, at), start * load(heads, (token, at)) + load(energy.absent, at))
    for _ in range(energy.steps):
        softmax(z, tokens, y)
        _local_gradient(energy, memory, heads, tokens)
        if len(energy.from_counts):
            _count_gradient(energy, memory, tokens)
        for at in range(0, states, LANES):
            of_counts, absent = load(memory.count_gradient, at), load(energy.absent, at)
            for token in range(tokens):
                here = (token, at)
                gradient = load(memory.gradient, here) + of_counts - load(heads, here)
                if token > 0:
                    gradient = gradient - costs[token] * load(y, (token - 1, at))
                if token + 1 < tokens:
                    gradient = gradient - costs[token + 1] * load(y, (token + 1, at))
                kept = energy.decay * (load(z, here) - absent)
                store(z, here, kept - energy.step_size * gradient + absent)


@bare_helper()
def _local_gradient(energy: Energy, memory: DescentMemory, heads: Array, tokens: int) -> None:
    states = len(energy.absent)
    for at in range(0, states, LANES):
        for token in range(tokens):
            store_fixed(memory.fixed_y, (token + 1, at), load(memory.y, (token, at)))
        store_fixed(memory.fixed_y, (tokens + 1, at), 0.0)
    multiply(energy.from_labels, memory.fixed_y, tokens, memory.hidden)
    for at in range(0, memory.hidden.shape[1], LANES):
        for token in range(tokens):
            hidden = load(memory.hidden, (token, at)) + load(heads, (token, states + at))
            store_fixed(memory.slopes, (token + 1, at), sigmoid_of_twice(hidden))
        store_fixed(memory.slopes, (tokens + 1, at), 0.0)
    multiply(energy.to_labels, memory.slopes, tokens, memory.gradient)


@bare_helper()
def _count_gradient(energy: Energy, memory: DescentMemory, tokens: int) -> None:
    counts, slopes, result = memory.counts, memory.count_slopes, memory.count_gradient
    for at in range(0, len(counts), LANES):
        summed = load(memory.y, (0, at))
        for token in range(1, tokens):
            summed += load(memory.y, (token, at))
        store(counts, at, summed + 1.0)
    for at in range(0, len(slopes), LANES):
        store(slopes, at, load(energy.count_biases, at))
    for state in range(len(energy.from_counts)):
        logarithm = np.float32(math.log(counts[state]))
        for at in range(0, len(slopes), LANES):
            store(slopes, at, load(slopes, at) + logarithm * load(energy.from_counts, (state, at)))
    for at in range(0, len(slopes), LANES):
        store(slopes, at, sigmoid_of_twice(load(slopes, at)))
    for at in range(0, len(counts), LANES):
        summed = slopes[0] * load(energy.to_counts, (0, at))
        for unit in range(1, len(energy.to_counts)):
            summed += slopes[unit] * load(energy.to_counts, (unit, at))
        store(result, at, summed / load(counts, at))
