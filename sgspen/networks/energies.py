"""Energies E(x, y) over relaxed outputs. Lower is better."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from sgspen.networks.axes import (
    Convolution,
    Encoded,
    Logits,
    Mask,
    PerExample,
    Probabilities,
    convolve,
    transposed,
)
from sgspen.networks.constants import GAIN
from sgspen.networks.pooling import PooledConvolution, sum_windows, window_gradient, windows_of
from sgspen.networks.settings import NetworkSettings


class Context(NamedTuple):
    """All of an energy that depends on x alone, so that descent doesn't compute it again."""

    mask: Mask
    logits: Logits
    """The scores of the term that is linear in y; zero if there is none."""
    hidden: Tensor
    """The input's share of the first hidden layer."""
    boundary_odds: Tensor | None = None
    """`[batch, variables]`: the log-odds that the label changes before a token."""
    cut_odds: Tensor | None = None
    """The log-odds that a field ends there although the label doesn't change."""


def _linear_score(context: Context, probabilities: Probabilities) -> PerExample:
    return ((context.logits * probabilities).sum(-1) * context.mask).sum(1)


class Energy(nn.Module, ABC):
    @abstractmethod
    def prepare(self, encoded: Encoded, mask: Mask) -> Context: ...

    @abstractmethod
    def forward(self, context: Context, probabilities: Probabilities) -> PerExample: ...

    def gradient(self, context: Context, probabilities: Probabilities) -> Logits:
        """dE/dy. Override it with a closed form for speed."""
        return torch.func.grad(lambda y: self(context, y).sum())(probabilities)


class LocalEnergy(Energy):
    """The default energy: a linear term, a layer over three neighbouring labels, and counts.

    E = Σ_t [ -s_t·y_t + v·softplus(W h_t + U [y_t-1, y_t, y_t+1]) ] + MLP(log(1 + Σ_t y_t))
    """

    def __init__(self, states: int, settings: NetworkSettings) -> None:
        super().__init__()
        hidden = settings.energy_width
        self.linear = Convolution(settings.width, states, 1)
        self.from_input = Convolution(settings.width, hidden, 1)
        self.from_labels = Convolution(states, hidden, 3, bias=False)
        self.output = nn.Linear(hidden, 1, bias=False)
        self.count_term = settings.count_term
        if self.count_term:
            self.from_counts = nn.Linear(states, hidden)
            self.count_output = nn.Linear(hidden, 1, bias=False)

    def prepare(self, encoded: Encoded, mask: Mask) -> Context:
        return Context(mask, self.linear(encoded), self.from_input(encoded))

    def forward(self, context: Context, probabilities: Probabilities) -> PerExample:
        y = probabilities * context.mask[..., None]
        local = GAIN * self.output(softplus(self._hidden(context, y)))[..., 0] * context.mask
        energy = local.sum(1) - _linear_score(context, probabilities)
        if self.count_term:
            energy = energy + self.count_output(softplus(self.from_counts(y.sum(1).log1p())))[:, 0]
        return energy

    def gradient(self, context: Context, probabilities: Probabilities) -> Logits:
        mask = context.mask[..., None].to(probabilities.dtype)
        y = probabilities * mask
        back = GAIN**2 * self.output.weight[..., None] * transposed(self.from_labels.weight)
        slopes = self._hidden(context, y).sigmoid() * mask
        gradient = convolve(slopes, back) - context.logits
        if self.count_term:
            counts = y.sum(1)
            slopes = self.from_counts(counts.log1p()).sigmoid() * self.count_output.weight
            gradient = gradient + (slopes @ self.from_counts.weight / (1 + counts))[:, None]
        return gradient * mask

    def _hidden(self, context: Context, y: Probabilities) -> Tensor:
        return context.hidden.add(self.from_labels(y), alpha=GAIN)


class TextCNNEnergy(Energy):
    """The paper's energy: a max-pooled text CNN over tokens joined with y, then a 2-layer MLP.

    A convolution is linear, so its part over the tokens is computed once, in `prepare`. A warm
    start needs a term that is linear in y, and adds one.
    """

    SIZES = (3, 5, 7)

    def __init__(self, states: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.states, filters = states, settings.energy_width
        self.from_input = nn.ModuleList(Convolution(settings.width, filters, k) for k in self.SIZES)
        self.from_labels = nn.ModuleList(
            Convolution(states, filters, k, bias=False) for k in self.SIZES
        )
        self.linear = Convolution(settings.width, states, 1) if settings.warm_start else None
        self.dense = nn.Linear(len(self.SIZES) * filters, 2 * filters)
        self.output = nn.Linear(2 * filters, 1, bias=False)

    def prepare(self, encoded: Encoded, mask: Mask) -> Context:
        hidden = torch.cat([layer(encoded) for layer in self.from_input], -1)
        hidden = hidden.masked_fill(~mask[..., None], -torch.inf)
        zeros = encoded.new_zeros(*mask.shape, self.states)
        return Context(mask, self.linear(encoded) if self.linear else zeros, hidden)

    def forward(self, context: Context, probabilities: Probabilities) -> PerExample:
        windows = self._windows(context, probabilities)
        pooled, _ = PooledConvolution.apply(context.hidden, windows, self._filters())
        energy = self.output(softplus(self.dense(softplus(pooled))))[:, 0]
        return energy - _linear_score(context, probabilities)

    def gradient(self, context: Context, probabilities: Probabilities) -> Logits:
        windows, filters = self._windows(context, probabilities), self._filters()
        pooled, peaks = PooledConvolution.apply(context.hidden, windows, filters)
        slopes = self.dense(softplus(pooled)).sigmoid() * self.output.weight
        slopes = slopes @ self.dense.weight * pooled.sigmoid()
        by_window = window_gradient(slopes, peaks, windows, filters)
        gradient = sum_windows(by_window.view(*context.mask.shape, -1, self.states))
        return (gradient - context.logits) * context.mask[..., None]

    def _windows(self, context: Context, probabilities: Probabilities) -> Tensor:
        return windows_of(probabilities * context.mask[..., None], max(self.SIZES))

    def _filters(self) -> Tensor:
        """A row for each filter over y, padded to the widest window."""
        margins = [(max(self.SIZES) - size) // 2 for size in self.SIZES]
        weights = zip(self.from_labels.parameters(), margins, strict=True)
        padded = [nn.functional.pad(weight, (margin, margin)) for weight, margin in weights]
        return torch.cat(padded).mT.flatten(1)


ENERGIES: dict[str, Callable[[int, NetworkSettings], Energy]] = {
    "local": LocalEnergy,
    "cnn": TextCNNEnergy,
}
