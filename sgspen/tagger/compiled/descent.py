"""`SPEN.descend` with `LocalEnergy` and the boundary term, for one text."""

import math
from typing import NamedTuple

import numpy as np

from sgspen.compiling import bare_helper
from sgspen.tagger.compiled.arithmetic import (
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
    """`fixed_y`, `slopes` and `changed` have a row of zeros on each side of a text."""

    z: Array
    y: Array
    fixed_y: Array
    hidden: Array
    slopes: Array
    gradient: Array
    changed: Array
    stale: Array
    counts: Array
    count_slopes: Array
    count_gradient: Array

    @classmethod
    def of(cls, energy: Energy, tokens: int) -> "DescentMemory":
        rows = tokens + 2
        states, hidden = len(energy.absent), len(energy.from_labels.scales)
        return cls(
            z=aligned_zeros((rows, states)),
            y=aligned_zeros((rows, states)),
            fixed_y=aligned_zeros((rows, states), np.int16),
            hidden=aligned_zeros((rows, hidden)),
            slopes=aligned_zeros((rows, hidden), np.int16),
            gradient=aligned_zeros((rows, states)),
            changed=np.zeros(rows, np.bool_),
            stale=np.zeros(rows, np.int64),
            counts=aligned_zeros((states,)),
            count_slopes=aligned_zeros((hidden,)),
            count_gradient=aligned_zeros((states,)),
        )


@bare_helper()
def price_boundaries(energy: Energy, ids: Array, costs: Array) -> None:
    """`Boundaries.costs`. They stay 0 if there is no boundary term."""
    if len(energy.boundaries):
        for token in range(1, len(ids)):
            cost = energy.prior_cost + energy.boundaries[ids[token, SPACE], 0]
            for distance in range(3 if token > 1 else 2):
                cost += energy.boundaries[ids[token - distance, SHAPE], distance]
            costs[token] = min(max(cost, energy.lowest_cost), energy.highest_cost)


@bare_helper()
def descend(energy: Energy, memory: DescentMemory, heads: Array, costs: Array) -> None:
    """Leaves the last logits in `memory.z`."""
    z, y, tokens, states = memory.z, memory.y, len(costs), len(energy.absent)
    start = 1.0 if energy.warm_start else 0.0
    for at in range(0, states, LANES):
        for token in range(tokens):
            store(z, (token, at), start * load(heads, (token, at)) + load(energy.absent, at))
    for step in range(energy.steps):
        softmax(z, tokens, y)
        _local_gradient(energy, memory, heads, tokens, step == 0)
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
def _local_gradient(
    energy: Energy, memory: DescentMemory, heads: Array, tokens: int, is_first: bool
) -> None:
    """Most tokens are so sure that a step leaves their fixed-point rows, and so results, alone."""
    states, changed = len(energy.absent), memory.changed
    for token in range(tokens):
        differs = is_first
        for at in range(0, states, LANES):
            differs |= store_fixed(memory.fixed_y, (token + 1, at), load(memory.y, (token, at)))
        changed[token + 1] = differs
    for at in range(0, states, LANES):
        store_fixed(memory.fixed_y, (tokens + 1, at), 0.0)
    stale = memory.stale[: _list_stale(changed, tokens, memory.stale)]
    multiply(energy.from_labels, memory.fixed_y, stale, memory.hidden)

    for token in stale:
        differs = is_first
        for at in range(0, memory.hidden.shape[1], LANES):
            hidden = load(memory.hidden, (token, at)) + load(heads, (token, states + at))
            differs |= store_fixed(memory.slopes, (token + 1, at), sigmoid_of_twice(hidden))
        changed[token + 1] = differs
    for at in range(0, memory.hidden.shape[1], LANES):
        store_fixed(memory.slopes, (tokens + 1, at), 0.0)
    stale = memory.stale[: _list_stale(changed, tokens, memory.stale)]
    multiply(energy.to_labels, memory.slopes, stale, memory.gradient)


@bare_helper(inline=True)
def _list_stale(changed: Array, tokens: int, stale: Array) -> int:
    """Lists and counts the tokens that changed or have a neighbour that did."""
    changed[tokens + 1], count = False, 0
    for token in range(tokens):
        stale[count] = token
        count += changed[token] | changed[token + 1] | changed[token + 2]
    return count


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
