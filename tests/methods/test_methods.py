"""The contract that every method keeps, and what is particular to SG-SPEN."""

import random

import numpy as np
import pytest
import torch
from lightning.pytorch.callbacks import LambdaCallback, ModelCheckpoint
from toy import METHODS, RULES, SCORES, fit, same_weights, write_files

import sgspen
from sgspen import methods
from sgspen.data import Cora, Sample, TextFile, batching
from sgspen.networks.axes import Features
from sgspen.search.reward import no_bonus
from sgspen.text.examples import Example
from sgspen.training.guided import Guided

FLAT_RULES = "labels: [name, number, unit]\nrules: {silent: {match: never, label: name}}"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("toy"))


@pytest.fixture(scope="module", params=SCORES)
def files_of_any_task(request, tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("toy"), task=request.param)


@pytest.fixture(scope="module", params=METHODS)
def trained(request, files_of_any_task):
    return fit(request.param, files_of_any_task, steps=150)


def test_every_method_is_under_contract():
    defined = {
        kind.__name__ for base in (methods.Method, Guided) for kind in base.__subclasses__()
    } - {"Guided"}
    assert defined == {name for name, _ in METHODS.values()}


def test_learns_the_toy_task(trained):
    model, data, trainer = trained
    (scores,) = trainer.test(model, data, verbose=False)
    assert scores[f"test/{SCORES[data.rules.task]}"] > 0.95


def test_checkpoint_round_trip(trained, tmp_path):
    model, data, trainer = trained
    trainer.save_checkpoint(tmp_path / "a.ckpt", weights_only=False)
    loaded = type(model).load_from_checkpoint(tmp_path / "a.ckpt", weights_only=True)
    assert same_weights(loaded.state_dict(), model.state_dict())
    assert loaded.network_settings == model.network_settings


def test_model_folder_round_trip(trained, tmp_path):
    model, data, _ = trained
    model.tagger().save(tmp_path / "model")
    texts = [example.text for example in data.examples("test")]
    assert sgspen.load(tmp_path / "model").parse(texts) == model.tagger().parse(texts)


@pytest.mark.parametrize("method", METHODS)
def test_a_seed_repeats_and_another_differs(method, files_of_any_task):
    files = files_of_any_task
    first, again, other = (fit(method, files, 4, seed)[0].state_dict() for seed in (1, 1, 2))
    assert same_weights(first, again)
    assert not same_weights(first, other)


@pytest.mark.parametrize("method", METHODS)
def test_a_batch_with_no_pair_still_gives_every_weight_a_gradient(method, tmp_path):
    model, _, _ = fit(method, write_files(tmp_path, FLAT_RULES), steps=1)
    for name, weight in model.named_parameters():
        assert weight.isfinite().all(), name
        assert not weight.requires_grad or weight.grad.isfinite().all(), name


@pytest.mark.parametrize("method", ["sg", "pg"])
def test_resuming_after_an_epoch_equals_an_unbroken_run(method, files, tmp_path, monkeypatch):
    monkeypatch.setattr(batching, "MIN_EPOCH_STEPS", 8)
    keep = ModelCheckpoint(tmp_path, "{epoch}", save_top_k=-1, save_on_train_epoch_end=True)
    whole, _, _ = fit(method, files, 24, enable_checkpointing=True, callbacks=[keep])
    resumed, _, _ = fit(method, files, 24, ckpt_path=tmp_path / "epoch=0.ckpt")
    assert same_weights(resumed.state_dict(), whole.state_dict())


def test_each_epoch_is_shuffled_anew(files, monkeypatch):
    monkeypatch.setattr(batching, "MIN_EPOCH_STEPS", 1)
    seen = []
    record = LambdaCallback(on_train_batch_start=lambda *given: seen.append(given[2].ids.tolist()))
    fit("ge", files, 8, callbacks=[record])
    assert sorted(sum(seen[:4], [])) == sorted(sum(seen[4:], []))
    assert seen[:4] != seen[4:]


def test_the_hinge_is_algorithm_one(files):
    """Worked example by example, from what the step inferred and searched."""
    model, data, _ = fit("sg_paper", files, steps=1)
    model.optimization = methods.Optimization(l2=0.01)
    model.alpha, model.report = 3.0, lambda loss, **_: loss
    model.eval()
    batch, network, reward = data.corpus[range(8)], model.network, data.corpus.reward
    soft = network(batch.features, batch.mask).softmax(-1)
    searched, _ = model.improve(batch, soft.argmax(-1), no_bonus(batch.mask, 3))
    total = 0.0
    for i in range(8):
        context = network.prepare(Features(batch.features.ids[[i]]), batch.mask[[i]])
        gain = (
            reward([i], searched[[i]].numpy()) - reward([i], soft[[i]].argmax(-1).numpy())
        ).item()
        gap = network.energy(context, soft[[i]]) - network.energy(
            context, torch.eye(3)[searched[[i]]]
        )
        total += max(0, 3 * gain - gap.item()) if gain > model.search.margin else 0
    norm = sum(weight.square().sum().item() for weight in network.parameters())
    assert total > 0
    assert model.training_step(batch, 0).item() == pytest.approx(total / 8 + 0.01 * norm, rel=1e-4)


