"""Scores a split from the predictions that the ranks made for it."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
import torch
from torch import distributed
from torchmetrics import MeanMetric

from sgspen.data.module import TaggingData
from sgspen.methods.metrics import merge_labels, tagging_metrics
from sgspen.text.labelled import UNSCORED
from sgspen.text.tokens import Indices

T = TypeVar("T")
_ROWS_AT_ONCE = 1024


def from_all_ranks(value: T) -> list[T]:
    if not (distributed.is_available() and distributed.is_initialized()):
        return [value]
    values = [value] * distributed.get_world_size()
    distributed.all_gather_object(values, value)
    return values


def aligned(
    data: TaggingData, split: str, labels: Indices, only: Indices | None = None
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
    data: TaggingData, split: str, labels: Indices, only: Indices | None = None
) -> dict[str, float]:
    """The metrics of a split. `labels` is flat, with a place for each token of the corpus."""
    task = data.task
    metrics, reward = tagging_metrics(task.states), MeanMetric(sync_on_compute=False)
    for examples, predicted, gold in aligned(data, split, labels, only):
        metrics.update(predicted, gold)
        reward.update(torch.from_numpy(task.reward(examples, labels[task.grid(examples)[0]])))
    scores = {**metrics.compute(), "avg_reward": reward.compute()}
    return {f"{split}/{name}": float(value) for name, value in scores.items()}
