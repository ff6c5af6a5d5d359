"""The searches. Each is seeded by `seed` and the example, so a row doesn't depend on its batch."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from sgspen.errors import InputError, require_at_least
from sgspen.rules.whole_text_tables import DocumentTables
from sgspen.search import kernels
from sgspen.search.reward import Reward, Scores, SpanMoves
from sgspen.tokens.splitting import Indices


@dataclass(frozen=True)
class Search:
    """The search S(x, y), which improves a given labelling.

    Args:
        moves: `span` relabels runs of tokens and returns the best labelling that it saw.
            A document's labels have no order, so there it flips and swaps them, and keeps gains.
            `token` is the paper's truncated random search: it changes one token at a time,
            returns at the first gain above `margin`, and otherwise returns its start.
        budget: Reward queries for an example, beside the one for its start.
        margin: δ, the gain that counts as an improvement.
        temperature: Where span search's annealing starts, in units of reward.
        segment_share: The share of span moves that relabel a whole segment.
        run_share: The share that relabel a run between likely boundaries. The rest take a token.
    """

    moves: Literal["span", "token"] = "span"
    budget: int = 1000
    margin: float = 0.01
    temperature: float = 1.0
    segment_share: float = 0.35
    run_share: float = 0.6

    def __post_init__(self) -> None:
        require_at_least(0, budget=self.budget, margin=self.margin, temperature=self.temperature)

    def __call__(
        self,
        reward: Reward,
        examples: Indices,
        start: Indices,
        seed: int,
        bonus: NDArray[np.float32] | None = None,
        threads: int = 1,
    ) -> tuple[Indices, Scores]:
        """Return the labels found and their rewards.

        `bonus[row, variable, state]` is added to what is maximised, but not to what is returned.
        `threads` share the rows of a compiled reward, and don't change the result.
        """
        examples, shape = np.asarray(examples), (*np.shape(start), reward.states)
        bonus = np.broadcast_to(0 if bonus is None else bonus, shape).astype(np.float32, "C")
        if threads > 1 and not callable(reward.scorer):
            shares = np.array_split(np.arange(len(examples)), min(threads, len(examples)))
            with ThreadPoolExecutor(threads) as pool:
                parts = pool.map(
                    lambda i: self(reward, examples[i], start[i], seed, bonus[i]), shares
                )
                labels, rewards = map(np.concatenate, zip(*parts, strict=True))
            return labels, rewards
        shared = (examples, start, bonus, seed, self.budget)
        if self.moves == "token":
            return reward.run(kernels.truncated_random, *shared, float(self.margin))
        shares_of_moves = float(self.segment_share), float(self.run_share)
        return reward.improve(*shared, moves=SpanMoves(float(self.temperature), *shares_of_moves))


def _blank(reward: Reward, examples: Indices) -> Indices:
    return np.zeros((len(examples), reward.lengths[examples].max()), np.int64)


def search_alone(
    reward: Reward, examples: Indices, budget: int = 200_000, seed: int = 0
) -> tuple[Indices, Scores]:
    """Span search with no network to start from: the best of up to ten hotter runs."""
    restarts = min(10, max(1, budget // 2000))
    search = Search(budget=budget // restarts, temperature=3.0)
    runs = [
        search(reward, examples, _blank(reward, examples), seed * restarts + restart)
        for restart in range(restarts)
    ]
    labels, rewards = map(np.stack, zip(*runs, strict=True))
    best = rewards.argmax(0), np.arange(len(examples))
    return labels[best], rewards[best]


def beam_search(
    reward: Reward,
    examples: Indices,
    width: int,
    restarts: int = 10,
    patience: int = 10,
    seed: int = 0,
) -> tuple[Indices, Scores]:
    """The paper's iterative beam search; `width` is its K."""
    require_at_least(1, width=width, restarts=restarts, patience=patience)
    settings = (seed, restarts, width, patience)
    return reward.run(kernels.beam_search, examples, _blank(reward, examples), *settings)


def exact_search(
    reward: Reward, examples: Indices, most: int, seed: int = 0
) -> tuple[Indices, Scores]:
    """The talk's exhaustive search: the best label set with at most `most` members, its N."""
    require_at_least(1, most=most)
    tables = reward.scorer
    if (
        not isinstance(tables, DocumentTables)
        or len(tables.label_of) == 1
        or (tables.given_count[examples] >= 0).any()
    ):
        raise InputError("exact search needs multilabel rules, with no Python rule or gold label")
    return reward.run(kernels.best_subset, examples, _blank(reward, examples), seed, most)


def random_restarts(
    reward: Reward, examples: Indices, restarts: int, seed: int = 0
) -> tuple[Indices, Scores]:
    """The talk's "V search": the best of `restarts` one-token hill climbs."""
    require_at_least(1, restarts=restarts)
    return reward.run(kernels.hill_climb, examples, _blank(reward, examples), seed, restarts)
