from itertools import product

import pytest
import torch
from toy import token_inputs

from sgspen.networks.axes import Features
from sgspen.networks.crf import CRF, log_marginals
from sgspen.networks.energies import Energy
from sgspen.networks.policy import Policy
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.spen import SPEN

INPUTS, STATES = 23, 4
SMALL = {"width": 6, "lstm_width": 7, "energy_width": 10}
CNN = {"energy": "cnn", "warm_start": False}


def make(kind, **settings):
    torch.manual_seed(0)
    network = (
        kind(token_inputs(INPUTS), STATES, NetworkSettings(**SMALL | settings)).double().eval()
    )
    mask = torch.arange(9) < torch.tensor([[9], [1], [5]])
    if getattr(network, "boundaries", None):
        network.boundaries.by_distance.data.normal_(std=0.1)
    return network, Features(torch.randint(INPUTS, (3, 9, 6))), mask


@pytest.mark.parametrize("settings", [{}, {"count_term": False}, CNN, {"energy": "cnn"}])
def test_closed_form_gradient_equals_autograd(settings):
    network, features, mask = make(SPEN, **settings)
    context = network.prepare(features, mask)
    y = torch.randn(3, 9, STATES, dtype=torch.double).softmax(-1).requires_grad_()
    (expected,) = torch.autograd.grad(network.total_energy(context, y).sum(), y)
    assert expected.abs().max() > 0
    torch.testing.assert_close(network.gradient(context, y), expected)
    with torch.inference_mode():
        default = Energy.gradient(network.energy, network.prepare(features, mask), y.detach())
    torch.testing.assert_close(default, network.energy.gradient(context, y))


@pytest.mark.parametrize(("kind", "settings"), [(SPEN, {}), (SPEN, CNN), (Policy, {}), (CRF, {})])
def test_a_row_does_not_depend_on_its_batch_or_padding(kind, settings):
    network, features, mask = make(kind, **settings)
    together = network(features, mask)
    for row, size in enumerate(mask.sum(1)):
        alone = network(Features(features.ids[row : row + 1, :size]), mask[row : row + 1, :size])
        torch.testing.assert_close(alone[0], together[row, :size])


def test_the_encoder_equals_two_plain_lstms():
    network, features, mask = make(SPEN)
    encoder = network.encoder
    embedded = encoder.embedding.weight[features.ids[2, :5]].sum(1)
    both = [encoder.rightward(embedded)[0], encoder.leftward(embedded.flip(0))[0].flip(0)]
    merged = torch.cat(both, 1) @ encoder.merge.weight[..., 0].T + encoder.merge.bias
    encoded = encoder(features, mask)[2]
    torch.testing.assert_close(encoded[:5], embedded + 3 * merged)
    assert not encoded[5:].any()


def test_the_boundary_term_charges_each_change_of_label():
    network, features, mask = make(SPEN)
    context, labels = network.prepare(features, mask), [0, 0, 2, 2, 2, 1, 1, 3, 3]
    y = torch.eye(STATES).double()[labels].expand(3, -1, -1)
    costs = 0.5 * (-context.boundary_odds).clamp(-3, 6)
    expected = [costs[0, 2] + costs[0, 5] + costs[0, 7], 0, costs[2, 2]]
    added = network.total_energy(context, y) - network.energy(context, y)
    assert added.tolist() == pytest.approx([float(value) for value in expected])


def test_descent_can_be_trained_through():
    network, features, mask = make(SPEN, boundary=0)
    network(features, mask)[mask].square().sum().backward()
    assert all(weight.grad.abs().max() > 0 for weight in network.parameters())


def test_small_descent_steps_lower_the_energy():
    network, features, mask = make(SPEN, warm_start=False, decay=1.0, step_size=0.1, steps=6)
    context = network.prepare(features, mask)
    energies = [network.total_energy(context, z.softmax(-1)) for z in network.descend(context)]
    assert (torch.stack(energies).diff(dim=0) < 0).all()


def test_the_encoder_runs_once_however_many_steps():
    network, features, mask = make(SPEN, steps=7)
    calls = []
    network.encoder.register_forward_hook(lambda *_: calls.append(1))
    network(features, mask)
    assert calls == [1]


def test_crf_marginals_equal_enumeration():
    torch.manual_seed(1)
    emissions, transitions = 3 * torch.randn(2, 5, 3).double(), 2 * torch.randn(3, 3).double()
    sizes = [5, 2]
    marginals = log_marginals(
        emissions, transitions, torch.arange(5) < torch.tensor(sizes)[:, None]
    )
    for row, size in enumerate(sizes):
        mass = torch.zeros(size, 3).double()
        for path in product(range(3), repeat=size):
            score = sum(emissions[row, t, label] for t, label in enumerate(path))
            score += sum(transitions[a, b] for a, b in zip(path, path[1:], strict=False))
            mass[range(size), path] += score.exp()
        torch.testing.assert_close(marginals[row, :size].exp(), mass / mass.sum(1, keepdim=True))


def test_policy_samples_follow_the_probabilities_that_training_uses():
    policy, features, mask = make(Policy)
    encoded = policy.encoder(Features(features.ids[:1, :2]), mask[:1, :2])
    samples = policy.unroll(encoded.expand(20_000, -1, -1), sample=True).argmax(-1)
    for path in product(range(STATES), repeat=2):
        path = torch.tensor([path])
        expected = policy.logits_given(encoded, path).softmax(-1)[0, [0, 1], path[0]].prod()
        assert (samples == path).all(1).double().mean() == pytest.approx(expected.item(), abs=0.012)
