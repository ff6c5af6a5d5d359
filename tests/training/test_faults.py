"""Signals, full disks and bad numbers in training, each at a chosen moment."""

import csv
import errno
import json
import multiprocessing
import os
import resource
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch
from toy import same_weights, write_config

import sgspen
from sgspen.cli.main import run
from sgspen.experiments.jobs import Baseline, run_jobs
from sgspen.methods import SGSPEN
from sgspen.training.curves import CurveLogger

EPOCH, STEPS = 4, 12


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell starts its background jobs with SIGINT ignored."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


def status(*arguments):
    return run([*map(str, arguments), "--trainer.logger=false"])


def fit_arguments(folder):
    config = write_config(folder, steps=STEPS)
    return "fit", "--config", config, f"--trainer.limit_train_batches={EPOCH}"


def forked(*arguments):
    """Start the command in a process of its own, without the seconds that imports take."""
    process = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(status(*arguments)), daemon=True
    )
    process.start()
    return process


def exit_code(process):
    process.join(120)
    return process.exitcode


def last(folder):
    (path,) = folder.glob("runs/fit-*/checkpoints/last.ckpt")
    return path


def files(folder):
    return {path.name for path in folder.glob("runs/*/**/*") if path.is_file()}


@pytest.fixture
def at_step(monkeypatch):
    """Calls `action(model)` in a hook, once so many steps are complete."""

    def arrange(step, action, hook="on_after_backward"):
        def call(model, *_):
            if model.global_step == step:
                action(model)

        monkeypatch.setattr(SGSPEN, hook, call)

    return arrange


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    assert status(*fit_arguments(folder)) == 0
    return last(folder)


def assert_resumes(folder, step, unbroken):
    path = last(folder)
    assert torch.load(path)["global_step"] == step
    assert status("fit", "--ckpt_path", path, f"--trainer.default_root_dir={folder}/b/runs") == 0
    assert same_weights(*(torch.load(p)["state_dict"] for p in (last(folder / "b"), unbroken)))


@pytest.mark.parametrize(
    ("number", "hook", "step", "saved"),
    [
        (signal.SIGINT, "on_after_backward", 5, 6),
        (signal.SIGTERM, "on_after_backward", 1, 2),
        (signal.SIGHUP, "on_after_backward", 2, 3),
        (signal.SIGTERM, "on_validation_batch_start", EPOCH, EPOCH),
    ],
)
def test_a_signal_saves_a_whole_step(
    number, hook, step, saved, at_step, unbroken, tmp_path, monkeypatch, capsys
):
    at_step(step, lambda _: signal.raise_signal(number), hook)
    assert status(*fit_arguments(tmp_path)) == 128 + number
    assert f"--ckpt_path {last(tmp_path)}" in capsys.readouterr().err
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    monkeypatch.undo()
    assert_resumes(tmp_path, saved, unbroken)


def test_a_requeued_slurm_job_goes_on_from_where_it_stopped(
    at_step, unbroken, tmp_path, monkeypatch
):
    def requeue(_):
        signal.raise_signal(signal.SIGUSR1)  # the warning, on which Lightning calls scontrol
        signal.raise_signal(signal.SIGTERM)

    def attempt(restarts, *options):
        monkeypatch.setenv("SLURM_RESTART_COUNT", str(restarts))
        steps.clear()
        return status(*arguments, *options), steps[0]

    commands, steps, arguments = [], [], fit_arguments(tmp_path)
    monkeypatch.setattr(
        "lightning.pytorch.trainer.connectors.signal_connector.call", commands.append
    )
    monkeypatch.setattr(
        SGSPEN, "on_before_backward", lambda model, _: steps.append(model.global_step)
    )
    monkeypatch.setenv("SLURM_JOB_ID", "77")
    monkeypatch.setenv("SLURM_NTASKS", "1")
    at_step(1, requeue)
    assert attempt(0) == (143, 0)
    assert commands == [["scontrol", "requeue", "77"]]
    assert attempt(0) == (143, 0)  # typed again, and not requeued
    at_step(5, requeue)
    assert attempt(1) == (143, 2)
    assert attempt(2) == (0, 6)
    (model,) = tmp_path.glob("runs/*/model")
    resumed = model.parent / "checkpoints/last.ckpt"
    assert same_weights(*(torch.load(path)["state_dict"] for path in (resumed, unbroken)))
    assert attempt(2, "--seed_everything=1") == (143, 0)  # the job's next command


