"""DVN: a deep value network, whose energy predicts the reward (Gygli et al., 2017)."""

from typing import Any

import torch
from torch import Tensor

from sgspen.data.task import Batch
from sgspen.methods.base import Method
from sgspen.networks.axes import one_hot
from sgspen.networks.spen import SPEN


class DVN(Method[SPEN]):
    """Regress -E(x, y) to `scale` R(x, y), on inference's output and on samples around it.

    Rules score only discrete labels, so both kinds of output are rounded.

    Args:
        samples: Sampled outputs for an example.
        resample: In a sample, the largest share of variables that take a uniformly random state.
        scale: Units of energy for a unit of reward.
    """

    predictor = SPEN

    def __init__(
        self, samples: int = 3, resample: float = 0.3, scale: float = 1.0, **shared: Any
    ) -> None:
        super().__init__(**shared)
        self.samples, self.resample, self.scale = samples, resample, scale

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        network = self.network
        context = network.prepare(batch.features, batch.mask)
        with torch.no_grad():
            inferred = network.descend(context)[-1].argmax(-1)

        copies = inferred.expand(self.samples, -1, -1)
        shares = self.resample * torch.rand(*copies.shape[:2], 1, device=self.device)
        changed = torch.rand(copies.shape, device=self.device) < shares
        sampled = torch.where(changed, torch.randint_like(copies, network.states), copies)

        outputs = [inferred, *sampled]
        rewards = torch.stack([self.reward(batch, labels) for labels in outputs])
        energies = [network.energy(context, one_hot(labels, network.states)) for labels in outputs]
        error = torch.stack(energies) + self.scale * rewards

        return self.report(error.square().mean() + self.l2_penalty(), avg_reward=rewards[0])
