"""The shapes that networks pass around, and moves along the variable axis."""

from typing import Any, NamedTuple

import torch
from jaxtyping import Bool, Float, Int
from torch import Tensor, nn
from torch.nn import functional

Mask = Bool[Tensor, "batch variables"]
Encoded = Float[Tensor, "batch variables width"]
Logits = Float[Tensor, "batch variables states"]
Probabilities = Float[Tensor, "batch variables states"]
Labels = Int[Tensor, "batch variables"]
PerExample = Float[Tensor, " batch"]


class Features(NamedTuple):
    """What a network sees of a batch."""

    ids: Tensor
    """`[batch, tokens, columns]`, or for whole texts `[batch, ids]`."""
    vectors: Tensor | None = None
    """From a frozen pretrained encoder: `[batch, tokens, width]`, with one row for a whole text."""
    pieces: tuple[Tensor, ...] | None = None
    """The input of a pretrained encoder that is being fine-tuned."""

    def to(self, device: torch.device | str, **options: Any) -> "Features":
        vectors = None if self.vectors is None else self.vectors.to(device, **options)
        pieces = self.pieces and tuple(part.to(device, **options) for part in self.pieces)
        return Features(self.ids.to(device, **options), vectors, pieces)


def one_hot(labels: Labels, states: int) -> Probabilities:
    return functional.one_hot(labels, states).to(torch.get_default_dtype())


def pick(values: Logits, labels: Labels, weights: Tensor) -> PerExample:
    """Sum each variable's value for its label. `weights` may be a mask."""
    return (values.gather(-1, labels[..., None])[..., 0] * weights).sum(-1)


def reverse(values: Tensor, mask: Mask) -> Tensor:
    """Reverse each row's real variables, and leave its padding at the end."""
    batch, size = mask.shape
    steps = torch.arange(size, device=mask.device)
    source = torch.where(mask, mask.sum(1, keepdim=True) - 1 - steps, steps)
    source = source + size * torch.arange(batch, device=mask.device)[:, None]
    return values.flatten(0, 1).index_select(0, source.flatten()).view(values.shape)


def noise_in_runs(logits: Tensor, mean_length: float) -> Tensor:
    """Noise for `[..., variables, states]`. It is standard normal if `mean_length` is 1.

    Otherwise the variables of a run share their noise, which can then relabel a whole field. A
    run ends where the best label changes, and at random, once in `mean_length` variables. Its
    noise has a log-normal size, so that a few runs change while most stay.
    """
    noise = torch.randn_like(logits)
    if mean_length == 1:
        return noise
    noise = noise * torch.randn_like(noise[..., :1]).exp()
    labels = logits.argmax(-1)
    ends_run = torch.rand_like(logits[..., 1:, 0]) < 1 / mean_length
    runs = functional.pad(ends_run | (labels[..., 1:] != labels[..., :-1]), (1, 0)).cumsum(-1)
    return noise.gather(-2, runs[..., None].expand_as(noise))


def softmax(logits: Logits) -> Probabilities:
    """Over the states. On a CPU it is ten times as fast when they aren't the innermost axis."""
    return logits.movedim(-1, 0).softmax(0).movedim(0, -1).contiguous()


def log_softmax(logits: Logits) -> Logits:
    return logits.movedim(-1, 0).log_softmax(0).movedim(0, -1)


def convolve(values: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """Slide `weight[out, in, size]` along `[batch, variables, in]`, with zeros past the ends."""
    # As a channels-last image the values need no copy, which conv1d would make.
    image, padding = values[:, None].permute(0, 3, 1, 2), (0, weight.shape[-1] // 2)
    return functional.conv2d(image, weight[:, :, None], bias, padding=padding)[:, :, 0].mT


def transposed(weight: Tensor) -> Tensor:
    """The weight of the convolution that carries a gradient back through `weight`'s."""
    return weight.transpose(0, 1).flip(-1)


class Convolution(nn.Conv1d):
    """Takes and returns `[batch, variables, channels]`. At size 1 it is a faster `Linear`."""

    def forward(self, values: Tensor) -> Tensor:
        return convolve(values, self.weight, self.bias)
