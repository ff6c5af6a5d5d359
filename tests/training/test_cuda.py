"""What differs on a GPU. The CPU's results are the oracle."""

import copy

import pytest
import torch
from tiny_encoder import write_encoder
from toy import METHODS, RULES, SCORES, fit, write_config, write_files

import sgspen
from sgspen.cli.main import run

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
SHARES = "  some units: {label: unit, share: 0.9}\n  few names: {label: name, token_share: 0.5}\n"


def score(model, data, trainer):
    (scores,) = trainer.test(model, data, verbose=False)
    return scores[f"test/{SCORES[data.rules.task]}"]


@pytest.mark.parametrize("task", SCORES)
@pytest.mark.parametrize("method", METHODS)
def test_a_gpu_learns_the_toy_task_and_its_model_tags_on_a_cpu(method, task, tmp_path):
    model, data, trainer = fit(method, write_files(tmp_path, task=task), 150, accelerator="cuda")
    assert score(model, data, trainer) > 0.95

    batch, on_cpu = data.corpus[range(16)], copy.deepcopy(model.averaged).cpu()
    found = model.averaged.cuda()(batch.features.to("cuda"), batch.mask.cuda()).cpu()
    expected = on_cpu(batch.features, batch.mask)
    assert found.argmax(-1)[batch.mask].equal(expected.argmax(-1)[batch.mask])

    model.cuda().tagger().save(tmp_path / "model")
    texts = [example.text for example in data.examples("test")]
    assert len(sgspen.load(tmp_path / "model").parse(texts)) == len(texts)


@pytest.mark.parametrize("precision", ["16-mixed", "bf16-mixed"])
@pytest.mark.parametrize("method", METHODS)
def test_mixed_precision_learns_the_toy_task(method, precision, tmp_path):
    trained = fit(method, write_files(tmp_path), 150, accelerator="cuda", precision=precision)
    assert score(*trained) > 0.95


@pytest.mark.parametrize("fine_tune", [False, True])
def test_a_pretrained_encoder_and_corpus_wide_rules(fine_tune, tmp_path):
    network = {"pretrained": str(write_encoder(tmp_path / "encoder")), "fine_tune": fine_tune}
    files = write_files(tmp_path, RULES + SHARES)
    assert score(*fit("sg", files, 150, changes={"network": network}, accelerator="cuda")) > 0.9


@pytest.mark.parametrize("first, then", [("cuda", "cpu"), ("cpu", "cuda"), ("cuda", "cuda")])
def test_a_run_resumes_on_either_device(first, then, tmp_path, capsys):
    options = ["--trainer.logger=false", "--model.with_rules=true"]
    assert (
        run(["fit", "--config", write_config(tmp_path), *options, f"--trainer.accelerator={first}"])
        == 0
    )
    (checkpoint,) = tmp_path.glob("runs/*/checkpoints/last.ckpt")
    capsys.readouterr()
    options = [f"--ckpt_path={checkpoint}", f"--trainer.accelerator={then}"]
    assert run(["fit", *options, "--trainer.max_steps=30"]) == 0
    assert f"Device: {then}" in capsys.readouterr().out
    assert run(["predict", *options]) == 0
