import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch
import yaml
from lightning.pytorch.accelerators import MPSAccelerator
from tiny_encoder import write_encoder
from toy import tagged_lines, write_config

import sgspen
from sgspen.cli.main import run
from sgspen.data import Sample

CONFIGS = Path(__file__).parents[2] / "configs"
SCORES = ("token_accuracy", "avg_reward", "inference_seconds", "field_f1", "exact_match")


def only(folder, pattern):
    (path,) = folder.glob(pattern)
    return path


def read_json(path):
    return json.loads(path.read_text())


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fit")
    assert run(["fit", "--config", write_config(folder, steps=60)]) == 0
    return only(folder, "runs/*")


def test_fit_writes_one_folder_with_everything(fitted):
    metrics = read_json(fitted / "metrics.json")
    assert metrics.keys() >= {f"{split}/{score}" for split in ("val", "test") for score in SCORES}
    assert metrics["test/token_accuracy"] > 0.95
    assert yaml.safe_load((fitted / "config.yaml").read_text())["model"]["init_args"]["alpha"] == 2
    assert torch.load(fitted / "checkpoints/last.ckpt", weights_only=True)["global_step"] == 60
    (parse,) = sgspen.load(fitted / "model").parse(["Ada Bo 12 kg"])
    assert [span.label for span in parse.spans] == ["name", "number", "unit"]


def test_offline_wandb_run_holds_the_metrics_and_no_text(fitted):
    folder = only(fitted, "wandb/offline-run-*")
    command = [sys.executable, "-m", "wandb", "leet", "summary", folder]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    summary = json.loads(printed)["summary"]
    for key, value in read_json(fitted / "metrics.json").items():
        assert summary[key] == pytest.approx(value)
    for key in ("search_gain_share", "violated_margin_share"):
        assert 0 <= summary[f"train/{key}"] <= 1
    stored = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    assert not any(text.encode() in stored for text, _ in tagged_lines(64, 0))


def test_a_checkpoint_alone_brings_back_its_data_and_scores(fitted, tmp_path):
    options = ["--ckpt_path", f"{fitted}/checkpoints/last.ckpt", "--trainer.logger=false"]
    assert run(["test", *options, f"--trainer.default_root_dir={tmp_path}"]) == 0
    again, first = read_json(only(tmp_path, "*/metrics.json")), read_json(fitted / "metrics.json")
    assert again["test/avg_reward"] == first["test/avg_reward"]
    assert again["test/token_accuracy"] == first["test/token_accuracy"]


def test_the_command_line_wins_over_the_checkpoint(fitted, tmp_path):
    options = ["--model.network.steps=0", "--model.network.warm_start=false"]
    options += ["--trainer.logger=false", f"--trainer.default_root_dir={tmp_path}"]
    assert run(["validate", f"--ckpt_path={fitted}/checkpoints/last.ckpt", *options]) == 0
    assert read_json(only(tmp_path, "*/metrics.json"))["val/exact_match"] == 0  # all-zero logits


def test_predict_keeps_the_vocabulary_of_the_checkpoint(fitted, tmp_path):
    (tmp_path / "other.txt").write_text("Zed 1 oz\n")
    (tmp_path / "new.csv").write_text("id,note\na,Eli 5 ml\nb,\nc,Cy Ada 77 cm\n")
    options = [f"--data.train={tmp_path}/other.txt", f"--data.predict={tmp_path}/new.csv"]
    options += ["--data.column=note"]
    options += [f"--trainer.default_root_dir={tmp_path}"]
    assert run(["predict", f"--ckpt_path={fitted}/checkpoints/last.ckpt", *options]) == 0
    rows = only(tmp_path, "*/predictions.jsonl").read_text().splitlines()
    expected = sgspen.load(fitted / "model").parse(["Eli 5 ml", "", "Cy Ada 77 cm"])
    for line, key, row, parse in zip(
        (2, 3, 4), "abc", map(json.loads, rows), expected, strict=True
    ):
        assert (row["line"], row["id"], row["text"]) == (line, key, parse.text)
        assert [tuple(span.values())[:4] for span in row["spans"]] == [s[:4] for s in parse.spans]


def test_resuming_takes_new_rates_and_a_length_in_epochs(fitted, tmp_path):
    options = ["--model.optimization.learning_rate=0.001", "--model.optimization.weight_decay=0.5"]
    options += ["--trainer.max_epochs=2", "--trainer.limit_train_batches=70"]
    options += ["--trainer.logger=false", f"--trainer.default_root_dir={tmp_path}"]
    assert run(["fit", f"--ckpt_path={fitted}/checkpoints/last.ckpt", *options]) == 0
    saved = torch.load(only(tmp_path, "*/checkpoints/last.ckpt"))
    (group,) = saved["optimizer_states"][0]["param_groups"]
    assert saved["global_step"] > 60
    assert (group["weight_decay"], saved["lr_schedulers"][0]["base_lrs"]) == (0.5, [0.001])


