"""DVN: a deep value network, whose energy predicts the reward (Gygli et al., 2017)."""

from typing import Any

import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.errors import require_at_least
from sgspen.networks.axes import softmax
from sgspen.networks.spen import SPEN
from sgspen.training.method import Method


class DVN(Method[SPEN]):
    """Regress -E(x, y) to `scale` R(x, y), on inference's output and on samples around its path.

    Rules score only discrete labels, so a relaxed output has the reward of its argmax.

    Args:
        samples: Sampled outputs for an example.
        spread: The largest standard deviation of the noise that a sample adds to the logits.
        scale: Units of energy for a unit of reward.
        centred: Allow each example a constant offset, which inference can't see anyway.
    """

    predictor = SPEN

    def __init__(
        self,
        samples: int = 4,
        spread: float = 8.0,
        scale: float = 1.0,
        centred: bool = True,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        require_at_least(1, samples=samples)
        self.samples, self.spread, self.scale, self.centred = samples, spread, scale, centred

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        network = self.network
        context = network.prepare(batch.features, batch.mask)
        with torch.no_grad():
            path = torch.stack(network.descend(context))

        centres = path[torch.randint(len(path), (self.samples,))]
        spreads = self.spread * torch.rand(*centres.shape[:2], 1, 1, device=self.device)
        outputs = [path[-1], *(centres + spreads * torch.randn_like(centres))]

        labels = torch.stack(outputs).argmax(-1)
        rewards = torch.stack([self.reward(batch, point) for point in labels])
        energies = torch.stack(
            [network.total_energy(context, softmax(logits)) for logits in outputs]
        )
        error = energies + self.scale * rewards
        if self.centred:
            error = error - error.mean(0)

        best = labels[rewards.argmax(0), torch.arange(labels.shape[1])]
        self.meet_token_shares(labels[0], batch.mask)

        loss = error.square().mean() + self.edge_loss(batch, context, best) + self.l2_penalty()
        return self.report(loss, avg_reward=rewards[0])
