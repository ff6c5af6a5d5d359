import pytest
import torch

from sgspen.training.metrics import merge_labels, metrics_for

PAD = -1


def test_scores_of_a_worked_example():
    gold = torch.tensor([[0, 0, 1, 1, 2], [2, 2, PAD, PAD, PAD], [PAD, 1, 1, 0, PAD]])
    predicted = torch.tensor([[0, 1, 1, 1, 2], [2, 2, 0, 1, 2], [1, 1, 1, 2, 2]])
    metrics = metrics_for("tagging", 4)
    metrics.update(predicted[:1], gold[:1])
    metrics.update(predicted[1:], gold[1:])
    scores = {name: float(value) for name, value in metrics.compute().items()}
    # Of 6 predicted and 6 gold segments, one in each row is right.
    expected = {"token_accuracy": 8 / 10, "field_f1": 3 / 6, "exact_match": 1 / 3}
    assert scores == pytest.approx(expected)


def test_merged_labels_are_one():
    assert merge_labels(torch.tensor([[0, 3, 1, PAD]]), [1, 3]).tolist() == [[0, 1, 1, PAD]]
