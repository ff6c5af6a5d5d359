"""The searches. Each is seeded by `seed` and the example, so a row doesn't depend on its batch."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sgspen.errors import InputError, require_at_least
from sgspen.rules.whole_text_tables import DocumentTables
from sgspen.search import kernels
from sgspen.search.reward import Bonus, Reward, Scores, SpanMoves, no_bonus
from sgspen.tokens.splitting import Indices

_WIDE_BEAM = 8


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
        beam: Span search starts from the best labelling that dynamic programming finds, if that
            beats the given one. It keeps this many candidates for each label; 0 turns it off.
    """

    moves: Literal["span", "token"] = "span"
    budget: int = 200
    margin: float = 0.01
    temperature: float = 0.5
    segment_share: float = 0.35
    run_share: float = 0.6
    beam: int = 4

    def __post_init__(self) -> None:
        require_at_least(0, budget=self.budget, margin=self.margin, temperature=self.temperature)
        require_at_least(0, beam=self.beam)

    def __call__(
        self,
        reward: Reward,
        examples: Indices,
        start: Indices,
        seed: int,
        bonus: Bonus | None = None,
        threads: int = 1,
    ) -> tuple[Indices, Scores]:
        """Return the labels found and their rewards.

        `bonus` is added to what is maximised, but not to what is returned.
        `threads` share the rows of a compiled reward, and don't change the result.
        """
        return self.counted(reward, examples, start, seed, bonus, threads)[:2]

    def counted(
        self,
        reward: Reward,
        examples: Indices,
        start: Indices,
        seed: int,
        bonus: Bonus | None = None,
        threads: int = 1,
    ) -> tuple[Indices, Scores, Indices]:
        """The same, with each row's reward queries. Dynamic programming makes none."""
        examples, start = np.asarray(examples), np.asarray(start)
        if bonus is None:
            bonus = no_bonus(start, reward.states)
        if bonus.shape != (*start.shape, reward.states + 1):  # compiled code checks no bounds
            raise ValueError(f"the bonus needs a column for each state and one more: {bonus.shape}")
        bonus = np.ascontiguousarray(bonus, np.float32)
        if threads > 1 and not callable(reward.scorer):
            shares = np.array_split(np.arange(len(examples)), min(threads, len(examples)))
            with ThreadPoolExecutor(threads) as pool:
                parts = pool.map(
                    lambda i: self.counted(reward, examples[i], start[i], seed, bonus[i]), shares
                )
                labels, rewards, queries = map(np.concatenate, zip(*parts, strict=True))
            return labels, rewards, queries
        if self.moves == "span" and self.beam:
            start = reward.near_best(examples, start, bonus, self.beam)
        budget = reward.useful_moves(self.budget) if self.moves == "span" else self.budget
        shared = (examples, start, bonus, seed, budget)
        queries = np.full(len(examples), budget + 1)
        if self.moves == "token":
            found = reward.run(kernels.truncated_random, *shared, float(self.margin), queries)
        else:
            shares_of_moves = float(self.segment_share), float(self.run_share)
            moves = SpanMoves(float(self.temperature), *shares_of_moves)
            found = reward.improve(*shared, moves=moves)
        return *found, queries


def _blank(reward: Reward, examples: Indices) -> Indices:
    return np.zeros((len(examples), reward.lengths[examples].max()), np.int64)


def search_alone(
    reward: Reward, examples: Indices, budget: int = 200_000, seed: int = 0
) -> tuple[Indices, Scores]:
    """Span search with no network: the best of up to ten hot runs, and one from `near_best`."""
    restarts = min(10, max(1, budget // 2000))
    hot = Search(budget=budget // (restarts + 1), temperature=3.0, beam=0)
    searches = [*[hot] * restarts, Search(budget=hot.budget, beam=_WIDE_BEAM)]
    runs = [
        search(reward, examples, _blank(reward, examples), seed * len(searches) + number)
        for number, search in enumerate(searches)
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
