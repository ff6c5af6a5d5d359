"""SG-SPEN: search-guided training of a structured prediction energy network."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.errors import InputError
from sgspen.networks.axes import Labels, Logits, PerExample, log_softmax, one_hot, pick, softmax
from sgspen.networks.spen import SPEN
from sgspen.search.searches import Search
from sgspen.training.memory import SearchMemory
from sgspen.training.method import Method, as_settings

_BLEND_RAMP = (0.2, 0.5)
_LOG_PROBABILITY_FLOOR = -6.0
_SEARCH_THREADS = 8


class SGSPEN(Method[SPEN]):
    """Infer ŷ, search from it for a better ŷₙ, and make ŷₙ's energy lower by a margin.

        hinge = max(0, α (R(ŷₙ) - R(ŷ)) - E(x, ŷ) + E(x, ŷₙ))

    The paper's method is `anchor=0, memory=False, blend=0` with token moves.

    Args:
        search: The search S and its margin δ.
        alpha: α, the energy margin for a unit of reward.
        hinge: The weight of the hinge.
        anchor: The weight of the cross-entropy from descent's start to ŷₙ, improved or not.
        memory: Keep each example's best labels, and use them when a new search does worse.
        blend: The weight that the averaged network's log-probability reaches in the search.
    """

    predictor = SPEN

    def __init__(
        self,
        search: Search = Search(),
        alpha: float = 2.0,
        hinge: float = 1.0,
        anchor: float = 1.0,
        memory: bool = True,
        blend: float = 0.5,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        self.search = as_settings(Search, search)
        self.alpha, self.hinge, self.anchor = alpha, hinge, anchor
        self.remembers, self.blend = memory, blend
        if (
            anchor
            and self.network_settings.energy == "cnn"
            and not self.network_settings.warm_start
        ):
            raise InputError(
                "the anchor needs a linear term: set anchor to 0 or warm_start to true"
            )

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        network = self.network
        context = network.prepare(batch.features, batch.mask)

        # ŷ ← argmin E(x, y), by gradient descent
        with torch.no_grad():
            logits = network.descend(context)[-1]
        predicted = logits.argmax(-1)

        # ŷₙ ← S(x, ŷ); an example with no gain gives no pair
        searched, gain = self.improve(batch, predicted)
        paired = gain > self.search.margin

        # ξ ← M(x, ŷ, ŷₙ) - E(x, ŷ) + E(x, ŷₙ)
        violation = (
            self.alpha * gain
            - network.energy(context, softmax(logits))
            + network.energy(context, one_hot(searched, network.states))
        )
        losses = self.hinge * violation.relu() * paired

        # The recipe's anchor holds solved examples in place, which give the hinge no pair.
        losses = losses - self.anchor * pick(log_softmax(context.logits), searched, batch.mask)

        return self.report(
            losses.mean() + self.l2_penalty(),
            avg_reward=self.reward(batch, predicted),
            search_gain_share=paired,
            violated_margin_share=paired & (violation > 0),
        )

    @torch.no_grad()
    def improve(self, batch: Batch, predicted: Labels) -> tuple[Labels, PerExample]:
        """The best of a new search and the remembered labels, and its gain over `predicted`."""
        examples, bonus = batch.ids.cpu().numpy(), self._bonus(batch)

        def value(labels: Labels) -> PerExample:
            return self.reward(batch, labels) + pick(bonus, labels, batch.mask)

        start, extra = predicted.cpu().numpy(), bonus.float().cpu().numpy()
        # Beside a GPU the cores are idle, and one alone would make the search the slow part.
        threads = 1 if self.device.type == "cpu" else min(_SEARCH_THREADS, torch.get_num_threads())
        found, _ = self.search(self.priced_reward, examples, start, self.step_seed, extra, threads)
        best = torch.from_numpy(found).to(self.device)
        if self.remembers:
            recalled = torch.from_numpy(self.memory.recall(examples, found)).to(self.device)
            best = torch.where((value(recalled) > value(best))[:, None], recalled, best)
            self.memory.store(examples, best.cpu().numpy(), self.global_step)
        return best, value(best) - value(predicted)

    def _bonus(self, batch: Batch) -> Logits:
        """What the network has generalised, which may overrule a rule that is wrong here."""
        weight = float(np.interp(self.progress, _BLEND_RAMP, (0, self.blend)))
        if not weight:
            return torch.zeros(*batch.mask.shape, self.network.states, device=self.device)
        log_probabilities = log_softmax(self.averaged(batch.features, batch.mask))
        return weight * log_probabilities.clamp_min(_LOG_PROBABILITY_FLOOR)

    def setup(self, stage: str) -> None:
        super().setup(stage)
        if stage == "fit":
            self.memory = SearchMemory(self.corpus)

    def on_train_batch_end(self, outputs: Any, batch: Batch, batch_idx: int) -> None:
        if self.trainer.is_last_batch or self.global_step == self.trainer.max_steps:
            self.memory.merge_ranks()

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        super().on_save_checkpoint(checkpoint)
        if hasattr(self, "memory"):
            checkpoint["sgspen"]["memory"] = self.memory.state_dict()

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        super().on_load_checkpoint(checkpoint)
        if hasattr(self, "memory") and "memory" in checkpoint["sgspen"]:
            self.memory.load_state_dict(checkpoint["sgspen"]["memory"])
