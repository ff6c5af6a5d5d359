"""Started by torchrun in a node's own folder: runs the commands, and notes how each ended."""

import contextlib
import io
import json
import os
import shutil
import signal
from pathlib import Path

import torch

from sgspen.cli.main import run
from sgspen.methods import SGSPEN

FIRST = os.environ["RANK"] == "0"
outcomes = {}


def command(name, *arguments, nodes=2):
    options = [f"--trainer.default_root_dir={name}", f"--trainer.num_nodes={nodes}"]
    with contextlib.redirect_stderr(io.StringIO()) as errors:
        try:
            status = run([*arguments, *options, "--trainer.accelerator=cpu"])
        except SystemExit as stop:
            status = stop.code
    outcomes[name] = status, errors.getvalue()
    Path("outcomes.json").write_text(json.dumps(outcomes))


def copy_checkpoint(name):
    """What a user does between runs on machines that share no disk."""
    torch.distributed.barrier()
    shutil.copy(next(Path("../0", name).glob("*/checkpoints/last.ckpt")), "copied.ckpt")


def stop_the_second_node(model):
    if not FIRST and model.global_step == 2:
        signal.raise_signal(signal.SIGTERM)


SGSPEN.on_after_backward = stop_the_second_node
SGSPEN.on_train_end = lambda model: torch.save(model.state_dict(), "weights.pt")
config, quiet = "--config=config.yaml", "--trainer.logger=false"

command("forgot", "fit", config, quiet, nodes=1)
command("stopped", "fit", config, quiet)
copy_checkpoint("stopped")
command("resumed", "fit", config, "--ckpt_path=copied.ckpt", "--trainer.logger=true")
if FIRST:
    shutil.copy(next(Path("resumed").glob("*/checkpoints/last.ckpt")), "copied.ckpt")
command("stale", "predict", config, "--ckpt_path=copied.ckpt")
copy_checkpoint("resumed")
command("predicted", "predict", config, "--ckpt_path=copied.ckpt")
if not FIRST:
    Path("train.txt").write_text("Ada 1 kg")
command("unequal", "fit", config, quiet)
Path("train.txt").write_text("Ada 1 kg")
SGSPEN.on_after_backward = lambda model: None
command("failed", "fit", config, quiet, f"--model.alpha={2 if FIRST else 1e39}")
