"""Scores a split from the predictions that the ranks made for it."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import distributed
from torchmetrics import MeanMetric

from sgspen.data.corpus import Task
from sgspen.data.module import TaskData
from sgspen.networks.predictor import Predictor
from sgspen.rules.kinds import Share
from sgspen.search.reward import Scores
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import Indices
from sgspen.training.metrics import merge_labels, metrics_for

T = TypeVar("T")
_ROWS_AT_ONCE, _TEXTS_AT_ONCE = 1024, 128


def from_all_ranks(value: T) -> list[T]:
    if not (distributed.is_available() and distributed.is_initialized()):
        return [value]
    values = [value] * distributed.get_world_size()
    distributed.all_gather_object(values, value)
    return values


@torch.no_grad()
def label_shares(network: Predictor, task: Task, examples: Indices) -> Scores:
    """For each label, the share of these texts that the network gives it to."""
    device, present = next(network.parameters()).device, []
    for chunk in np.split(examples, range(_TEXTS_AT_ONCE, len(examples), _TEXTS_AT_ONCE)):
        _, features, mask = task[chunk.tolist()]
        labels = network(features.to(device), mask.to(device)).argmax(-1).cpu().numpy()
        present.append(task.present(labels, mask.numpy()))
    return np.concatenate(present).mean(0)


def aligned(
    data: TaskData, split: str, labels: Indices, only: Indices | None = None
) -> Iterator[tuple[Indices, torch.Tensor, torch.Tensor]]:
    """Chunks of a split's examples, with their predicted and gold labels as they are scored."""
    task, examples = data.task, data.task.splits[split] if only is None else only
    alike = [data.rules.labels.index(label) for label in data.scored_as_one(split)]
    for chunk in np.split(examples, range(_ROWS_AT_ONCE, len(examples), _ROWS_AT_ONCE)):
        places, mask = task.grid(chunk)
        pair = labels[places], np.where(mask, task.gold[places], UNSCORED)
        predicted, gold = (merge_labels(torch.from_numpy(side), alike) for side in pair)
        yield chunk, predicted, gold


def score_split(
    data: TaskData,
    split: str,
    labels: Indices,
    only: Indices | None = None,
    shares_of: Sequence[str] = (),
) -> dict[str, float]:
    """The metrics of a split. `labels` is flat, with a place for each variable of the corpus."""
    task, rules = data.task, data.rules
    metrics, reward = metrics_for(rules.task, len(rules.labels)), MeanMetric(sync_on_compute=False)
    present = []
    for examples, predicted, gold in aligned(data, split, labels, only):
        metrics.update(predicted, gold)
        places, mask = task.grid(examples)
        reward.update(torch.from_numpy(task.reward(examples, labels[places])))
        present.append(task.present(labels[places], mask))
    scores = {**metrics.compute(), "avg_reward": reward.compute()}
    shares = dict(zip(rules.labels, np.concatenate(present).mean(0), strict=True))
    expected = (label for rule in rules.rules if isinstance(rule, Share) for label in rule.label)
    scores |= {f"share/{label}": shares[label] for label in (*expected, *shares_of)}
    return {f"{split}/{name}": float(value) for name, value in scores.items()}
