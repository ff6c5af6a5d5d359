"""Scores of a tagging. Each takes `predicted` and `gold` as `[batch, variables]`.

`gold` is `UNSCORED` on padding and on tokens that don't count.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torchmetrics import Metric, MetricCollection
from torchmetrics.classification import MulticlassAccuracy

from sgspen.networks.axes import Labels
from sgspen.text.labelled import UNSCORED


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
    """The share of examples with no wrong token."""

    counts: Tensor

    def __init__(self) -> None:
        super().__init__(sync_on_compute=False)
        self.add_state("counts", torch.zeros(2, dtype=torch.long), "sum")

    def update(self, predicted: Labels, gold: Labels) -> None:
        right = ((predicted == gold) | (gold == UNSCORED)).all(1)
        self.counts += torch.stack([right.sum(), torch.ones_like(right).sum()])

    def compute(self) -> Tensor:
        return self.counts[0] / self.counts[1]


def tagging_metrics(states: int) -> MetricCollection:
    """Every rank scores the whole gathered split, so none of these synchronises."""
    accuracy = MulticlassAccuracy(
        states, average="micro", ignore_index=UNSCORED, sync_on_compute=False
    )
    metrics = {"token_accuracy": accuracy, "field_f1": FieldF1(states), "exact_match": ExactMatch()}
    return MetricCollection(metrics, compute_groups=False)  # type: ignore[arg-type]


def merge_labels(labels: Labels, alike: Sequence[int]) -> Labels:
    """Give the labels in `alike` the number of the first."""
    for other in alike[1:]:
        labels = labels.masked_fill(labels == other, alike[0])
    return labels
