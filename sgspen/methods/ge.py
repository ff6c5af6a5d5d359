"""GE: a CRF trained by generalized expectation from labelled features (Mann and McCallum, 2010)."""

from typing import Any, Literal

import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.errors import InputError
from sgspen.networks.crf import CRF
from sgspen.training.method import Method


class GE(Method[CRF]):
    """Where a word rule fires, the labels that it allows should hold `target` of the probability.

    GE can't use the rules about label changes, structure or the whole corpus.

    Args:
        score: How an expectation is compared with its target: `kl` or `squared` error.
        target: The probability of a rule's labels, together.
    """

    predictor = CRF
    rewarded = False

    def __init__(
        self, score: Literal["kl", "squared"] = "kl", target: float = 0.95, **shared: Any
    ) -> None:
        super().__init__(**shared)
        self.score, self.target = score, target

    def on_fit_start(self) -> None:
        self.fires, allows = self.data.task.labelled_features(self.corpus.reward)
        if not len(allows):
            raise InputError("GE needs at least one rule with 'match' or 'words'")
        self.allows = torch.from_numpy(allows).to(self.device).float()

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        marginals = self.network(batch.features, batch.mask).exp()
        places, mask = self.corpus.grid(batch.ids.cpu().numpy())
        fires = torch.from_numpy(self.fires[places[mask]]).to(self.device).float()

        counts = fires.sum(0)
        allowed = (fires.T @ marginals[batch.mask] * self.allows).sum(1)
        expected = (allowed / counts.clamp_min(1)).clamp(1e-6, 1 - 1e-6)

        target = torch.tensor([self.target, 1 - self.target], device=self.device)
        both = torch.stack([expected, 1 - expected], -1)
        if self.score == "kl":
            distance = torch.xlogy(target, target) - target * both.log()
        else:
            distance = (target - both).square()

        return self.report(
            (distance.sum(-1) * (counts > 0)).sum() + self.l2_penalty(),
            avg_reward=self.reward(batch, marginals.argmax(-1)),
        )