def test_a_second_ctrl_c_stops_at_once_and_keeps_the_last_epoch(at_step, tmp_path):
    at_step(5, lambda _: [signal.raise_signal(signal.SIGINT) for _ in range(2)])
    assert status(*fit_arguments(tmp_path)) == 130
    assert torch.load(last(tmp_path))["global_step"] == EPOCH


def test_sigterm_stops_prediction(unbroken, tmp_path, monkeypatch):
    monkeypatch.setattr(
        SGSPEN, "on_predict_batch_start", lambda *_: signal.raise_signal(signal.SIGTERM)
    )
    options = ["--ckpt_path", unbroken, f"--trainer.default_root_dir={tmp_path}/runs"]
    assert status("predict", *options) == 143
    assert files(tmp_path) == {"config.yaml"}


def test_kill_9_while_saving_leaves_the_checkpoint_before(at_step, unbroken, tmp_path, monkeypatch):
    def die_half_way(descriptor):
        os.ftruncate(descriptor, 100)
        signal.raise_signal(signal.SIGKILL)

    at_step(EPOCH, lambda _: monkeypatch.setattr(os, "fsync", die_half_way))
    assert exit_code(forked(*fit_arguments(tmp_path))) == -signal.SIGKILL
    monkeypatch.undo()
    assert_resumes(tmp_path, EPOCH, unbroken)


def test_a_full_disk_leaves_the_checkpoint_before(at_step, tmp_path, capfd):
    at_step(EPOCH, lambda _: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
    assert exit_code(forked(*fit_arguments(tmp_path))) == 1
    error = capfd.readouterr().err
    assert "File too large" in error and "Resume with" in error and "Traceback" not in error
    assert files(tmp_path) == {"config.yaml", "last.ckpt"}
    assert torch.load(last(tmp_path))["global_step"] == EPOCH


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("fault", "expected"), [(full_disk, 1), (lambda *_: signal.raise_signal(signal.SIGTERM), 143)]
)
def test_a_model_is_saved_whole_or_not_at_all(fault, expected, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "write_bytes", fault)  # the weights, which follow model.json
    assert status(*fit_arguments(tmp_path)) == expected
    assert files(tmp_path) == {"config.yaml", "last.ckpt"}


def test_a_full_disk_keeps_the_curves_when_a_column_is_added(tmp_path, monkeypatch):
    logger = CurveLogger(tmp_path)
    logger.log_metrics({"loss": 2.0}, 0)
    logger.save()
    logger.log_metrics({"score": 1.0}, 1)
    monkeypatch.setattr(csv.DictWriter, "writerows", full_disk)
    with pytest.raises(OSError, match="metrics.csv"):
        logger.save()
    assert (tmp_path / "metrics.csv").read_text().split() == ["loss,step", "2.0,0"]


def test_two_runs_in_one_second_get_a_folder_each(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "strftime", lambda *_: "same-second")
    arguments = fit_arguments(tmp_path)
    assert list(map(exit_code, [forked(*arguments), forked(*arguments)])) == [0, 0]
    first, second = (sgspen.load(model) for model in tmp_path.glob("runs/*/model"))
    assert first.parse(["Ada 5 kg"]) == second.parse(["Ada 5 kg"])


def test_two_reports_at_once_run_a_row_once(tmp_path, monkeypatch):
    calls = []

    def work(command, **_):
        calls.append(command)
        time.sleep(0.2)  # for the other report to arrive
        Path(json.loads(command[-1])[-1], "result.json").write_text('{"score": 1}')

    monkeypatch.setattr("subprocess.call", work)
    row = Baseline("search", 1, "citations"), 0
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda _: run_jobs([row], tmp_path, "group"), range(2)))
    assert results == [{row: {"score": 1}}] * 2
    assert len(calls) == 1


def test_a_loss_that_is_not_finite_stops_with_its_cause(tmp_path, capsys):
    assert status(*fit_arguments(tmp_path), "--model.alpha=1e39") == 1
    assert "the loss is" in capsys.readouterr().err
    assert files(tmp_path) == {"config.yaml"}


@pytest.mark.parametrize("saves", [True, False])
def test_a_last_gradient_that_is_not_finite_spoils_no_file(saves, at_step, tmp_path, capsys):
    at_step(STEPS - 1, lambda model: next(model.network.parameters()).grad.fill_(torch.nan))
    assert status(*fit_arguments(tmp_path), f"--trainer.enable_checkpointing={saves}") == 1
    assert f"weights aren't finite after step {STEPS}" in capsys.readouterr().err
    assert "model.json" not in files(tmp_path)
    if saves:
        assert torch.load(last(tmp_path))["global_step"] == STEPS - EPOCH
