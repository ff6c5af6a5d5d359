"""SG-SPEN: search-guided training of a structured prediction energy network."""

from typing import Any

import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.errors import require_at_least
from sgspen.networks.axes import Labels, PerExample, one_hot, softmax
from sgspen.networks.energies import Context
from sgspen.networks.spen import SPEN
from sgspen.rules.kinds import Guesses, Python, Share, TokenShare
from sgspen.search.reward import Bonus
from sgspen.search.rule_search import RuleSearch
from sgspen.search.searches import Search
from sgspen.training.guided import Guided
from sgspen.training.method import as_settings
from sgspen.training.resemblance import Resemblance

_SHARES_FROM = 0.2
"""With no pretrained encoder, all uncovered tokens look alike until the blend has begun."""
_SEARCH_THREADS = 8
_NETWORK_WEIGHT, _GOLD_TRUST = 0.3, 1.0
"""The network's weight beside the rules in the finished model: without labels, and with."""


class SGSPEN(Guided[SPEN]):
    """Infer ŷ, search from it for a better ŷₙ, and make ŷₙ's energy lower by a margin.

    The search maximises a value V, and the loss of an example is

        V(y) = R(y) + blend · Σ_t log p̄_t(y_t) + resemblance(y) - boundary costs(y)
        gain = V(ŷₙ) - V(ŷ)
        loss = hinge · [gain > δ] · max(0, α gain - E(x, ŷ) + E(x, ŷₙ))
               - anchor · Σ_t w_t log p_t(ŷₙ,t)

    R is the reward. p is the softmax of descent's start, and p̄ that of the averaged network, with a
    floor. w_t is 1, or `unknown` for a token that no rule covers. The boundary term is fitted to ŷₙ
    by a logistic loss of its own. The paper's method has V = R and the hinge alone.

    Args:
        search: The search S and its margin δ.
        alpha: α, the energy margin for a unit of reward.
        hinge: The weight of the hinge.
        anchor: The weight of the cross-entropy from descent's start to ŷₙ, improved or not.
        unknown: w_t for a token that no rule covers, unless the search finds it to be in a field.
        memory: Keep each example's best labels, and use them when a new search does worse.
        blend: The weight that the averaged network's log-probability reaches in the search.
        resemblance: With a pretrained encoder, scales the bonus for resembling a label's words.
        with_rules: The finished model searches the rules too, with the network's opinion as in V.
    """

    predictor = SPEN

    def __init__(
        self,
        search: Search = Search(),
        alpha: float = 2.0,
        hinge: float = 0.1,
        anchor: float = 1.0,
        unknown: float = 0.5,
        memory: bool = True,
        blend: float = 0.6,
        resemblance: float = 1.0,
        with_rules: bool = True,
        **shared: Any,
    ) -> None:
        super().__init__(anchor=anchor, unknown=unknown, memory=memory, blend=blend, **shared)
        require_at_least(0, resemblance=resemblance)
        self.search = as_settings(Search, search)
        self.alpha, self.hinge, self.with_rules = alpha, hinge, with_rules
        self.resemblance_scale = resemblance
        self.resemblance: Resemblance | None = None

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        network = self.network
        context = network.prepare(batch.features, batch.mask)

        # ŷ ← argmin E(x, y), by gradient descent
        with torch.no_grad():
            logits = network.descend(context)[-1]
        predicted = logits.argmax(-1)

        # ŷₙ ← S(x, ŷ); an example with no gain gives no pair
        searched, gain = self.improve(batch, predicted, self.bonus(batch, context))
        paired = gain > self.search.margin
        if self.resemblance or self.progress > _SHARES_FROM:
            self.meet_token_shares(searched, batch.mask)

        # ξ ← M(x, ŷ, ŷₙ) - E(x, ŷ) + E(x, ŷₙ)
        violation = (
            self.alpha * gain
            - network.total_energy(context, softmax(logits))
            + network.total_energy(context, one_hot(searched, network.states))
        )
        losses = self.hinge * violation.relu() * paired

        # The anchor holds solved examples in place, which give the hinge no pair.
        losses = losses + self.anchor_losses(batch, context.logits, searched)

        return self.report(
            losses.mean() + self.edge_loss(batch, context, searched) + self.l2_penalty(),
            avg_reward=self.reward(batch, predicted),
            search_gain_share=paired,
            violated_margin_share=paired & (violation > 0),
        )

    def improve(self, batch: Batch, predicted: Labels, bonus: Bonus) -> tuple[Labels, PerExample]:
        """The best of a new search and the remembered labels, and its gain over `predicted`."""
        examples, start = batch.ids.cpu().numpy(), predicted.cpu().numpy()
        # Beside a GPU the cores are idle, and one alone would make the search the slow part.
        threads = 1 if self.device.type == "cpu" else min(_SEARCH_THREADS, torch.get_num_threads())
        found, _, queries = self.search.counted(
            self.priced_reward, examples, start, self.step_seed, bonus, threads
        )
        self.queries.add(int(queries.sum()))
        best = self.or_remembered(batch, torch.from_numpy(found).to(self.device), bonus)
        return best, (self.value(batch, best, bonus) - self.value(batch, predicted, bonus)).float()

    def bonus(self, batch: Batch, context: Context) -> Bonus:
        """V less R."""
        bonus = self.learnt_bonus(batch, self.network.boundary_costs(context))
        if self.resemblance:
            bonus[..., :-1] += self.resemblance(batch.ids.cpu().numpy()).numpy()
        return bonus

    def rule_search(self) -> RuleSearch | None:
        rules = self.corpus.rules.without(Guesses, TokenShare)
        # A saved model runs no code, and only the network has learnt to meet a share.
        # The other rules, without these, would mislead it.
        if not self.with_rules or not rules.rules or rules.without(Python, Share) != rules:
            return None
        weight = max(_NETWORK_WEIGHT, self._resemblance_weight())
        if len(self.corpus.labelled) or self.corpus.rules.without(Guesses) != self.corpus.rules:
            weight = max(weight, _GOLD_TRUST)
        token_prices = self.token_prices.by_label(self.token_prices.in_use)
        return RuleSearch(weight, token_prices.tolist())

    def _resemblance_weight(self) -> float:
        if not (self.corpus.inputs.pretrained and self.corpus.rules.rules):
            return 0.0
        return self.resemblance_scale * self.data.task.resemblance_weight()

    def take_format_1_settings(self) -> None:
        super().take_format_1_settings()
        self.unknown, self.with_rules = 1.0, False

    def on_train_start(self) -> None:
        if weight := self._resemblance_weight():
            self.resemblance = Resemblance(self.corpus, self.data.originals, weight)
