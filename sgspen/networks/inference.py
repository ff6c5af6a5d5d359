"""The one way from features to labels and probabilities, in the batches that suit a network."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sgspen.networks.axes import softmax
from sgspen.networks.energies import Context, LocalEnergy
from sgspen.networks.inputs import TextFeatures
from sgspen.networks.packing import pack, round_up
from sgspen.networks.predictor import Predictor
from sgspen.networks.spen import SPEN
from sgspen.networks.token_encoder import Parts, TokenEncoder
from sgspen.tokens.ragged import grid, ranges
from sgspen.tokens.splitting import Indices

_PADDED_CELLS = 8192
Chances = NDArray[np.float32]
Batches = Iterator[tuple[Indices, Indices, Chances]]
"""For each batch: its tokens' places, their labels, and the labels' probabilities."""

# Once it has freed a block this large, glibc keeps a batch's memory for the next one. Until then
# it hands the pages back each time, and faulting them in again takes a fifth of the time.
np.empty(31 << 20, np.uint8)


class Shortcuts(NamedTuple):
    """Savings that can change an answer, so a model takes them only once it is checked with them.

    Args:
        settled: A text skips descent if each of its tokens starts with a probability above this.
        bfloat16: Run the LSTM in bfloat16, on a CPU that has instructions for it.
    """

    settled: float = math.inf
    bfloat16: bool = False


NO_SHORTCUTS = Shortcuts()


@torch.inference_mode()
def label(
    network: Predictor,
    features: TextFeatures,
    offsets: Indices,
    temperature: float = 1.0,
    longest: float = math.inf,
    shortcuts: Shortcuts = NO_SHORTCUTS,
    only: Indices | None = None,
) -> tuple[Indices, Chances]:
    """Each variable's state and its probability, or zeros if its text has over `longest`.

    Text `i` owns the variables `offsets[i]:offsets[i + 1]`. `only` names the texts to label.
    """
    lengths = np.diff(offsets)
    texts = np.flatnonzero((lengths > 0) & (lengths <= longest))
    if only is not None:
        texts = np.intersect1d(texts, only)
    if (
        isinstance(network, SPEN)
        and type(network.energy) is LocalEnergy
        and network.settings.warm_start
    ):
        batches = _packed(network, features.ids, offsets, texts, temperature, shortcuts)
    else:
        batches = _padded(network, features, offsets, texts, temperature)
    labels, chances = np.zeros(offsets[-1], np.int64), np.zeros(offsets[-1], np.float32)
    with torch.autocast("cpu", enabled=False):  # an LSTM fails under it if the CPU lacks bfloat16
        for places, best, of_best in batches:
            labels[places], chances[places] = best, of_best
    return labels, chances


def _padded(
    network: Predictor, features: TextFeatures, offsets: Indices, texts: Indices, temperature: float
) -> Batches:
    """One text a row, which suits any network. A batch holds texts of like length."""
    sizes = np.maximum(np.diff(offsets), np.diff(features.offsets))
    device = next(network.parameters()).device
    texts = texts[np.argsort(-sizes[texts], kind="stable")]
    while len(texts):
        batch, texts = np.split(texts, [max(1, _PADDED_CELLS // sizes[texts[0]])])
        places, mask = grid(offsets, batch)
        best, logits = network.predict(features.batch(batch).to(device), *_tensors(device, mask))
        chances = softmax(logits.float() / temperature).gather(-1, best[..., None])[..., 0]
        yield places[mask], best.cpu().numpy()[mask], chances.cpu().numpy()[mask]


def _packed(
    network: SPEN,
    features: NDArray[np.int32],
    offsets: Indices,
    texts: Indices,
    temperature: float,
    shortcuts: Shortcuts,
) -> Batches:
    """Many texts a row. Descent's start is found for all, and the rest only where it is needed."""
    encoder, energy, all_lengths = network.encoder, network.energy, np.diff(offsets)
    assert isinstance(encoder, TokenEncoder) and isinstance(energy, LocalEnergy)
    device = energy.linear.weight.device
    dtype = torch.bfloat16 if shortcuts.bfloat16 and _has_bfloat16(device) else None
    numbers = torch.arange(network.states, dtype=torch.float32, device=device)
    settled = max(shortcuts.settled, 0.5)
    for batch, firsts, rows, width in pack(texts, all_lengths):
        lengths = all_lengths[batch]
        places = ranges(offsets[batch], lengths)
        # Cells are counted down the columns, as the encoder lays them out.
        cells = ranges(firsts % width, lengths) * rows + (firsts // width).repeat(lengths)
        sources = np.full((width, rows), -1)
        sources.reshape(-1)[cells] = places
        ids, mask = _tensors(device, features.take(sources, 0), sources >= 0)
        parts = encoder.parts(ids, mask, dtype)
        logits = encoder.project(parts, energy.linear)
        chances = (logits.float() / temperature).softmax(0)
        # Quicker than argmax, and right if a label has over half. Any other text descends.
        rounded = (numbers @ chances.round()).long()
        highest, best = (found.cpu().numpy()[cells] for found in (chances.amax(0), rounded))

        unsure = ~(np.minimum.reduceat(highest, lengths.cumsum() - lengths) > settled)
        if unsure.any():
            again = np.flatnonzero(unsure.repeat(lengths))
            sources, spots, owners = _one_row(cells[again], lengths[unsure])
            index, mask, owned = _tensors(device, sources.clip(0), sources[None] >= 0, owners)
            row = Parts(*(part.flatten(0, 1).index_select(0, index)[None] for part in parts))
            start, hidden = logits.T[index], encoder.project(row, energy.from_input).T.contiguous()
            end = network.descend(Context(mask, start[None], hidden[None], owned))[-1][0]
            best[again] = end.float().cpu().numpy().argmax(-1)[spots]
            highest[again] = chances.cpu().numpy()[best[again], cells[again]]
        yield places, best, highest


def _one_row(cells: Indices, lengths: Indices) -> tuple[Indices, Indices, Indices]:
    """The cells in a row with -1 between texts, their spots in it, and each spot's text."""
    numbers = np.arange(len(lengths)).repeat(lengths)
    spots = np.arange(len(cells)) + numbers
    row = np.full(round_up(int(spots[-1]) + 1, 64), -1)
    owners = np.zeros_like(row)
    row[spots], owners[spots] = cells, numbers
    return row, spots, np.maximum.accumulate(owners)


def _has_bfloat16(device: torch.device) -> bool:
    native = getattr(torch.cpu, "_is_avx512_bf16_supported", None)
    return (
        device.type == "cpu"
        and bool(native and native())
        and torch.backends.mkldnn.is_available()
        and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    )


def _tensors(device: torch.device, *arrays: np.ndarray) -> list[Tensor]:
    return [torch.from_numpy(array).to(device) for array in arrays]
