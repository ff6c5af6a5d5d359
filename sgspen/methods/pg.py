"""PG: REINFORCE with a recurrent policy (Williams, 1992)."""

from typing import Any, Literal

import torch
from torch import Tensor, nn

from sgspen.data.corpus import Batch
from sgspen.errors import require_at_least
from sgspen.networks.axes import log_softmax, pick
from sgspen.networks.policy import Policy
from sgspen.training.method import Method

_BASELINE_DECAY = 0.9


class PG(Method[Policy]):
    """Sample y from the policy and ascend (R(x, y) - b) log p(y | x).

    Args:
        baseline: b is an `ema` of the reward per variable, or `parametric` in the encoder's state.
        samples: Sampled outputs for an example.
        entropy: The weight of an entropy bonus, which fades to zero over training.
    """

    predictor = Policy

    def __init__(
        self,
        baseline: Literal["ema", "parametric"] = "parametric",
        samples: int = 1,
        entropy: float = 0.0,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        require_at_least(1, samples=samples)
        self.samples, self.entropy = samples, entropy
        # A frozen parameter, not a buffer: DDP would broadcast a buffer in evaluation too.
        self.mean_reward = nn.Parameter(torch.zeros(()), requires_grad=False)
        self.critic = None
        if baseline == "parametric":
            width = self.network_settings.width
            self.critic = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1))

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        policy = self.network
        encoded = policy.encoder(batch.features, batch.mask).repeat_interleave(self.samples, 0)
        ids, mask = (part.repeat_interleave(self.samples, 0) for part in (batch.ids, batch.mask))
        batch = batch._replace(ids=ids, mask=mask)

        labels = policy.unroll(encoded, sample=True).argmax(-1)
        rewards = self.reward(batch, labels)
        self.meet_token_shares(labels, mask)

        rate = self.trainer.strategy.reduce(rewards.sum() / batch.mask.sum())
        self.mean_reward.lerp_(rate, 1 - _BASELINE_DECAY if self.global_step else 1)
        advantage = rewards - self.mean_reward * batch.mask.sum(1)
        critic_loss: Tensor | float = 0.0
        if self.critic is not None:
            advantage = advantage - (self.critic(encoded.detach())[..., 0] * batch.mask).sum(1)
            critic_loss = nn.functional.smooth_l1_loss(advantage, torch.zeros_like(advantage))

        log_probabilities = log_softmax(policy.logits_given(encoded, labels))
        entropy = -((log_probabilities.exp() * log_probabilities).sum(-1) * batch.mask).sum(1)
        objective = advantage.detach() * pick(log_probabilities, labels, batch.mask)
        objective = objective + self.entropy * (1 - self.progress) * entropy

        loss = critic_loss - objective.mean() + self.l2_penalty()
        return self.report(loss, avg_reward=rewards, entropy=entropy)
