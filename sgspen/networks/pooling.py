"""A convolution that is max-pooled over the variables.

Pooling keeps one peak for each example and filter, so gradients are taken at the peaks alone.
`windows` has a row for each variable of the batch, and `peaks[example, filter]` is such a row.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional


def windows_of(values: Tensor, size: int) -> Tensor:
    """From `[batch, variables, channels]`: what is around each variable, zero past the ends."""
    channels = values.shape[-1]
    padded = functional.pad(values, (0, 0, size // 2, size // 2))
    return padded.flatten(1).unfold(1, size * channels, channels).flatten(0, 1)


def sum_windows(windows: Tensor) -> Tensor:
    """Carries a gradient back through `windows_of`, from `[batch, variables, size, channels]`."""
    batch, variables, size, channels = windows.shape
    padded = windows.new_zeros(batch, variables + size - 1, channels)
    for offset in range(size):
        padded[:, offset : offset + variables] += windows[:, :, offset]
    return padded[:, size // 2 : size // 2 + variables]


def window_gradient(slopes: Tensor, peaks: Tensor, windows: Tensor, filters: Tensor) -> Tensor:
    """The gradient for `windows`, where `slopes` is that for the pooled values."""
    at_peaks = (slopes[..., None] * filters).flatten(0, 1)
    return at_peaks.new_zeros(windows.shape).index_add_(0, peaks.flatten(), at_peaks)


class PooledConvolution(torch.autograd.Function):
    """The pooled values and peaks of `bias[batch, variables, filters] + windows @ filters.T`."""

    @staticmethod
    def forward(bias: Tensor, windows: Tensor, filters: Tensor) -> tuple[Tensor, Tensor]:
        maps = torch.addmm(bias.flatten(0, 1), windows, filters.T).view_as(bias)
        # As a channels-last image: on a CPU that is ten times as fast as `maps.max(1)`.
        image, variables = maps[:, None].permute(0, 3, 1, 2), bias.shape[1]
        pooled, places = functional.max_pool2d(image, (1, variables), return_indices=True)
        starts = torch.arange(0, len(windows), variables, device=places.device)
        return pooled.flatten(1), places.flatten(1) + starts[:, None]

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Tensor, ...], output: tuple[Tensor, Tensor]) -> None:
        ctx.save_for_backward(output[1], *inputs[1:])

    @staticmethod
    def backward(ctx: Any, slopes: Tensor, _: Tensor) -> tuple[Tensor, Tensor | None, Tensor]:
        peaks, windows, filters = ctx.saved_tensors
        for_bias = slopes.new_zeros(len(windows), len(filters)).scatter_(0, peaks, slopes)
        for_windows = None
        if ctx.needs_input_grad[1]:
            for_windows = window_gradient(slopes, peaks, windows, filters)
        weights = slopes.T.to(windows.dtype)
        for_filters = functional.embedding_bag(
            peaks.T, windows, mode="sum", per_sample_weights=weights
        )
        return for_bias.unflatten(0, (len(peaks), -1)), for_windows, for_filters
