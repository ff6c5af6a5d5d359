"""The encoder that every predictor shares. It runs once for a batch."""

import torch
from torch import nn

from sgspen.networks.axes import Convolution, Encoded, Features, Mask, reverse
from sgspen.networks.settings import NetworkSettings
from sgspen.text.features import WORD

GAIN = 3.0
"""Scales up layers whose default initialisation would make them learn too slowly."""


class TokenEncoder(nn.Module):
    """Summed feature embeddings plus a linear map of a BiLSTM over them; zero on padding."""

    def __init__(self, inputs: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.word_dropout = settings.word_dropout
        self.embedding = nn.EmbeddingBag(inputs, settings.width, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.recurrent = settings.lstm_width > 0
        if self.recurrent:
            # Two one-way LSTMs: a packed bidirectional one is much slower on a CPU.
            self.rightward = nn.LSTM(settings.width, settings.lstm_width, batch_first=True)
            self.leftward = nn.LSTM(settings.width, settings.lstm_width, batch_first=True)
            self.merge = Convolution(2 * settings.lstm_width, settings.width, 1)

    def forward(self, features: Features, mask: Mask) -> Encoded:
        if self.training and self.word_dropout:
            dropped = torch.rand(mask.shape, device=mask.device) < self.word_dropout
            features = features.clone()
            features[..., WORD].masked_fill_(dropped, WORD)
        state = self.embedding(features.flatten(0, 1)).unflatten(0, mask.shape)
        if self.recurrent:
            leftward = reverse(self.leftward(reverse(state, mask))[0], mask)
            both = torch.cat([self.rightward(state)[0], leftward], -1)
            state = state.add(self.merge(both), alpha=GAIN)
        return state * mask[..., None]
