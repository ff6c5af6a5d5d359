"""SSVM and end-to-end training, beyond the contract in test_methods.py."""

import pytest
import torch
from toy import fit, write_files

from sgspen.data import TextFile
from sgspen.errors import InputError

pytestmark = pytest.mark.parametrize("task", ["tagging", "multilabel", "classification"])


def ready(method, task, folder):
    model, data, _ = fit(method, write_files(folder, task=task), steps=3)
    model.eval().double()
    model.report = lambda loss, **_: loss
    return model, data.corpus[range(5)]


def test_the_unrolled_gradient_matches_finite_differences(task, tmp_path):
    model, batch = ready("end_to_end", task, tmp_path)
    # The boundary term learns from its own loss alone, so descent passes it no gradient.
    weights = {n: w for n, w in model.network.named_parameters() if "boundaries" not in n}
    gradients = torch.autograd.grad(model.training_step(batch, 0), list(weights.values()))
    for (name, weight), gradient in zip(weights.items(), gradients, strict=True):
        direction, losses = torch.randn_like(weight), []
        for step in (1e-6, -2e-6, 1e-6):
            weight.data += step * direction
            losses.append(model.training_step(batch, 0).item())
        slope = (losses[0] - losses[1]) / 2e-6
        assert slope != 0, name  # the energy's deeper terms are reached only through descent
        assert (gradient * direction).sum().item() == pytest.approx(slope, rel=1e-4, abs=1e-7), name


def test_the_hinge_uses_descent_on_the_energy_less_the_hamming_loss(task, tmp_path):
    model, batch = ready("ssvm", task, tmp_path)
    model.anchor, model.cost, network = 0.0, 3.0, model.network
    context = network.prepare(batch.features, batch.mask)
    gold = torch.eye(network.states).double()[model.given(batch)[0]]

    def hamming(y):
        return 3 * ((1 - (y * gold).sum(-1)) * batch.mask).sum(1)

    logits = context.logits + 3 * (1 - gold)
    for _ in range(network.settings.steps):
        y = logits.detach().softmax(-1).requires_grad_()
        (slope,) = torch.autograd.grad((network.total_energy(context, y) - hamming(y)).sum(), y)
        logits = (logits - slope) / 2
    y = logits.softmax(-1)
    hinge = (
        hamming(y) - network.total_energy(context, y) + network.total_energy(context, gold)
    ).relu()
    assert hinge.mean() > 0
    expected = hinge.mean() + model.edge_loss(batch, context, *model.given(batch))
    assert model.training_step(batch, 0).item() == pytest.approx(expected.item())


def test_without_labels_they_say_what_they_need(task, tmp_path):
    with pytest.raises(InputError, match="SSVM trains on gold labels"):
        fit("ssvm", TextFile(**write_files(tmp_path, task=task)), steps=1)
