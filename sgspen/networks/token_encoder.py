"""The encoder that every tagging network shares. It runs once for a batch."""

import warnings

import torch
from torch import Tensor, nn

from sgspen.networks.axes import Convolution, Encoded, Features, Mask
from sgspen.networks.constants import GAIN
from sgspen.networks.settings import NetworkSettings
from sgspen.tokens.features import LISTS, PREFIX, SUFFIX, WORD

_SHUT = -1e4
_NAMING_COLUMNS = [WORD, PREFIX, SUFFIX, LISTS]

# cuDNN copies the LSTM's weights into one buffer, and says so; they are small.
warnings.filterwarnings("ignore", "RNN module weights are not part of", module=__name__)


class TokenEncoder(nn.Module):
    """Summed feature embeddings plus a linear map of a BiLSTM over them; zero on padding.

    Args:
        vectors: Gives a pretrained encoder's share of the sum.
    """

    def __init__(
        self, inputs: int, settings: NetworkSettings, vectors: nn.Module | None = None
    ) -> None:
        super().__init__()
        self.word_dropout, self.masking = settings.word_dropout, settings.masking
        self.embedding = nn.EmbeddingBag(inputs, settings.width, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.1 if vectors else 0.3)
        self.vectors = vectors
        self.recurrent = settings.lstm_width > 0
        if self.recurrent:
            self.rightward = nn.LSTM(settings.width, settings.lstm_width)
            self.leftward = nn.LSTM(settings.width, settings.lstm_width)
            self.merge = Convolution(2 * settings.lstm_width, settings.width, 1)

    def forward(self, features: Features, mask: Mask) -> Encoded:
        ids, shown = features.ids, mask
        if self.training and self.word_dropout:
            dropped = torch.rand(mask.shape, device=mask.device) < self.word_dropout
            ids = ids.clone()
            ids[..., WORD].masked_fill_(dropped, WORD)
        if self.training and self.masking:
            shown = torch.rand(mask.shape, device=mask.device) >= self.masking
            ids = ids.clone()
            for column in _NAMING_COLUMNS:
                ids[..., column].masked_fill_(~shown, column)

        # The LSTM wants the variables first, and ids are the cheapest thing to transpose.
        state = self.embedding(ids.transpose(0, 1).flatten(0, 1)).unflatten(0, mask.T.shape)
        if self.vectors:
            state = state + (self.vectors(features, mask) * shown[..., None]).transpose(0, 1)
        if self.training and self.masking:
            state = nn.functional.dropout(state, self.masking / 2)
        if self.recurrent:
            # Under autocast, a CPU with no bfloat16 instructions has no LSTM to run.
            with torch.autocast("cpu", enabled=False):
                recalled = self._both_ways(state, mask.T)
            state = state.add(self.merge(recalled), alpha=GAIN)
        return (state * mask.T[..., None].to(state.dtype)).transpose(0, 1).contiguous()

    def _both_ways(self, embedded: Tensor, mask: Tensor) -> Tensor:
        """One more input, which is 1 on padding, shuts every gate.

        A `PackedSequence` would do the same, but is much slower on a CPU.
        """
        inputs = embedded.new_empty(*mask.shape, embedded.shape[-1] + 1)
        inputs[..., :-1], inputs[..., -1] = embedded, ~mask
        weights: list[Tensor] = []
        for lstm in (self.rightward, self.leftward):
            from_input, *others = lstm.parameters()
            weights += [nn.functional.pad(from_input, (0, 1), value=_SHUT), *others]
        start = inputs.new_zeros(2, mask.shape[1], self.rightward.hidden_size)
        return torch.lstm(
            inputs,
            (start, start),
            weights,
            has_biases=True,
            num_layers=1,
            dropout=0.0,
            train=torch.is_grad_enabled(),
            bidirectional=True,
            batch_first=False,
        )[0]
