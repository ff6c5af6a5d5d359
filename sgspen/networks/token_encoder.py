"""The encoder that every predictor shares. It runs once for a batch."""

import warnings
from typing import NamedTuple

import torch
from torch import Tensor, nn

from sgspen.networks.axes import Convolution, Encoded, Features, Mask
from sgspen.networks.settings import NetworkSettings
from sgspen.tokens.features import WORD

GAIN = 3.0
"""Scales up layers whose default initialisation would make them learn too slowly."""
_SHUT = -1e4

# cuDNN copies the LSTM's weights into one buffer, and says so; they are small.
warnings.filterwarnings("ignore", "RNN module weights are not part of", module=__name__)


class Parts(NamedTuple):
    """What the encoder's state is a linear map of."""

    embedded: Tensor
    recalled: Tensor
    """The outputs of the LSTM in both directions."""


class TokenEncoder(nn.Module):
    """Summed feature embeddings plus a linear map of a BiLSTM over them; zero on padding.

    Padding clears the LSTM's memory, so a row may hold several texts with a gap after each.
    """

    def __init__(self, inputs: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.word_dropout = settings.word_dropout
        self.embedding = nn.EmbeddingBag(inputs, settings.width, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.recurrent = settings.lstm_width > 0
        if self.recurrent:
            self.rightward = nn.LSTM(settings.width, settings.lstm_width)
            self.leftward = nn.LSTM(settings.width, settings.lstm_width)
            self.merge = Convolution(2 * settings.lstm_width, settings.width, 1)

    def forward(self, features: Features, mask: Mask) -> Encoded:
        if self.training and self.word_dropout:
            dropped = torch.rand(mask.shape, device=mask.device) < self.word_dropout
            features = features.clone()
            features[..., WORD].masked_fill_(dropped, WORD)
        # The LSTM wants the variables first, and ids are the cheapest thing to transpose.
        state, recalled = self.parts(features.transpose(0, 1), mask.T)
        if self.recurrent:
            state = state.add(self.merge(recalled), alpha=GAIN)
        return (state * mask.T[..., None].to(state.dtype)).transpose(0, 1).contiguous()

    def parts(self, features: Tensor, mask: Tensor, dtype: torch.dtype | None = None) -> Parts:
        """Takes and gives `[variables, batch, ...]`. The LSTM computes in `dtype`."""
        embedded = self.embedding(features.flatten(0, 1)).unflatten(0, mask.shape)
        if not self.recurrent:
            return Parts(embedded, embedded[..., :0])
        # Under autocast, a CPU with no bfloat16 instructions has no LSTM to run.
        with torch.autocast("cpu", enabled=False):
            recalled = self._both_ways(embedded, mask, dtype)
        return Parts(embedded, recalled.to(embedded.dtype))

    def project(self, parts: Parts, layer: Convolution) -> Tensor:
        """A layer of size 1 over the state, as `[outputs, cells]`, without making the state."""
        filters, bias = layer.parameters()
        weight = filters[..., 0]
        embedded, recalled = (part.flatten(0, 1).T for part in parts)
        if not self.recurrent:
            return bias[:, None].addmm(weight, embedded)
        merge, shift = self.merge.parameters()
        projected = bias.addmv(weight, shift, alpha=GAIN)[:, None].addmm(weight, embedded)
        return projected.addmm(weight @ merge[..., 0], recalled, alpha=GAIN)

    def _both_ways(self, embedded: Tensor, mask: Tensor, dtype: torch.dtype | None) -> Tensor:
        """One more input, which is 1 on padding, shuts every gate.

        A `PackedSequence` would do for one text a row, but is much slower on a CPU.
        """
        inputs = embedded.new_empty(*mask.shape, embedded.shape[-1] + 1, dtype=dtype)
        inputs[..., :-1], inputs[..., -1] = embedded, ~mask
        weights: list[Tensor] = []
        for lstm in (self.rightward, self.leftward):
            from_input, *others = lstm.parameters()
            weights += [nn.functional.pad(from_input, (0, 1), value=_SHUT), *others]
        start = inputs.new_zeros(2, mask.shape[1], self.rightward.hidden_size)
        return torch.lstm(
            inputs,
            (start, start),
            [weight.to(inputs.dtype) for weight in weights],
            has_biases=True,
            num_layers=1,
            dropout=0.0,
            train=torch.is_grad_enabled(),
            bidirectional=True,
            batch_first=False,
        )[0]
