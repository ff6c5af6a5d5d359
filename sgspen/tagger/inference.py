"""Runs a network over the tokens of many texts, in the batches that suit it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sgspen.networks.axes import softmax
from sgspen.networks.encoder import Parts, TokenEncoder
from sgspen.networks.energies import Context, LocalEnergy
from sgspen.networks.predictor import Predictor
from sgspen.networks.spen import SPEN
from sgspen.tagger.confidence import TEMPERATURE
from sgspen.tagger.packing import pack, round_up
from sgspen.tokens.ragged import ranges
from sgspen.tokens.splitting import MAX_TOKENS, Indices, Tokens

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


@torch.inference_mode()
def label(
    network: Predictor, features: NDArray[np.int32], tokens: Tokens, shortcuts: Shortcuts
) -> tuple[Indices, Chances]:
    """Each token's label number and its probability, or zeros if its text is over-long."""
    lengths = tokens.lengths
    texts = np.flatnonzero((lengths > 0) & (lengths <= MAX_TOKENS))
    if (
        isinstance(network, SPEN)
        and type(network.energy) is LocalEnergy
        and network.settings.warm_start
    ):
        batches = _packed(network, features, tokens, texts, shortcuts)
    else:
        batches = _padded(network, features, tokens, texts)
    labels, chances = np.zeros(len(features), np.int64), np.zeros(len(features), np.float32)
    with torch.autocast("cpu", enabled=False):  # an LSTM fails under it if the CPU lacks bfloat16
        for places, best, of_best in batches:
            labels[places], chances[places] = best, of_best
    return labels, chances


def _padded(
    network: Predictor, features: NDArray[np.int32], tokens: Tokens, texts: Indices
) -> Batches:
    """One text a row, which suits any network. A batch holds texts of like length."""
    lengths, device = tokens.lengths, next(network.parameters()).device
    texts = texts[np.argsort(-lengths[texts], kind="stable")]
    while len(texts):
        batch, texts = np.split(texts, [_PADDED_CELLS // lengths[texts[0]]])
        places, mask = tokens.grid(batch)
        best, logits = network.predict(*_tensors(device, features[places], mask))
        chances = softmax(logits.float() / TEMPERATURE).gather(-1, best[..., None])[..., 0]
        yield places[mask], best.cpu().numpy()[mask], chances.cpu().numpy()[mask]


def _packed(
    network: SPEN, features: NDArray[np.int32], tokens: Tokens, texts: Indices, shortcuts: Shortcuts
) -> Batches:
    """Many texts a row. Descent's start is found for all, and the rest only where it is needed."""
    encoder, energy, all_lengths = network.encoder, network.energy, tokens.lengths
    assert isinstance(encoder, TokenEncoder) and isinstance(energy, LocalEnergy)
    device = energy.linear.weight.device
    dtype = torch.bfloat16 if shortcuts.bfloat16 and _has_bfloat16(device) else None
    numbers = torch.arange(network.states, dtype=torch.float32, device=device)
    settled = max(shortcuts.settled, 0.5)
    for batch, firsts, rows, width in pack(texts, all_lengths):
        lengths = all_lengths[batch]
        places = ranges(tokens.offsets[batch], lengths)
        # Cells are counted down the columns, as the encoder lays them out.
        cells = ranges(firsts % width, lengths) * rows + (firsts // width).repeat(lengths)
        sources = np.full((width, rows), -1)
        sources.reshape(-1)[cells] = places
        grid, mask = _tensors(device, features.take(sources, 0), sources >= 0)
        parts = encoder.parts(grid, mask, dtype)
        logits = encoder.project(parts, energy.linear)
        chances = (logits.float() / TEMPERATURE).softmax(0)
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
