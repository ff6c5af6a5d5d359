"""The scores that are particular to this project, on flat states."""

from collections.abc import Sequence

import numpy as np

from sgspen.search.kernels import f1
from sgspen.tasks.task import Marked
from sgspen.tokens.ragged import Flags, Indices
from sgspen.tokens.segments import OUTSIDE, UNSCORED, segment_edges


def wholly_right(predicted: Marked, gold: Marked, offsets: Indices) -> Flags:
    """Whether each text has no wrong variable, and no cut too many or too few."""
    wrong = predicted.states != gold.states
    wrong[1:] |= (predicted.cuts != gold.cuts)[1:] & (gold.states[1:] == gold.states[:-1])
    wrong &= gold.states != UNSCORED
    return ~np.logical_or.reduceat(wrong, offsets[:-1])


def example_f1(predicted: Flags, gold: Flags) -> float:
    """The mean F1 of label sets, which are rows of flags."""
    return float(f1((predicted & gold).sum(1), predicted.sum(1) + gold.sum(1)).mean())


def field_f1(
    predicted: Marked, gold: Marked, offsets: Indices, labels: Sequence[str]
) -> dict[str, float]:
    """F1 over all fields and for each label. A field is right if its label and both ends are.

    Text that is labelled `other` is in no field.
    """

    def fields(states: Indices, cuts: Flags) -> set[tuple[int, int, int]]:
        edges = segment_edges(states, offsets, cuts)
        found = zip(states[edges[:-1]].tolist(), edges.tolist(), edges[1:].tolist(), strict=False)
        return {field for field in found if field[0] != UNSCORED and labels[field[0]] != OUTSIDE}

    def counts(some: set[tuple[int, int, int]]) -> Indices:
        return np.bincount([label for label, _, _ in some], minlength=len(labels))

    ours = fields(np.where(gold.states == UNSCORED, UNSCORED, predicted.states), predicted.cuts)
    theirs = fields(*gold)
    right, total = counts(ours & theirs), counts(ours) + counts(theirs)
    named = np.flatnonzero(total).tolist()
    by_label = {f"field_f1/{labels[i]}": f1(right[i], total[i]) for i in named}
    return {"field_f1": f1(right.sum(), total.sum()), **by_label}
