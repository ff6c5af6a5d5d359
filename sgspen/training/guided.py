"""The parts of SG-SPEN's recipe that need no search, so that any method can have them."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.errors import InputError, require_at_least
from sgspen.networks.axes import Labels, Logits, PerExample, log_softmax, pick
from sgspen.search.opinion import LOG_PROBABILITY_FLOOR
from sgspen.search.reward import Bonus, bonus_of
from sgspen.search.rule_search import implied_default
from sgspen.tokens.segments import UNSCORED
from sgspen.training.memory import SearchMemory
from sgspen.training.method import Method, Network

_BLEND_RAMP, _BOUNDARY_RAMP = (0.1, 0.5), (0.0, 0.1)
"""The shares of training between which these two enter the value."""
_BLEND_BESIDE_SHARES = 0.5
"""At full weight, a network that is sure of itself would outbid a `share` rule's price."""


class Guided(Method[Network]):
    """Ranks labels by a value V, and may hold the network to the best, y*, that it has met.

        V(y) = R(y) + blend · Σ_t log p̄_t(y_t) - boundary costs(y)
        anchor loss = -anchor · Σ_t w_t log p_t(y*_t)

    R is the reward. p is the network's probability, and p̄ the averaged network's, with a floor.
    w_t is 1, or `unknown` for a token that no rule covers.

    Args:
        anchor: The weight of the cross-entropy to y*.
        unknown: w_t for a token that no rule covers, unless y* puts it in a field.
        memory: Keep each example's best labels, and use them when a step finds none better.
        blend: The weight that the averaged network's log-probability reaches in V.
    """

    def __init__(
        self,
        anchor: float = 0.0,
        unknown: float = 0.5,
        memory: bool = False,
        blend: float = 0.0,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        require_at_least(0, anchor=anchor, unknown=unknown, blend=blend)
        self.anchor, self.unknown, self.remembers, self.blend = anchor, unknown, memory, blend
        settings = self.network_settings
        if anchor and settings.energy == "cnn" and not settings.warm_start:
            raise InputError(
                "the anchor needs a linear term: set anchor to 0 or warm_start to true"
            )

    @torch.no_grad()
    def learnt_bonus(self, batch: Batch, boundary_costs: Tensor | None) -> Bonus:
        """V less R: what has been learnt, which fills the rules' gaps and may overrule one."""
        bonus = torch.zeros(*batch.mask.shape, self.network.states + 1, device=self.device)
        most = self.blend * (_BLEND_BESIDE_SHARES if self.prices else 1)
        if blend := np.interp(self.progress, _BLEND_RAMP, (0, most)):
            opinion = log_softmax(self.averaged.start(batch.features, batch.mask))
            bonus[..., :-1] = blend * opinion.clamp_min(LOG_PROBABILITY_FLOOR)
        bonus[..., :-1] += torch.from_numpy(self._implied_default).to(self.device)
        if boundary_costs is not None:
            bonus[..., -1] = -np.interp(self.progress, _BOUNDARY_RAMP, (0, 1)) * boundary_costs
        return bonus.cpu().numpy()

    def value(self, batch: Batch, labels: Labels, bonus: Bonus) -> PerExample:
        examples, chosen = batch.ids.cpu().numpy(), labels.cpu().numpy()
        reward = self.priced_reward
        values = reward(examples, chosen) + bonus_of(chosen, bonus, reward.lengths[examples])
        return torch.from_numpy(values).to(self.device)

    def values(self, batch: Batch, points: Tensor, bonus: Bonus) -> Tensor:
        """V of `[point, batch, variables]`, counted as reward queries."""
        self.queries.add(points.shape[0] * points.shape[1])
        return torch.stack([self.value(batch, labels, bonus) for labels in points]).float()

    def best_of(self, batch: Batch, points: Tensor, values: Tensor, bonus: Bonus) -> Labels:
        """y*, given this step's points and their values."""
        return self.or_remembered(batch, points[values.argmax(0), range(points.shape[1])], bonus)

    def or_remembered(self, batch: Batch, found: Labels, bonus: Bonus) -> Labels:
        """For each example, the better of `found` and its remembered labels, which it replaces."""
        if not self.remembers:
            return found
        examples, best = batch.ids.cpu().numpy(), found.cpu().numpy()
        recalled = self.memory.recall(examples, best)
        self.queries.add(len(examples))
        recalled_value = self.value(batch, torch.from_numpy(recalled), bonus)
        is_better = (recalled_value > self.value(batch, found, bonus)).cpu().numpy()
        best = np.where(is_better[:, None], recalled, best)
        if len(self.corpus.labelled):  # nothing that is found outranks what is given
            given = self.corpus.given(examples)
            best = np.where(given == UNSCORED, best, given)
        self.memory.store(examples, best, self.global_step)
        return torch.from_numpy(best).to(self.device)

    def anchor_losses(self, batch: Batch, logits: Logits, best: Labels) -> PerExample:
        return -self.anchor * pick(log_softmax(logits), best, self.evidence(batch, best))

    def evidence(self, batch: Batch, best: Labels) -> Tensor:
        """w_t. What no rule covers is unknown, and mustn't be taught as firmly as the rest."""
        if self.unknown == 1 or not self.anchor:
            return batch.mask
        examples, labels = batch.ids.cpu().numpy(), best.cpu().numpy()
        known = self.data.task.is_evident(self.corpus.reward, examples, labels)
        return batch.mask * torch.where(torch.from_numpy(known), 1.0, self.unknown).to(self.device)

    def setup(self, stage: str) -> None:
        super().setup(stage)
        self._implied_default = implied_default(self.corpus.rules)
        if stage == "fit":
            self.memory = SearchMemory(self.corpus)

    def on_train_batch_end(self, outputs: Any, batch: Batch, batch_idx: int) -> None:
        is_last = self.trainer.is_last_batch or self.global_step == self.trainer.max_steps
        if self.remembers and is_last:
            self.memory.merge_ranks()

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        super().on_save_checkpoint(checkpoint)
        if self.remembers and hasattr(self, "memory"):
            checkpoint["sgspen"]["memory"] = self.memory.state_dict()

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        super().on_load_checkpoint(checkpoint)
        if hasattr(self, "memory") and "memory" in checkpoint["sgspen"]:
            self.memory.load_state_dict(checkpoint["sgspen"]["memory"])