def test_limited_batches_score_only_what_was_predicted(fitted, tmp_path):
    (tmp_path / "big.txt").write_text("\n".join(tagged for _, tagged in tagged_lines(200, 5)))
    options = [f"--data.test={tmp_path}/big.txt", "--trainer.limit_test_batches=1"]
    options += ["--trainer.logger=false", f"--trainer.default_root_dir={tmp_path}"]
    assert run(["test", f"--ckpt_path={fitted}/checkpoints/last.ckpt", *options]) == 0
    assert read_json(only(tmp_path, "*/metrics.json"))["test/token_accuracy"] > 0.95


@pytest.mark.parametrize("method", ["sg", "pg"])
def test_mixed_precision_trains(method, tmp_path):
    options = ["--trainer.precision=bf16-mixed", "--trainer.logger=false"]
    assert run(["fit", "--config", write_config(tmp_path, method, steps=50), *options]) == 0
    assert read_json(only(tmp_path, "runs/*/metrics.json"))["test/token_accuracy"] > 0.9


def test_options_may_come_before_the_config(tmp_path, capsys):
    options = ["--data.rules", "addresses", "--trainer.max_steps=7", "--config"]
    with pytest.raises(SystemExit):
        run(["fit", *options, write_config(tmp_path), "--print_config"])
    settings = yaml.safe_load(capsys.readouterr().out)
    assert settings["data"]["init_args"]["rules"] == "addresses"
    assert settings["trainer"]["max_steps"] == 7


def test_a_run_names_its_device_and_passes_over_mps(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(MPSAccelerator, "is_available", staticmethod(lambda: True))
    assert run(["fit", "--config", write_config(tmp_path, steps=1), "--trainer.logger=false"]) == 0
    assert "Device: cpu\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fit", "--data.train=missing.txt"], "missing.txt: No such file"),
        (["fit", "--data.rules=citation"], "the packs are"),
        (["fit", "--model.alfa=3"], "alfa"),
        (["fit", "--model.network.width=0"], "width"),
        (["fit", "--model.search.budget=-1"], "budget"),
        (["fit", "--data.num_labeled=5"], "0 labelled"),
        (["fit", "--seed_everything=-1"], "seed_everything"),
        (["test"], "needs --ckpt_path"),
        (["test", "--ckpt_path", __file__], "not a checkpoint"),
    ],
)
def test_a_mistake_gets_its_cause_and_leaves_no_folder(arguments, cause, tmp_path, capsys):
    assert run([arguments[0], "--config", write_config(tmp_path), *arguments[1:]]) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "runs").exists()


def test_a_checkpoint_of_another_size_is_refused(fitted, tmp_path, capsys):
    options = ["--model.network.width=5", "--trainer.logger=false"]
    options += [f"--trainer.default_root_dir={tmp_path}"]
    assert run(["test", f"--ckpt_path={fitted}/checkpoints/last.ckpt", *options]) == 1
    assert "don't fit" in capsys.readouterr().err


def test_resuming_a_finished_run_says_so(fitted, tmp_path, capsys):
    options = [f"--ckpt_path={fitted}/checkpoints/last.ckpt", "--trainer.logger=false"]
    options += [f"--trainer.default_root_dir={tmp_path}"]
    for steps, finished in ((60, True), (61, False)):
        assert run(["fit", *options, f"--trainer.max_steps={steps}"]) == 0
        assert ("had finished" in capsys.readouterr().out) == finished


@pytest.mark.parametrize(
    "config",
    [
        path
        for path in sorted(CONFIGS.rglob("*.yaml"))
        if path.name != "sweep.yaml" and path.parent.name not in ("rules", "sweeps")
    ],
    ids=lambda path: str(path.relative_to(CONFIGS)),
)
def test_every_config_runs(config, request, tmp_path, monkeypatch):
    some = {name: examples[:200] for name, examples in Sample().read().items()}
    monkeypatch.setattr(Sample, "read", lambda _: some)  # the rich rules are slow to run
    data = yaml.safe_load(config.read_text())["data"]
    options = ["--trainer.max_steps=2", "--trainer.logger=false", "--data.reworded=0"]
    if "pretrained:" in config.read_text():
        options += [f"--model.network.pretrained={write_encoder(tmp_path / 'encoder')}"]
    if "Sample" not in data["class_path"]:
        request.getfixturevalue("data_dir")
    if "Cora" in data["class_path"]:
        options += ["--data.pool=paper"]
    if "Restyled" in data["class_path"]:
        options += ["--data.pool=paper", "--data.restyled=50", "--data.repeats=1"]
        options += [f"--data.teacher={sgspen.tagger.tagger.BUNDLED}"]
    options += [f"--trainer.default_root_dir={tmp_path}"]
    assert run(["fit", "--config", str(config), *options]) == 0
    metrics, model = (
        read_json(only(tmp_path, "*/metrics.json")),
        sgspen.load(only(tmp_path, "*/model")),
    )
    (result,) = model.parse(["12 Elm St."])
    if model.rules["task"] == "tagging":
        assert metrics.keys() >= {f"test/{s}" for s in SCORES} and result.spans
    else:
        assert "test/macro_f1" in metrics and result.confidence > 0
