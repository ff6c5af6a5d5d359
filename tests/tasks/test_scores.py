import numpy as np
import pytest
import torch

from sgspen.rules.kinds import RuleSet
from sgspen.tasks import task_of
from sgspen.tasks.task import Marked

UNSCORED = -1


def scores(labels, predicted, gold):
    offsets = np.cumsum([0, *map(len, gold)])
    task = task_of(RuleSet(tuple(labels.split()), ()))
    return task.scores(*(Marked.uncut(np.concatenate(s)) for s in (predicted, gold)), offsets)


def test_scores_of_a_worked_example():
    gold = [[0, 0, 1, 1, 2], [2, 2], [UNSCORED, 1, 1, 0]]
    predicted = [[0, 1, 1, 1, 2], [2, 2], [1, 1, 1, 2]]
    # Of 6 predicted and 6 gold segments, one in each row is right.
    expected = {"token_accuracy": 8 / 10, "field_f1": 3 / 6, "exact_match": 1 / 3}
    expected |= {"field_f1/a": 0, "field_f1/b": 2 / 4, "field_f1/c": 4 / 5}
    assert scores("a b c d", predicted, gold) == pytest.approx(expected)


def test_text_outside_the_fields_is_no_field():
    found = scores("a other", [[1, 0, 1, 1, 1]], [[1, 0, 1, 1, 0]])
    assert found["field_f1"] == found["field_f1/a"] == pytest.approx(2 / 3)
    assert "field_f1/other" not in found


def test_f1_of_label_sets():
    predicted = np.array([[1, 1, 0], [0, 0, 0], [1, 0, 0], [0, 1, 1]])
    gold = np.array([[1, 0, 0], [0, 0, 0], [1, 0, 1], [1, 0, 0]])
    task = task_of(RuleSet(("a", "b", "c"), (), task="multilabel"))
    found = task.scores(
        Marked.uncut(predicted.ravel()), Marked.uncut(gold.ravel()), np.arange(0, 13, 3)
    )
    for name, metric in task.library_metrics().items():
        found[name] = metric(torch.tensor(predicted), torch.tensor(gold)).item()
    by_hand = {"example_f1": (2 / 3 + 1 + 2 / 3) / 4, "micro_f1": 4 / 9, "macro_f1": 0.8 / 3}
    assert found == pytest.approx({**by_hand, "exact_match": 0.25})
