"""The layer through which a pretrained encoder's vectors enter a network."""

import copy

import torch
from torch import Tensor, nn

from sgspen.networks.axes import Features, Mask
from sgspen.networks.pretrained import Pretrained
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.transformer import Pieces, pooled

_DROPOUT, _SCALE = 0.3, 0.5


class VectorReader(nn.Module):
    """A linear map of stored vectors. In fine-tuning it holds the encoder, and computes them."""

    def __init__(self, pretrained: Pretrained, settings: NetworkSettings) -> None:
        super().__init__()
        self.linear = nn.Linear(pretrained.width, settings.width)
        self.whole, self.transformer = pretrained.whole, None
        if settings.fine_tune:
            self.transformer = copy.deepcopy(pretrained.transformer.model)
            self.projection: Tensor
            self.register_buffer(
                "projection", torch.tensor(pretrained.projection), persistent=False
            )

    def forward(self, features: Features, mask: Mask) -> Tensor:
        """`[batch, rows, width]`. `mask` marks the rows that have a vector."""
        vectors = features.vectors
        if self.transformer is not None:
            assert features.pieces is not None
            states = pooled(self.transformer, Pieces(*features.pieces), int(mask.sum()), self.whole)
            flat = torch.addmm(self.projection[-1], states, self.projection[:-1])
            vectors = flat.new_zeros(*mask.shape, flat.shape[1]).index_put((mask,), flat)
        assert vectors is not None
        vectors = nn.functional.dropout(
            vectors.to(self.linear.weight.dtype), _DROPOUT, self.training
        )
        return _SCALE * self.linear(vectors)
