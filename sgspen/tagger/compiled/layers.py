"""Rearranges a SPEN's weights for the kernels.

Every size is padded to whole lanes, and linear layers that follow each other become one. The
*heads* are all that is read from the encoder's state: the logits, the input's share of the energy's
hidden layer and, if there is a cut layer, its three taps.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sgspen.networks.constants import GAIN, HIGHEST_COST, LOWEST_COST, PRIOR, SPEED
from sgspen.networks.settings import NetworkSettings
from sgspen.tagger.compiled.arithmetic import ABSENT, Array, Matrix, aligned, in_lanes
from sgspen.tagger.compiled.lanes import LANES

DIRECTIONS = ("rightward", "leftward")
_GATE_SCALES = np.array([0.5, 0.5, 1.0, 0.5])  # torch's order: input, forget, candidate, output


class Encoder(NamedTuple):
    embeddings: Array  # [features, width]
    projection: Matrix
    """From a token's embedding to its share of both directions' gates, and of the heads."""
    biases: Array
    recurrent: Matrix
    """To the gates, in the order direction, block of units, gate."""
    to_heads: Matrix
    """From both directions' states."""


class Energy(NamedTuple):
    from_labels: Matrix
    to_labels: Matrix
    """From three neighbours' slopes in the hidden layer to the gradient."""
    from_counts: Array  # [states, hidden]; this and the next two are empty with no count term
    count_biases: Array
    to_counts: Array  # [hidden, states]
    absent: Array
    """Added to logits, to rule out the padding."""
    boundaries: Array  # [features, 3], or empty: what each adds to the cost of a change of label
    prior_cost: float
    lowest_cost: float
    highest_cost: float
    warm_start: bool
    steps: int
    step_size: float
    decay: float


def expected_shapes(
    settings: NetworkSettings, features: int, states: int, has_cuts: bool
) -> dict[str, tuple[int, ...]]:
    """The tensors of a SPEN with the default backbone."""
    width, units, hidden = settings.width, settings.lstm_width, settings.energy_width
    shapes: dict[str, tuple[int, ...]] = {
        "encoder.embedding.weight": (features, width),
        "energy.linear.weight": (states, width, 1),
        "energy.linear.bias": (states,),
        "energy.from_input.weight": (hidden, width, 1),
        "energy.from_input.bias": (hidden,),
        "energy.from_labels.weight": (hidden, states, 3),
        "energy.output.weight": (1, hidden),
    }
    if units:
        shapes |= {"encoder.merge.weight": (width, 2 * units, 1), "encoder.merge.bias": (width,)}
        for direction in DIRECTIONS:
            for name, inputs in (("ih", width), ("hh", units)):
                shapes[f"encoder.{direction}.weight_{name}_l0"] = (4 * units, inputs)
                shapes[f"encoder.{direction}.bias_{name}_l0"] = (4 * units,)
    if settings.count_term:
        shapes["energy.from_counts.weight"] = (hidden, states)
        shapes["energy.from_counts.bias"] = (hidden,)
        shapes["energy.count_output.weight"] = (1, hidden)
    if settings.boundary:
        shapes["boundaries.by_distance"] = (features, 3)
    if has_cuts:
        shapes |= {"cuts.weight": (1, width, 3), "cuts.bias": (1,)}
    return shapes


