"""DVN: a deep value network, whose energy predicts the reward (Gygli et al., 2017)."""

from typing import Any

import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.errors import require_at_least
from sgspen.networks.axes import noise_in_runs, softmax
from sgspen.networks.spen import SPEN
from sgspen.training.guided import Guided


class DVN(Guided[SPEN]):
    """Regress -E(x, y) to `scale` R(x, y), on inference's output and on samples around its path.

    Rules score only discrete labels, so a relaxed output has the reward of its argmax. With the
    recipe's parts (see `Guided`), the value V stands for R, and the anchor is to the best sample.

    Args:
        samples: Sampled outputs for an example.
        spread: The largest standard deviation of the noise that a sample adds to the logits.
        scale: Units of energy for a unit of reward.
        centred: Allow each example a constant offset, which inference can't see anyway.
        regression: The weight of the squared error.
        noise_run: Above 1, runs of about so many tokens within a field share their noise.
    """

    predictor = SPEN

    def __init__(
        self,
        samples: int = 4,
        spread: float = 8.0,
        scale: float = 1.0,
        centred: bool = True,
        regression: float = 1.0,
        noise_run: float = 1.0,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        require_at_least(1, samples=samples, noise_run=noise_run)
        self.samples, self.spread, self.scale, self.centred = samples, spread, scale, centred
        self.regression, self.noise_run = regression, noise_run

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        network = self.network
        context = network.prepare(batch.features, batch.mask)
        with torch.no_grad():
            path = torch.stack(network.descend(context))

        centres = path[torch.randint(len(path), (self.samples,))]
        spreads = self.spread * torch.rand(*centres.shape[:2], 1, 1, device=self.device)
        outputs = [path[-1], *(centres + spreads * noise_in_runs(centres, self.noise_run))]

        labels = torch.stack(outputs).argmax(-1)
        bonus = self.learnt_bonus(batch, network.boundary_costs(context))
        values = self.values(batch, labels, bonus)
        energies = torch.stack(
            [network.total_energy(context, softmax(logits)) for logits in outputs]
        )
        error = energies + self.scale * values
        if self.centred:
            error = error - error.mean(0)
        losses = self.regression * error.square().mean(0)

        best = self.best_of(batch, labels, values, bonus)
        losses = losses + self.anchor_losses(batch, context.logits, best)
        self.meet_token_shares(labels[0], batch.mask)

        loss = losses.mean() + self.edge_loss(batch, context, best) + self.l2_penalty()
        return self.report(loss, avg_reward=self.reward(batch, labels[0]))
