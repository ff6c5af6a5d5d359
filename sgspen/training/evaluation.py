"""Scores a split from the predictions that the ranks made for it."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from torch import distributed
from torchmetrics import MeanMetric

from sgspen.data.corpus import Corpus
from sgspen.data.module import TaskData
from sgspen.networks.inference import infer
from sgspen.networks.predictor import Predictor
from sgspen.rules.kinds import Share
from sgspen.search.opinion import Opinion
from sgspen.search.reward import Scores
from sgspen.tasks import TASKS
from sgspen.tasks.task import Marked
from sgspen.tokens.ragged import grid, like_sized
from sgspen.tokens.splitting import Indices

T = TypeVar("T")
HEADLINES = tuple(f"val/{task.headline}" for task in TASKS.values())
"""Each task logs one of these."""


def from_all_ranks(value: T) -> list[T]:
    if not (distributed.is_available() and distributed.is_initialized()):
        return [value]
    values = [value] * distributed.get_world_size()
    distributed.all_gather_object(values, value)
    return values


def network_opinion(network: Predictor, corpus: Corpus, examples: Indices) -> Opinion:
    return infer(network, corpus.features, corpus.offsets, examples)


def label_shares(corpus: Corpus, examples: Indices, states: Indices) -> Scores:
    """For each label, the share of these texts that have it. `states` are theirs, end to end."""
    mask = corpus.grid(examples)[1]
    rows = np.zeros(mask.shape, np.int64)
    rows[mask] = states
    return corpus.task.present(rows, mask).mean(0)


def as_scored(
    data: TaskData, split: str, found: Marked, examples: Indices
) -> tuple[Marked, Marked, Indices]:
    """What was found for some of a split's examples and what is right, and the texts' offsets."""
    corpus, lengths = data.corpus, data.corpus.lengths[examples]
    places = corpus.places(examples)
    predicted, gold = found.states.copy(), corpus.gold[places]
    alike = [data.rules.labels.index(name) for name in data.scored_as_one(split)]
    for other in alike[1:]:
        predicted[predicted == other] = gold[gold == other] = alike[0]
    offsets = np.append(0, lengths.cumsum())
    return Marked(predicted, found.cuts), Marked(gold, corpus.gold_cuts[places]), offsets


def score_split(
    data: TaskData,
    split: str,
    found: Marked,
    only: Indices | None = None,
    shares_of: Sequence[str] = (),
) -> dict[str, float]:
    """The metrics of a split. `found` is for its examples, or `only` those, end to end."""
    corpus, rules = data.corpus, data.rules
    examples = corpus.splits[split] if only is None else only
    predicted, gold, offsets = as_scored(data, split, found, examples)
    scores: dict[str, Any] = data.task.scores(predicted, gold, offsets)
    for name, metric in data.task.library_metrics().items():
        metric.sync_on_compute = False  # every rank scores the whole gathered split
        rows = (torch.tensor(side.states).view(len(examples), -1) for side in (predicted, gold))
        scores[name] = metric(*(states.squeeze(1) for states in rows))
    reward = MeanMetric(sync_on_compute=False)
    for some in like_sized(np.diff(offsets)):
        labels = found.states[grid(offsets, some)[0]]
        reward.update(torch.from_numpy(corpus.reward(examples[some], labels)))
    scores["avg_reward"] = reward.compute()
    shares = dict(zip(rules.labels, label_shares(corpus, examples, found.states), strict=True))
    expected = (name for rule in rules.rules if isinstance(rule, Share) for name in rule.label)
    scores |= {f"share/{name}": shares[name] for name in (*expected, *shares_of)}
    return {f"{split}/{name}": float(value) for name, value in scores.items()}
