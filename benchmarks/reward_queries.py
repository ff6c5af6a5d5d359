"""Reward queries a second on one core: compiled search against plain Python. Needs no download."""

import sys
import time
from pathlib import Path

import numpy as np
from publishing import publish

from sgspen.data import Sample
from sgspen.rules.tables import Tables
from sgspen.search.searches import Search, search_alone
from sgspen.search.tagging_reward import TaggingReward

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from oracle import plain_reward  # noqa: E402

RUNNING_RULES = "Plain Python, running the rules"


def from_tables(tables: Tables, example: int, labels: list[int]) -> float:
    """A lower bound on any scorer in Python: only the token and boundary costs, precomputed."""
    base = tables.offsets[example]
    cost = sum(tables.token[base + t, label] for t, label in enumerate(labels))
    return cost + sum(
        tables.boundary[base + t] for t in range(1, len(labels)) if labels[t] != labels[t - 1]
    )


def search_rate(
    reward: TaggingReward, search: Search, examples: np.ndarray, start: np.ndarray
) -> float:
    search(reward, examples[:1], start[:1, : reward.lengths[0]], 0)
    started = time.perf_counter()
    search(reward, examples, start, 0)
    return len(examples) * search.budget / (time.perf_counter() - started)


def rates(pack: str) -> dict[str, float]:
    corpus = Sample(rules=pack).corpus
    examples = corpus.splits["train"]
    start, _ = search_alone(corpus.reward, examples, 2000)
    searches = {"span": Search(budget=10_000), "token": Search("token", 10_000, margin=1e9)}
    found = {
        f"Compiled {name} search": search_rate(corpus.reward, search, examples, start)
        for name, search in searches.items()
    }

    rows = [row[:size].tolist() for row, size in zip(start, corpus.lengths, strict=False)]
    names, texts = corpus.rules.labels, corpus.tokens.texts
    scorers = {
        RUNNING_RULES: lambda i: plain_reward(
            corpus.rules.rules, texts[i], [names[x] for x in rows[i]]
        ),
        "Plain Python, summing two tables": lambda i: from_tables(corpus.reward.tables, i, rows[i]),
    }
    for name, scorer in scorers.items():
        started = time.perf_counter()
        for example in examples:
            scorer(example)
        found[name] = len(examples) / (time.perf_counter() - started)
    return found


def main() -> None:
    found = rates("citations-plain")
    rows = [
        [name, f"{round(rate, -1):,.0f}", f"{rate / found[RUNNING_RULES]:,.0f}"]
        for name, rate in found.items()
    ]
    publish("reward-queries", ["Scorer", "Reward queries a second", "Times plain Python"], rows)


if __name__ == "__main__":
    main()
