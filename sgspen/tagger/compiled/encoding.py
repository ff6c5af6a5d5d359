"""`TokenEncoder` and the layers that read it, for one text: from feature ids to the heads."""

from typing import Any, NamedTuple

import numpy as np

from sgspen.compiling import bare_helper
from sgspen.tagger.compiled.arithmetic import (
    Array,
    Matrix,
    aligned_zeros,
    multiply,
    sigmoid_of_twice,
    tanh,
)
from sgspen.tagger.compiled.lanes import (
    LANES,
    larger,
    largest,
    load,
    no_sums,
    pair_products,
    store,
    store_fixed,
    to_floats,
)
from sgspen.tagger.compiled.layers import Encoder
from sgspen.tokens.features import SPACE

COLUMNS = SPACE + 1
_SLOTS = 2048  # more would fall out of the processor's cache, and gain nothing
_MIXER = 0x2545F491


class EncodingMemory(NamedTuple):
    """A token's projection depends on its ids alone, so recent ones are kept, each in a *slot*."""

    projections: Array
    """The slots, and then a spare row for each token whose slot its own text needs for another."""
    slot_ids: Array
    last_read: Array
    """For each slot, the number of the last text that used it."""
    texts_read: Array
    places: Array
    """For each token, its row of `projections`."""
    new_tokens: Array
    counting: Array
    """0, 1, 2 and so on."""
    embedded: Array
    fixed: Array
    """`embedded` divided by `sizes`, in fixed point."""
    sizes: Array
    products: Array
    cells: Array
    states: Array
    """A row for each token, with both directions side by side."""

    @classmethod
    def of(cls, encoder: Encoder, tokens: int) -> "EncodingMemory":
        width = encoder.embeddings.shape[1]
        projected, gates = len(encoder.biases), len(encoder.recurrent.scales)
        return cls(
            projections=aligned_zeros((_SLOTS + tokens, projected)),
            slot_ids=np.full((_SLOTS, COLUMNS), -1, np.int32),
            last_read=np.zeros(_SLOTS, np.int64),
            texts_read=np.zeros(1, np.int64),
            places=np.zeros(tokens, np.int64),
            new_tokens=np.zeros(tokens, np.int64),
            counting=np.arange(tokens),
            embedded=aligned_zeros((tokens, width)),
            fixed=aligned_zeros((tokens, width), np.int16),
            sizes=aligned_zeros((tokens,)),
            products=aligned_zeros((tokens, projected)),
            cells=aligned_zeros((gates // 4,)),
            states=aligned_zeros((tokens, gates // 4), np.int16),
        )


@bare_helper()
def encode(encoder: Encoder, memory: EncodingMemory, ids: Array, heads: Array) -> None:
    _project(encoder, memory, ids, _look_up(memory, ids))
    _recur(encoder.recurrent, memory, len(ids))
    multiply(encoder.to_heads, memory.states, memory.counting[: len(ids)], heads)
    for token in range(len(ids)):
        place = memory.places[token]
        for at in range(0, heads.shape[1], LANES):
            own = load(memory.projections, (place, len(encoder.recurrent.scales) + at))
            store(heads, (token, at), own + load(heads, (token, at)))


@bare_helper()
def _look_up(memory: EncodingMemory, ids: Array) -> int:
    """Gives each token a place. Lists and counts those whose place is yet to be filled."""
    memory.texts_read[0] += 1
    text, new = memory.texts_read[0], 0
    for token in range(len(ids)):
        mixed = 0
        for column in range(COLUMNS):
            mixed = (mixed ^ ids[token, column]) * _MIXER
        slot = place = (mixed >> 24) % _SLOTS
        known = True
        for column in range(COLUMNS):
            known &= memory.slot_ids[slot, column] == ids[token, column]
        if not known:
            memory.new_tokens[new] = token
            new += 1
            if memory.last_read[slot] == text:
                place = _SLOTS + token
            else:
                for column in range(COLUMNS):
                    memory.slot_ids[slot, column] = ids[token, column]
        memory.last_read[slot], memory.places[token] = text, place
    return new


@bare_helper()
def _project(encoder: Encoder, memory: EncodingMemory, ids: Array, new: int) -> None:
    embedded, width = memory.embedded, memory.embedded.shape[1]
    for row in range(new):
        token = memory.new_tokens[row]
        for at in range(0, width, LANES):
            summed = load(encoder.embeddings, (np.int64(ids[token, 0]), at))
            for column in range(1, COLUMNS):
                summed += load(encoder.embeddings, (np.int64(ids[token, column]), at))
            store(embedded, (row, at), summed)
    for row in range(new):
        sizes = larger(load(embedded, (row, 0)), 1e-20)
        for at in range(0, width, LANES):
            values = load(embedded, (row, at))
            sizes = larger(sizes, larger(values, 0.0 - values))
        memory.sizes[row] = size = largest(sizes)
        for at in range(0, width, LANES):
            store_fixed(memory.fixed, (row, at), load(embedded, (row, at)) * (1 / size))
    multiply(encoder.projection, memory.fixed, memory.counting[:new], memory.products)
    for row in range(new):
        place, size = memory.places[memory.new_tokens[row]], memory.sizes[row]
        for at in range(0, len(encoder.biases), LANES):
            projection = size * load(memory.products, (row, at)) + load(encoder.biases, at)
            store(memory.projections, (place, at), projection)


@bare_helper()
def _recur(recurrent: Matrix, memory: EncodingMemory, tokens: int) -> None:
    """The LSTM, a direction at a time, so that its weights stay in the processor's first cache."""
    weights, scales = recurrent
    projections, cells, states = memory.projections, memory.cells, memory.states
    units = len(cells) // 2
    for at in range(0, len(cells), LANES):
        store(cells, at, 0.0)
    for direction in range(2):
        first = direction * units
        for step in range(tokens):
            token = tokens - 1 - step if direction else step
            last, place = token + 1 if direction else token - 1, memory.places[token]
            for unit in range(first, first + units, LANES):
                block = unit // LANES * 4
                a = b = c = d = no_sums()
                for pair in range(weights.shape[1] if step else 0):  # the state starts at zero
                    state = (last, first + 2 * pair)
                    a += pair_products(weights, (block, pair, 0), states, state)
                    b += pair_products(weights, (block + 1, pair, 0), states, state)
                    c += pair_products(weights, (block + 2, pair, 0), states, state)
                    d += pair_products(weights, (block + 3, pair, 0), states, state)
                entering = sigmoid_of_twice(_gate(a, block, scales, projections, place))
                staying = sigmoid_of_twice(_gate(b, block + 1, scales, projections, place))
                candidate = tanh(_gate(c, block + 2, scales, projections, place))
                leaving = sigmoid_of_twice(_gate(d, block + 3, scales, projections, place))
                cell = staying * load(cells, unit) + entering * candidate
                store(cells, unit, cell)
                store_fixed(states, (token, unit), leaving * tanh(cell))


@bare_helper(inline=True)
def _gate(sums: Any, block: int, scales: Array, projections: Array, place: int) -> Any:
    at = block * LANES
    return to_floats(sums) * load(scales, at) + load(projections, (place, at))
