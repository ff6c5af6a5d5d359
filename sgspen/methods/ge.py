"""GE: a CRF trained by generalized expectation from labelled features (Mann and McCallum, 2010)."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.errors import InputError, require_at_least
from sgspen.networks.crf import CRF
from sgspen.rules.kinds import MULTILABEL, Match
from sgspen.tasks import task_of
from sgspen.tokens.ragged import Flags
from sgspen.training.method import Method


class GE(Method[CRF]):
    """Where a word rule fires, the labels that it allows should hold `target` of the probability.

    GE can't use the rules about label changes, structure or the whole corpus.

    Args:
        score: How an expectation is compared with its target: `kl` or `squared` error.
        target: The probability of a rule's labels, together.
        first_label: Where a rule allows several labels, the weight of a second constraint that asks
            for the one named first. At 0, the random start chooses among them.
    """

    predictor = CRF
    rewarded = False

    def __init__(
        self,
        score: Literal["kl", "squared"] = "kl",
        target: float = 0.95,
        first_label: float = 0.0,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        require_at_least(0, first_label=first_label)
        self.score, self.target, self.first_label = score, target, first_label

    def on_fit_start(self) -> None:
        fires, allows = self.data.task.labelled_features(self.corpus.reward)
        if not len(allows):
            raise InputError("GE needs at least one rule with 'match' or 'words'")
        weights = np.ones(len(allows))
        if tie_breakers := self._tie_breakers():
            fires = np.hstack([fires, tie_breakers[0]])
            allows = np.vstack([allows, tie_breakers[1]])
            weights = np.append(weights, np.full(len(allows) - len(weights), self.first_label))
        self.fires = fires
        self.allows, self.weights = (
            torch.from_numpy(values).float().to(self.device) for values in (allows, weights)
        )

    def _tie_breakers(self) -> tuple[Flags, Flags] | None:
        """As labelled features. In a label set a rule asks for all of its labels, so none tie."""
        rules = self.corpus.rules
        narrowed = [
            replace(rule, label=rule.label[:1])
            for rule in rules.rules
            if isinstance(rule, Match) and len(rule.label) > 1 and rule.weight > 0
        ]
        if not (self.first_label and narrowed) or rules.task == MULTILABEL:
            return None
        reward = self.corpus.reward.under(narrowed)
        return task_of(reward.rules).labelled_features(reward)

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
            (distance.sum(-1) * (counts > 0) * self.weights).sum() + self.l2_penalty(),
            avg_reward=self.reward(batch, marginals.argmax(-1)),
        )