def test_the_default_loss_is_the_one_in_the_docstring(tmp_path):
    """Worked token by token. Only `Eli` has no rule, and a random network leaves much to gain."""
    files = write_files(tmp_path, RULES.replace("[A-Z]", "[A-D]"))
    model, data, _ = fit("sg", files, steps=1, changes={"memory": False})
    model.report, network, corpus = (lambda loss, **_: loss), model.eval().network, data.corpus
    network.boundaries.by_distance.data.normal_(std=0.05)
    batch = corpus[range(8)]
    context = network.prepare(batch.features, batch.mask)
    soft = network(batch.features, batch.mask).softmax(-1)
    searched, _ = model.improve(batch, soft.argmax(-1), model.bonus(batch, context))
    averaged = model.averaged.prepare(batch.features, batch.mask).logits.log_softmax(-1).clamp(-6)
    costs = 0.5 * (-context.boundary_odds).clamp(-3, 6)
    gaps = network.total_energy(context, torch.eye(3)[searched])
    gaps = (gaps - network.total_energy(context, soft)).tolist()

    def value(i, labels):
        total = corpus.reward([i], labels[[i]].numpy()).item()
        for t in range(corpus.lengths[i]):
            total += 0.6 * averaged[i, t, labels[i, t]].item()
            if t and labels[i, t] != labels[i, t - 1]:
                total -= costs[i, t].item()
        return total

    hinges, anchors, boundaries = 0.0, 0.0, []
    for i in range(8):
        gain = value(i, searched) - value(i, soft.argmax(-1))
        hinges += max(0, 2 * gain + gaps[i]) if gain > 0.01 else 0
        for t, word in enumerate(corpus.tokens.words[corpus.tokens.rows(i)]):
            chance = context.logits[i, t].log_softmax(-1)[searched[i, t]].item()
            anchors -= 0.5 * chance if word == "Eli" else chance
            if t:
                change = context.boundary_odds[i, t].sigmoid().item()
                changed = searched[i, t] != searched[i, t - 1]
                boundaries.append(-np.log(change if changed else 1 - change))
    assert hinges > 0 and "Eli" in " ".join(corpus.texts(range(8)))
    expected = (model.hinge * hinges + anchors) / 8 + np.mean(boundaries) / 20
    assert model.training_step(batch, 0).item() == pytest.approx(expected, rel=1e-4)


def test_memory_keeps_the_best_labels_when_a_search_finds_nothing(files):
    model, data, _ = fit("sg", files, steps=8)
    batch = data.corpus[range(16)]
    model.blend, model.search = 0, type(model.search)(budget=0, beam=0)
    found, gain = model.improve(batch, torch.full(batch.mask.shape, 2), no_bonus(batch.mask, 3))
    assert (gain > 0).all()
    assert (data.corpus.reward(np.arange(16), found.numpy()) == 0).all()


def scrambled(examples, labels):
    rng = random.Random(0)
    return [
        Example(text, tuple(field._replace(label=rng.choice(labels)) for field in fields))
        for text, fields in examples
    ]


@pytest.mark.parametrize("source", ["sample", "cora"])
def test_scrambling_every_gold_label_leaves_the_exported_weights_identical(
    source, request, tmp_path, monkeypatch
):
    monkeypatch.setattr(batching, "MIN_EPOCH_STEPS", 1)
    kind = Sample if source == "sample" else request.getfixturevalue("data_dir") and Cora

    class Scrambled(kind):
        def read(self):
            return {k: scrambled(v, self.rules.labels) for k, v in super().read().items()}

    def export(name, module, **options):
        model, data, trainer = fit("sg", module(rules="citations-plain", **options), steps=40)
        model.tagger().save(tmp_path / name)
        accuracy = trainer.callback_metrics["val/token_accuracy"]
        return (tmp_path / name / "weights.safetensors").read_bytes(), accuracy

    (honest, accuracy), (weights, other_accuracy) = export("a", kind), export("b", Scrambled)
    assert weights == honest
    assert other_accuracy != accuracy
    if kind is Sample:  # the check can fail: labels that are asked for do move the weights
        assert export("c", Scrambled, num_labeled=5)[0] != honest


def test_a_few_labels_overrule_the_rules(files, tmp_path):
    lines = [
        f"<name> {name} </name> <number> {n} kg </number>"
        for n in range(20)
        for name in ("Al", "Bo")
    ]
    (tmp_path / "gold.txt").write_text("\n".join(lines))
    data = TextFile(**files, labeled=tmp_path / "gold.txt", num_labeled=40)
    (parse,) = fit("sg", data, steps=60)[0].tagger().parse(["Al 7 kg"])
    assert [span.text for span in parse.spans] == ["Al", "7 kg"]


def test_a_checkpoint_refuses_rules_with_other_tokens(files, tmp_path):
    fit("sg", files, 1)[2].save_checkpoint(tmp_path / "a.ckpt", weights_only=False)
    changed = write_files(tmp_path, RULES + "tokens: '\\S'")
    with pytest.raises(sgspen.InputError, match="trained with `tokens"):
        fit("sg", changed, 2, ckpt_path=tmp_path / "a.ckpt")


@pytest.mark.parametrize("first, second", [("name", "unit"), ("unit", "name")])
def test_ge_can_settle_a_tie_for_the_label_named_first(first, second, tmp_path):
    tie = f"tie: {{match: '\\w+', label: [{first}, {second}]}}"
    rules = f"labels: [name, number, unit]\nrules:\n  {tie}"
    model, _, _ = fit("ge", write_files(tmp_path, rules), 40, changes={"first_label": 0.1})
    assert {span.label for span in model.tagger().parse(["Ada 12 kg"])[0].spans} == {first}
