"""R-SPEN: rank-based training on the points that inference passes (Rooshenas et al., 2018)."""

from typing import Any

import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.networks.axes import one_hot, softmax
from sgspen.networks.spen import SPEN
from sgspen.training.method import Method


class RSPEN(Method[SPEN]):
    """Make the energy order successive points of noisy descent as the reward does.

        hinge = max(0, α (R(y_high) - R(y_low)) - E(x, y_low) + E(x, y_high))

    The noise, `network.noise`, is the only exploration.

    Args:
        alpha: α, the energy margin for a unit of reward.
        rounded: Take the energy at each point's argmax, where its reward is taken.
    """

    predictor = SPEN

    def __init__(self, alpha: float = 1.0, rounded: bool = True, **shared: Any) -> None:
        super().__init__(**shared)
        self.alpha, self.rounded = alpha, rounded

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        network = self.network
        context = network.prepare(batch.features, batch.mask)
        with torch.no_grad():
            path = torch.stack(network.descend(context))
        labels = path.argmax(-1)
        points = one_hot(labels, network.states) if self.rounded else softmax(path)

        rewards = torch.stack([self.reward(batch, point) for point in labels])
        energies = torch.stack([network.total_energy(context, point) for point in points])
        gap = rewards.diff(dim=0)
        paired = gap != 0
        violation = self.alpha * gap.abs() + gap.sign() * energies.diff(dim=0)

        best = labels[rewards.argmax(0), torch.arange(labels.shape[1])]
        self.meet_token_shares(labels[-1], batch.mask)

        hinge = (violation.relu() * paired).sum(0).mean()
        return self.report(
            hinge + self.edge_loss(batch, context, best) + self.l2_penalty(),
            avg_reward=rewards[-1],
            pair_share=paired,
            violated_margin_share=paired & (violation > 0),
        )
