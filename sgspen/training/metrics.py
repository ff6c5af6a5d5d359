"""Scores of predictions. Each takes `predicted` and `gold` as `[batch, variables]`.

`gold` is `UNSCORED` on padding and on tokens that don't count.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torchmetrics import MeanMetric, Metric, MetricCollection
from torchmetrics.classification import MulticlassAccuracy, MulticlassF1Score, MultilabelF1Score

from sgspen.networks.axes import Labels
from sgspen.rules.kinds import MULTILABEL, TAGGING
from sgspen.tokens.segments import UNSCORED

HEADLINES = ("val/token_accuracy", "val/example_f1", "val/accuracy")
"""Each task logs one of these."""


def field_counts(predicted: Labels, gold: Labels, states: int) -> Tensor:
    """For each label: its exactly right segments, its predicted ones and its gold ones."""
    predicted = predicted.masked_fill(gold == UNSCORED, UNSCORED)
    segments = []
    for labels in (predicted, gold):
        flat = torch.nn.functional.pad(labels, (0, 1), value=UNSCORED).flatten()
        values, sizes = flat.unique_consecutive(return_counts=True)
        segments.append(torch.stack([values, sizes.cumsum(0), sizes], 1)[values != UNSCORED])
    either, found = torch.cat(segments).unique(dim=0, return_counts=True)
    groups = (either[found == 2], *segments)
    return torch.stack([group[:, 0].bincount(minlength=states) for group in groups])


class FieldF1(Metric):
    """Micro-averaged F1 of segments, which are right if their label and both ends are."""

    counts: Tensor

    def __init__(self, states: int) -> None:
        super().__init__(sync_on_compute=False)
        self.add_state("counts", torch.zeros(3, states, dtype=torch.long), "sum")

    def update(self, predicted: Labels, gold: Labels) -> None:
        self.counts += field_counts(predicted, gold, self.counts.shape[1])

    def compute(self) -> Tensor:
        right, predicted, gold = self.counts.sum(1)
        return 2 * right / (predicted + gold).clamp_min(1)


class ExactMatch(Metric):
    """The share of examples with no wrong variable."""

    counts: Tensor

    def __init__(self) -> None:
        super().__init__(sync_on_compute=False)
        self.add_state("counts", torch.zeros(2, dtype=torch.long), "sum")

    def update(self, predicted: Labels, gold: Labels) -> None:
        right = ((predicted == gold) | (gold == UNSCORED)).all(1)
        self.counts += torch.stack([right.sum(), torch.ones_like(right).sum()])

    def compute(self) -> Tensor:
        return self.counts[0] / self.counts[1]


class ExampleF1(MeanMetric):
    """The mean of each label set's F1. Two empty sets agree."""

    def update(self, predicted: Labels, gold: Labels) -> None:  # type: ignore[override]
        both = (predicted + gold).sum(1)
        super().update(torch.where(both > 0, 2 * (predicted * gold).sum(1) / both, 1.0))


def metrics_for(task: str, labels: int) -> MetricCollection:
    """Every rank scores the whole gathered split, so none of these synchronises."""
    local: dict[str, Any] = {"sync_on_compute": False}
    accuracy = MulticlassAccuracy(labels, average="micro", ignore_index=UNSCORED, **local)
    metrics: dict[str, Any]
    if task == TAGGING:
        metrics = {
            "token_accuracy": accuracy,
            "field_f1": FieldF1(labels),
            "exact_match": ExactMatch(),
        }
    elif task == MULTILABEL:
        metrics = {
            "example_f1": ExampleF1(**local),
            "micro_f1": MultilabelF1Score(labels, average="micro", **local),
            "macro_f1": MultilabelF1Score(labels, average="macro", **local),
            "exact_match": ExactMatch(),
        }
    else:
        metrics = {"accuracy": accuracy, "macro_f1": MulticlassF1Score(labels, **local)}
    return MetricCollection(metrics, compute_groups=False)


def merge_labels(labels: Labels, alike: Sequence[int]) -> Labels:
    """Give the labels in `alike` the number of the first."""
    for other in alike[1:]:
        labels = labels.masked_fill(labels == other, alike[0])
    return labels
