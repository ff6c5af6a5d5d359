"""Two gloo processes on loopback."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from tiny_encoder import write_encoder
from toy import (
    DOCUMENT_RULES,
    METHODS,
    RULES,
    same_weights,
    tagged_lines,
    write_config,
    write_files,
)

from sgspen.cli.main import run

LOOPBACK = {
    **os.environ,
    "MASTER_ADDR": "127.0.0.1",
    "GLOO_SOCKET_IFNAME": socket.if_indextoname(1),
}
DDP = ["--trainer.strategy", "ddp", "--trainer.devices", "2", "--trainer.accelerator", "cpu"]


def python(*arguments):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=LOOPBACK,
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert done.returncode == 0, done.stderr[-3000:]


def test_every_method_ends_with_equal_weights_also_when_one_rank_has_no_pair(tmp_path):
    write_files(tmp_path)
    write_encoder(tmp_path / "encoder")
    share = RULES.replace("unit]", "unit, other]") + "  share: {label: name, token_share: 0.3}"
    (tmp_path / "share.txt").write_text(share)
    (tmp_path / "sets").mkdir()
    rare = DOCUMENT_RULES % "multilabel" + "  rare: {label: red, max_share: 0.1, weight: 3}"
    write_files(tmp_path / "sets", rare, "multilabel")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    launcher = ["--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}"]
    python(
        "-m",
        "torch.distributed.run",
        *launcher,
        Path(__file__).parents[1] / "ddp_ranks.py",
        tmp_path,
    )
    for method in METHODS:
        for case in ("TextFile", "OneRankWithoutPairs"):
            ranks = (torch.load(tmp_path / f"{method}-{case}-{rank}.pt") for rank in (0, 1))
            assert same_weights(*ranks), (method, case)
    for first in [
        *tmp_path.glob("*-sets-0.pt"),
        *(tmp_path / f"pretrained-{x}-0.pt" for x in (False, True)),
    ]:
        assert same_weights(torch.load(first), torch.load(str(first).replace("-0.pt", "-1.pt")))
    red, green, blue = torch.load(tmp_path / "sg-sets-0.pt")["prices"]
    assert red > 0.5 and green == blue == 0


def test_the_command_gives_one_run_with_the_results_of_one_process(tmp_path):
    python("-m", "sgspen", "fit", "--config", write_config(tmp_path, steps=2), *DDP)
    (folder,) = tmp_path.glob("runs/*")
    assert len(list(tmp_path.rglob("offline-run-*"))) == 1

    options = ["--ckpt_path", f"{folder}/checkpoints/last.ckpt", "--trainer.logger=false"]
    assert run(["test", *options]) == 0
    together = json.loads((folder / "metrics.json").read_text())
    alone = json.loads(next(tmp_path.glob("runs/test-*/metrics.json")).read_text())
    assert alone.pop("test/inference_seconds") > 0
    assert 0 < alone["test/token_accuracy"] < 1  # a repeated example would show
    assert {key: together[key] for key in alone} == pytest.approx(alone)

    python("-m", "sgspen", "predict", *options, *DDP)
    (predictions,) = tmp_path.glob("runs/predict-*/predictions.jsonl")
    texts = [json.loads(line)["text"] for line in predictions.read_text().splitlines()]
    assert texts == [text for text, _ in tagged_lines(31, 2)]
