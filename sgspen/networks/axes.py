"""The shapes that networks pass around, and moves along the variable axis."""

import torch
from jaxtyping import Bool, Float, Int
from torch import Tensor
from torch.nn import functional

Features = Int[Tensor, "batch variables columns"]
Mask = Bool[Tensor, "batch variables"]
Encoded = Float[Tensor, "batch variables width"]
Logits = Float[Tensor, "batch variables states"]
Probabilities = Float[Tensor, "batch variables states"]
Labels = Int[Tensor, "batch variables"]
PerExample = Float[Tensor, " batch"]


def one_hot(labels: Labels, states: int) -> Probabilities:
    return functional.one_hot(labels, states).to(torch.get_default_dtype())


def pick(values: Logits, labels: Labels, mask: Mask) -> PerExample:
    """Sum each variable's value for its label."""
    return (values.gather(-1, labels[..., None])[..., 0] * mask).sum(-1)


def reverse(values: Tensor, mask: Mask) -> Tensor:
    """Reverse each row's real variables, and leave its padding at the end."""
    batch, size = mask.shape
    steps = torch.arange(size, device=mask.device)
    source = torch.where(mask, mask.sum(1, keepdim=True) - 1 - steps, steps)
    source = source + size * torch.arange(batch, device=mask.device)[:, None]
    return values.flatten(0, 1).index_select(0, source.flatten()).view(values.shape)


def windows(values: Tensor, size: int) -> Tensor:
    """Join each variable's vector with its neighbours', zero past the ends: a convolution's input."""
    padded = functional.pad(values, (0, 0, size // 2, size // 2))
    return torch.cat([padded[:, shift : shift + values.shape[1]] for shift in range(size)], -1)


def sum_windows(joined: Tensor, size: int) -> Tensor:
    """The transpose of `windows`: add each part back onto the variable that it came from."""
    parts = joined.chunk(size, -1)
    total = parts[size // 2].clone()
    for distance in range(1, size // 2 + 1):
        total[:, :-distance] += parts[size // 2 - distance][:, distance:]
        total[:, distance:] += parts[size // 2 + distance][:, :-distance]
    return total
