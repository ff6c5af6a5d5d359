"""Labels new texts by searching the rules, with a network's opinion or with none."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sgspen.rules.kinds import TAGGING, Guesses, Match, Python, RuleSet
from sgspen.search.kernels import SHARED_SEED
from sgspen.search.opinion import LOG_PROBABILITY_FLOOR, Opinion, log_softmax
from sgspen.search.reward import TIE, Bonus, RuleReward, is_covered
from sgspen.search.searches import Search
from sgspen.search.tagging_reward import TaggingReward
from sgspen.search.whole_text_reward import WholeTextReward
from sgspen.tokens.ragged import Indices, grid, like_sized
from sgspen.tokens.segments import OUTSIDE
from sgspen.tokens.splitting import Tokens

_SEARCH, _SEARCH_IN_PYTHON = Search(budget=300), Search(budget=600, temperature=1.0)
_SEARCH_ALONE = Search(budget=1500, temperature=1.0, beam=8)
_DEFAULT_WEIGHT = 0.1
_OUTSIDE_TIE = 7 * TIE
"""More than the tie breaks at both ends of a token."""
_UNCOVERED_TRUST = 0.7
"""Where no rule speaks, the network learnt from its own guesses, and is too sure of them."""


def implied_default(rules: RuleSet) -> NDArray[np.float32]:
    """For each label, a token's bonus. It stands in for a default rule that gives `other`."""
    is_given = any(
        isinstance(rule, Guesses | Python) or (isinstance(rule, Match) and OUTSIDE in rule.label)
        for rule in rules.rules
    )
    return _outside(rules) * np.float32(0 if is_given or not rules.rules else _DEFAULT_WEIGHT)


def _outside(rules: RuleSet) -> NDArray[np.float32]:
    if rules.task != TAGGING:
        return np.zeros(1, np.float32)
    return np.array([label == OUTSIDE for label in rules.labels], np.float32)


def reward_of(rules: RuleSet, tokens: Tokens) -> RuleReward:
    return (TaggingReward if rules.task == TAGGING else WholeTextReward)(rules, tokens)


@dataclass(frozen=True)
class RuleSearch:
    """Finds the labels with the highest reward plus `network_weight` times their log-probability,
    less the network's boundary costs.

    Args:
        token_prices: What a token pays for each label, from the `token_share` rules.
    """

    network_weight: float
    token_prices: Sequence[float] = ()

    def __call__(self, reward: RuleReward, opinion: Opinion) -> Opinion:
        """`opinion` is on all of the reward's texts, and none of them is empty."""
        if any(self.token_prices):
            reward = reward.token_priced(np.array(self.token_prices))
        search = _SEARCH if self.network_weight else _SEARCH_ALONE
        if reward.functions:
            search = _SEARCH_IN_PYTHON
        offsets, result = np.append(0, reward.lengths.cumsum()), deepcopy(opinion)
        for rows in like_sized(reward.lengths):
            places, mask = grid(offsets, rows)
            bonus = self._bonus(reward.rules, opinion, places)
            labels, _ = search(reward, rows, opinion.labels[places], SHARED_SEED, bonus)
            own = places[mask]
            result.labels[own] = labels[mask]
            result.cuts[own] |= reward.cuts(rows, labels)[mask]
            costs = reward.local_costs(rows)[mask]
            result.logits[own] *= np.where(is_covered(costs), 1, _UNCOVERED_TRUST)[:, None]
            result.logits[own] -= costs
        return result

    def _bonus(self, rules: RuleSet, opinion: Opinion, places: Indices) -> Bonus:
        states = self.network_weight * log_softmax(opinion.logits[places]).clip(
            LOG_PROBABILITY_FLOOR
        )
        states += implied_default(rules)
        changes = opinion.boundary_costs[places]
        if not self.network_weight:
            states += _OUTSIDE_TIE * _outside(rules)
            changes = changes + _tie_breaks(places.shape[1])
        return np.concatenate([states, -changes[..., None]], -1)


def _tie_breaks(size: int) -> np.ndarray:
    """Tiny costs that favour few fields, and scatter the ends that would all fall to one side."""
    scattered = np.arange(size) * (np.sqrt(5) - 1) / 2 % 1
    return TIE * (2 + scattered)
