"""Where one field ends and the next begins, learnt once for all labels."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from sgspen.networks.axes import Features, Labels, Mask
from sgspen.networks.constants import HIGHEST_COST, LOWEST_COST, PRIOR, SPEED
from sgspen.tokens.features import SHAPE, SPACE


class Boundaries(nn.Module):
    """A logistic model of "the label changes before this token".

    It sees the shapes of that token and of the two before it, and whether a space precedes it.
    It can't see a word, so it can't learn the rules' mistakes by heart.
    """

    def __init__(self, inputs: int, weight: float) -> None:
        super().__init__()
        self.weight = weight
        self.by_distance = nn.Parameter(torch.zeros(inputs, 3))

    def forward(self, features: Features) -> Tensor:
        """The log-odds of a change, as `[batch, tokens]`."""
        shapes = nn.functional.embedding(features.ids[..., SHAPE], self.by_distance)
        total = nn.functional.embedding(features.ids[..., SPACE], self.by_distance)[..., 0]
        for distance in range(3):
            total = total + pad(shapes[..., distance], (distance, 0))[:, : total.shape[1]]
        return PRIOR + SPEED * total

    def costs(self, log_odds: Tensor, mask: Mask) -> Tensor:
        """What a change of label adds to the energy. Only `loss` trains it."""
        costs = self.weight * (-log_odds.detach()).clamp(LOWEST_COST, HIGHEST_COST) * mask
        costs[:, 0] = 0
        return costs

    def loss(self, log_odds: Tensor, labels: Labels, known: Mask) -> Tensor:
        both_known = known[:, 1:] & known[:, :-1]
        changes = (labels[:, 1:] != labels[:, :-1]).to(log_odds.dtype)
        losses = binary_cross_entropy_with_logits(log_odds[:, 1:], changes, reduction="none")
        # Scaled back, or this gradient would set off the clipping of all the others.
        return (losses * both_known).sum() / both_known.sum().clamp_min(1) / SPEED
