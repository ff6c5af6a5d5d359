"""Scores a split from the predictions that the ranks made for it."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from torch import distributed
from torchmetrics import MeanMetric

from sgspen.data.corpus import Corpus
from sgspen.data.module import TaskData
from sgspen.networks.inference import label
from sgspen.networks.predictor import Predictor
from sgspen.rules.kinds import Share
from sgspen.search.reward import Scores
from sgspen.tasks import TASKS
from sgspen.tokens.ragged import ranges
from sgspen.tokens.splitting import Indices

T = TypeVar("T")
HEADLINES = tuple(f"val/{task.headline}" for task in TASKS.values())
"""Each task logs one of these."""
_ROWS_AT_ONCE = 1024


def from_all_ranks(value: T) -> list[T]:
    if not (distributed.is_available() and distributed.is_initialized()):
        return [value]
    values = [value] * distributed.get_world_size()
    distributed.all_gather_object(values, value)
    return values


def predictions(network: Predictor, corpus: Corpus, examples: Indices) -> Indices:
    """The network's states for these examples, as padded rows."""
    places, mask = corpus.grid(examples)
    return label(network, corpus.features, corpus.offsets, only=examples)[0][places] * mask


def label_shares(network: Predictor, corpus: Corpus, examples: Indices) -> Scores:
    """For each label, the share of these texts that the network gives it to."""
    rows = predictions(network, corpus, examples)
    return corpus.task.present(rows, corpus.grid(examples)[1]).mean(0)


def as_scored(
    data: TaskData, split: str, labels: Indices, examples: Indices
) -> tuple[Indices, Indices, Indices]:
    """Some of a split's predicted and gold states, flat, and the offsets that part the texts."""
    corpus, lengths = data.corpus, data.corpus.lengths[examples]
    places = ranges(corpus.offsets[examples], lengths)
    predicted, gold = labels[places], corpus.gold[places]
    alike = [data.rules.labels.index(name) for name in data.scored_as_one(split)]
    for other in alike[1:]:
        predicted[predicted == other] = gold[gold == other] = alike[0]
    return predicted, gold, np.append(0, lengths.cumsum())


def score_split(
    data: TaskData,
    split: str,
    labels: Indices,
    only: Indices | None = None,
    shares_of: Sequence[str] = (),
) -> dict[str, float]:
    """The metrics of a split. `labels` is flat, with a place for each variable of the corpus."""
    corpus, rules = data.corpus, data.rules
    examples = corpus.splits[split] if only is None else only
    predicted, gold, offsets = as_scored(data, split, labels, examples)
    scores: dict[str, Any] = data.task.scores(predicted, gold, offsets)
    for name, metric in data.task.library_metrics().items():
        metric.sync_on_compute = False  # every rank scores the whole gathered split
        rows = (torch.tensor(flat).view(len(examples), -1) for flat in (predicted, gold))
        scores[name] = metric(*(states.squeeze(1) for states in rows))
    reward, present = MeanMetric(sync_on_compute=False), []
    for chunk in np.split(examples, range(_ROWS_AT_ONCE, len(examples), _ROWS_AT_ONCE)):
        places, mask = corpus.grid(chunk)
        reward.update(torch.from_numpy(corpus.reward(chunk, labels[places])))
        present.append(data.task.present(labels[places], mask))
    scores["avg_reward"] = reward.compute()
    shares = dict(zip(rules.labels, np.concatenate(present).mean(0), strict=True))
    expected = (name for rule in rules.rules if isinstance(rule, Share) for name in rule.label)
    scores |= {f"share/{name}": shares[name] for name in (*expected, *shares_of)}
    return {f"{split}/{name}": float(value) for name, value in scores.items()}
