"""The `token_share` rules, as prices that the reward charges each token for its label."""

from collections.abc import Callable, Mapping

import numpy as np

from sgspen.rules.kinds import RuleSet, TokenShare
from sgspen.search.reward import Scores
from sgspen.tokens.ragged import Indices

_RATE = 0.3
_HIGHEST_SUBSIDY = 5.0
"""For a unit of weight. The highest price is the weight, so that a listed word keeps its label."""
_RAMP = (0.0, 0.3), (0.3, 1.0)
"""Over the first part of training the share that is asked for grows, so the surest come first."""
_BISECTIONS = 9


class TokenPrices:
    """Dual ascent: a rule's price rises while too many tokens have its labels."""

    def __init__(self, rules: RuleSet) -> None:
        shares = [rule for rule in rules.rules if isinstance(rule, TokenShare)]
        self.names = [rule.name for rule in shares]
        members = [np.isin(rules.labels, rule.label) for rule in shares]
        self.members = np.array(members, np.bool_).reshape(-1, len(rules.labels))
        self.targets = np.array([rule.token_share for rule in shares], float)
        self.highest = np.array([rule.weight for rule in shares], float)
        self.lowest = -_HIGHEST_SUBSIDY * self.highest
        self.in_training, self.in_use = np.zeros((2, len(shares)))

    def __len__(self) -> int:
        return len(self.names)

    def shares(self, labels: Indices) -> Scores:
        """For each rule, the share of these flat labels that it names."""
        return self.members[:, labels].mean(1)

    def update(self, shares: Scores, progress: float) -> None:
        misses = (shares / (self.targets * np.interp(progress, *_RAMP)) - 1).clip(-1, 1)
        moved = self.in_training + _RATE * (1 - 0.9 * progress) * misses
        self.in_training = moved.clip(self.lowest, self.highest)

    def by_label(self, prices: Scores) -> Scores:
        return prices @ self.members

    def settle(self, labels_under: Callable[[Scores], Indices]) -> None:
        """Find, by bisection, the prices at which the finished model meets the shares."""
        prices, step = (self.lowest + self.highest) / 2, (self.highest - self.lowest) / 4
        for _ in range(_BISECTIONS):
            prices += step * np.sign(
                self.shares(labels_under(self.by_label(prices))) - self.targets
            )
            step = step / 2
        self.in_use = prices

    def state_dict(self) -> dict[str, list[float]]:
        rows = np.column_stack([self.in_training, self.in_use]).tolist()
        return dict(zip(self.names, rows, strict=True))

    def load_state_dict(self, state: Mapping[str, list[float]]) -> None:
        for number, name in enumerate(self.names):
            if name in state:
                self.in_training[number], self.in_use[number] = state[name]