def encoder_of(tensors: Mapping[str, Array], settings: NetworkSettings) -> Encoder:
    def tensor(name: str) -> Array:
        return tensors[f"encoder.{name}"].astype(float)

    heads, head_biases = _heads(tensors)
    projection, biases = [], []
    recurrent, to_heads = np.zeros((0, 0)), np.zeros((len(heads), 0))
    if settings.lstm_width:
        for direction in DIRECTIONS:
            projection.append(_by_block(tensor(f"{direction}.weight_ih_l0")))
            both = tensor(f"{direction}.bias_ih_l0") + tensor(f"{direction}.bias_hh_l0")
            biases.append(_by_block(both[:, None])[:, 0])
        recurrent = np.vstack([_by_block(tensor(f"{name}.weight_hh_l0")) for name in DIRECTIONS])
        merged = GAIN * heads @ tensor("merge.weight")[..., 0]
        to_heads = np.hstack([_padded(half, 1) for half in np.hsplit(merged, 2)])
        head_biases = head_biases + GAIN * heads @ tensor("merge.bias")
    return Encoder(
        embeddings=aligned(_padded(tensors["encoder.embedding.weight"], 1)),
        projection=Matrix.of(_padded(np.vstack([*projection, heads]), 1)),
        biases=aligned(np.concatenate([*biases, head_biases])),
        recurrent=Matrix.of(_padded(recurrent, 1)),
        to_heads=Matrix.of(to_heads),
    )


def energy_of(tensors: Mapping[str, Array], settings: NetworkSettings) -> Energy:
    def tensor(name: str) -> Array:
        return tensors[f"energy.{name}"].astype(float)

    taps = tensor("from_labels.weight")  # [hidden, states, 3]
    states = taps.shape[1]
    back = GAIN**2 * tensor("output.weight")[..., None] * taps.swapaxes(0, 1)[..., ::-1]
    from_counts, count_biases, to_counts = np.zeros((0, 0)), np.zeros(0), np.zeros((0, 0))
    if settings.count_term:
        weights = tensor("from_counts.weight")
        from_counts = _padded(weights.T / 2, 1)
        count_biases = _padded(tensor("from_counts.bias") / 2, 0)
        to_counts = _padded(tensor("count_output.weight").T * weights, 1)
    by_distance = tensors.get("boundaries.by_distance", np.zeros((0, 3))).astype(float)
    return Energy(
        from_labels=_convolution(GAIN * taps / 2),
        to_labels=_convolution(back),
        from_counts=aligned(from_counts),
        count_biases=aligned(count_biases),
        to_counts=aligned(to_counts),
        absent=aligned(np.where(np.arange(in_lanes(states)) < states, 0, ABSENT)),
        boundaries=aligned(-settings.boundary * SPEED * by_distance),
        prior_cost=-settings.boundary * PRIOR,
        lowest_cost=settings.boundary * LOWEST_COST,
        highest_cost=settings.boundary * HIGHEST_COST,
        warm_start=bool(settings.warm_start),
        steps=int(settings.steps),
        step_size=float(settings.step_size),
        decay=float(settings.decay),
    )


def _heads(tensors: Mapping[str, Array]) -> tuple[Array, Array]:
    """Weights as `[heads, width]`, and biases."""
    weights = [tensors["energy.linear.weight"][..., 0].astype(float)]
    biases = [tensors["energy.linear.bias"].astype(float)]
    weights.append(tensors["energy.from_input.weight"][..., 0].astype(float) / 2)
    biases.append(tensors["energy.from_input.bias"].astype(float) / 2)
    if "cuts.weight" in tensors:
        weights.append(tensors["cuts.weight"][0].T)
        biases.append(np.array([0, tensors["cuts.bias"][0], 0]))
    return np.vstack([_padded(w, 0) for w in weights]), np.hstack([_padded(b, 0) for b in biases])


def _by_block(gates: Array) -> Array:
    """From torch's `[gate * unit, inputs]` to rows in the order block of units, gate, lane."""
    inputs = gates.shape[1]
    scaled = gates.reshape(4, -1, inputs) * _GATE_SCALES[:, None, None]
    return _padded(scaled, 1).reshape(4, -1, LANES, inputs).swapaxes(0, 1).reshape(-1, inputs)


def _convolution(taps: Array) -> Matrix:
    """From `[outputs, inputs, 3]`."""
    padded = _padded(_padded(taps, 0), 1)
    return Matrix.of(padded.swapaxes(1, 2).reshape(len(padded), -1))


def _padded(values: Array, axis: int) -> Array:
    margins = [(0, 0)] * values.ndim
    margins[axis] = (0, in_lanes(values.shape[axis]) - values.shape[axis])
    return np.pad(values, margins)
