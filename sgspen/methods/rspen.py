"""R-SPEN: rank-based training on the points that inference passes (Rooshenas et al., 2018)."""

from typing import Any

import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.errors import require_at_least
from sgspen.networks.axes import one_hot, softmax
from sgspen.networks.spen import SPEN
from sgspen.training.guided import Guided


class RSPEN(Guided[SPEN]):
    """Make the energy order successive points of noisy descent as the reward does.

        hinge = max(0, α (R(y_high) - R(y_low)) - E(x, y_low) + E(x, y_high))

    The noise, `network.noise`, is the only exploration. With the recipe's parts (see `Guided`),
    the value V stands for R, and the anchor is to the best point of the path.

    Args:
        alpha: α, the energy margin for a unit of reward.
        rounded: Take the energy at each point's argmax, where its reward is taken.
        hinge: The weight of the hinge.
        noise_run: Above 1, runs of about so many tokens within a field share their noise.
    """

    predictor = SPEN

    def __init__(
        self,
        alpha: float = 1.0,
        rounded: bool = True,
        hinge: float = 1.0,
        noise_run: float = 1.0,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        require_at_least(1, noise_run=noise_run)
        self.alpha, self.rounded, self.hinge, self.noise_run = alpha, rounded, hinge, noise_run

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        network = self.network
        context = network.prepare(batch.features, batch.mask)
        with torch.no_grad():
            path = torch.stack(network.descend(context, self.noise_run))
        labels = path.argmax(-1)
        points = one_hot(labels, network.states) if self.rounded else softmax(path)

        bonus = self.learnt_bonus(batch, network.boundary_costs(context))
        values = self.values(batch, labels, bonus)
        energies = torch.stack([network.total_energy(context, point) for point in points])
        gap = values.diff(dim=0)
        paired = gap != 0
        violation = self.alpha * gap.abs() + gap.sign() * energies.diff(dim=0)
        losses = self.hinge * (violation.relu() * paired).sum(0)

        best = self.best_of(batch, labels, values, bonus)
        losses = losses + self.anchor_losses(batch, context.logits, best)
        self.meet_token_shares(labels[-1], batch.mask)

        return self.report(
            losses.mean() + self.edge_loss(batch, context, best) + self.l2_penalty(),
            avg_reward=self.reward(batch, labels[-1]),
            pair_share=paired,
            violated_margin_share=paired & (violation > 0),
        )
