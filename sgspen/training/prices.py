"""Corpus-wide expectations, as prices that the reward charges for having a label."""

from collections.abc import Callable, Mapping

import numpy as np

from sgspen.rules.kinds import RuleSet, Share
from sgspen.search.reward import Scores

# A step's change in the price, and the part that damps it, for a miss of one standard deviation.
_DRIFT, _DAMPING = 0.005, 0.25
_SMOOTHING = 0.9
_RAREST = 0.02
_SHIFTS = 8 * 0.5 ** np.arange(12)


class Prices:
    """Dual ascent: a label's price rises while too many texts have it, and falls while too few do.

    The network follows a price with a lag, so a term in the recent miss keeps it from swinging.
    """

    def __init__(self, rules: RuleSet) -> None:
        shares = [(r, label) for r in rules.rules if isinstance(r, Share) for label in r.label]
        self.names = [f"{rule.name}/{label}" for rule, label in shares]
        self.labels = np.array([rules.labels.index(label) for _, label in shares], np.int64)
        self.label_count = len(rules.labels)
        self.limits = np.array([rule.weight for rule, _ in shares])
        self.bounds = np.reshape([rule.bounds for rule, _ in shares], (-1, 2)).T
        # The first row is the subsidy that holds a share up, and the second the price.
        self.settled, self.recent = np.zeros((2, *self.bounds.shape))

    def __len__(self) -> int:
        return len(self.names)

    def update(self, shares: Scores) -> None:
        """`shares` is, for each label, the share of a sample of texts that the network gives it."""
        spread = np.sqrt(np.maximum(self.bounds * (1 - self.bounds), _RAREST))
        misses = ((shares[self.labels] - self.bounds) * [[-1], [1]] / spread).clip(-2, 2)
        self.settled = (self.settled + _DRIFT * self.limits * misses).clip(0, self.limits)
        self.recent += (1 - _SMOOTHING) * (misses - self.recent)

    def current(self) -> Scores:
        """A price for each label. A negative one is a subsidy."""
        subsidy, price = (self.settled + _DAMPING * self.limits * self.recent).clip(0, self.limits)
        return np.bincount(self.labels, price - subsidy, self.label_count).astype(float)

    def settle(self, shares: Callable[[], Scores], shift: Callable[[int, float], None]) -> None:
        """Meet each share exactly, by bisection on the label's bias, unless its price is spent.

        Where the other rules value many texts alike, the share swings about its target for good.
        """
        spent = (self.settled > 0.99 * self.limits).any(0)
        for label, (low, high) in zip(self.labels[~spent], self.bounds.T[~spent], strict=True):
            goal = np.clip(share := shares()[label], low, high)
            for step in _SHIFTS:
                if share != goal:
                    shift(label, step * np.sign(goal - share))
                    share = shares()[label]

    def state_dict(self) -> dict[str, list[float]]:
        return dict(zip(self.names, np.vstack([self.settled, self.recent]).T.tolist(), strict=True))

    def load_state_dict(self, state: Mapping[str, list[float]]) -> None:
        for column, name in enumerate(self.names):
            if name in state:
                self.settled[:, column], self.recent[:, column] = np.reshape(state[name], (2, 2))
