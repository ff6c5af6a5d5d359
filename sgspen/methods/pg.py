"""PG: REINFORCE with a recurrent policy (Williams, 1992)."""

from typing import Any, Literal

import torch
from torch import Tensor, nn

from sgspen.data.corpus import Batch, inputs_of
from sgspen.errors import require_at_least
from sgspen.networks.axes import Encoded, Mask, log_softmax, pick
from sgspen.networks.boundaries import Boundaries
from sgspen.networks.policy import Policy
from sgspen.training.guided import Guided

_BASELINE_DECAY = 0.9


class PG(Guided[Policy]):
    """Sample y from the policy and ascend (R(x, y) - b) log p(y | x).

    With the recipe's parts (see `Guided`), the value V stands for R, and the anchor is to the best
    sample.

    Args:
        baseline: b is an `ema` of the reward per variable, `parametric` in the encoder's state, or
            the mean reward of the example's other `samples`.
        samples: Sampled outputs for an example.
        entropy: The weight of an entropy bonus, which fades to zero over training.
        boundary: For tagging: the weight of a boundary model in V. A policy has none of its own.
    """

    predictor = Policy

    def __init__(
        self,
        baseline: Literal["ema", "parametric", "samples"] = "parametric",
        samples: int = 1,
        entropy: float = 0.0,
        boundary: float = 0.0,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        require_at_least(2 if baseline == "samples" else 1, samples=samples)
        self.baseline = baseline
        self.samples, self.entropy, self.boundary = samples, entropy, boundary
        self.boundaries: Boundaries | None = None
        # A frozen parameter, not a buffer: DDP would broadcast a buffer in evaluation too.
        self.mean_reward = nn.Parameter(torch.zeros(()), requires_grad=False)
        self.critic = None
        if baseline == "parametric":
            width = self.network_settings.width
            self.critic = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1))

    def build(self, task_state: dict[str, Any]) -> None:
        super().build(task_state)
        settings = self.with_boundary(self.boundary, task_state["labels"])
        self.boundaries = inputs_of(task_state).boundaries(settings)

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        policy = self.network
        encoded = policy.encoder(batch.features, batch.mask)
        repeated, mask = encoded.repeat(self.samples, 1, 1), batch.mask.repeat(self.samples, 1)
        labels = policy.unroll(repeated, sample=True).argmax(-1)
        self.meet_token_shares(labels, mask)

        odds = costs = None
        if self.boundaries:
            odds = self.boundaries(batch.features)
            costs = self.boundaries.costs(odds, batch.mask)
        points, bonus = labels.unflatten(0, (self.samples, -1)), self.learnt_bonus(batch, costs)
        values = self.values(batch, points, bonus)
        advantage, loss = self.advantage(values, encoded, batch.mask)

        log_probabilities = log_softmax(policy.logits_given(repeated, labels))
        entropy = -((log_probabilities.exp() * log_probabilities).sum(-1) * mask).sum(1)
        objective = advantage.flatten() * pick(log_probabilities, labels, mask)
        loss = loss - (objective + self.entropy * (1 - self.progress) * entropy).mean()

        best = self.best_of(batch, points, values, bonus)
        if self.anchor:
            loss = loss + self.anchor_losses(batch, policy.logits_given(encoded, best), best).mean()
        if self.boundaries and odds is not None:
            loss = loss + self.boundaries.loss(odds, best, batch.mask)
        avg_reward = self.reward(batch, points[0])
        return self.report(loss + self.l2_penalty(), avg_reward=avg_reward, entropy=entropy)

    def advantage(self, values: Tensor, encoded: Encoded, mask: Mask) -> tuple[Tensor, Tensor]:
        """V - b for `[sample, batch]`, and the loss that fits a parametric b."""
        if self.baseline == "samples":
            others = (values.sum(0) - values) / (self.samples - 1)
            return values - others, values.new_zeros(())
        rate = self.trainer.strategy.reduce(values.mean(0).sum() / mask.sum())
        self.mean_reward.lerp_(rate, 1 - _BASELINE_DECAY if self.global_step else 1)
        advantage = values - self.mean_reward * mask.sum(1)
        if self.critic is None:
            return advantage, advantage.new_zeros(())
        advantage = advantage - (self.critic(encoded.detach())[..., 0] * mask).sum(1)
        loss = nn.functional.smooth_l1_loss(advantage, torch.zeros_like(advantage))
        return advantage.detach(), loss
