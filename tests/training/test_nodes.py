"""Two torchrun nodes on loopback, each with its own folder and its own copy of the files."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from test_ddp import LOOPBACK
from toy import same_weights, tagged_lines, write_config


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    root = tmp_path_factory.mktemp("nodes")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nnodes=2"]
    torchrun += ["--master-addr=127.0.0.1", f"--master-port={port}"]
    folders, processes = [root / "0", root / "1"], []
    try:
        for rank, folder in enumerate(folders):
            folder.mkdir()
            write_config(folder, steps=8)
            command = [*torchrun, f"--node-rank={rank}", Path(__file__).parents[1] / "node.py"]
            processes.append(subprocess.Popen(command, cwd=folder, env=LOOPBACK))
        assert [process.wait(200) for process in processes] == [0, 0]
    finally:
        for process in processes:
            process.terminate()
    return folders


def outcomes(nodes, name):
    """Each node's exit status and standard error."""
    return zip(*(json.loads((n / "outcomes.json").read_text())[name] for n in nodes), strict=True)


def test_sigterm_to_one_node_stops_both_with_a_checkpoint(nodes):
    statuses, errors = outcomes(nodes, "stopped")
    assert statuses == (143, 143)
    assert "Resume with" in errors[0]
    (checkpoint,) = nodes[0].glob("stopped/*/checkpoints/last.ckpt")
    assert torch.load(checkpoint)["global_step"] == 3


def test_training_ends_with_equal_weights_and_one_folder_on_the_first_node(nodes):
    assert next(outcomes(nodes, "resumed")) == (0, 0)
    (folder,) = nodes[0].glob("resumed/*")
    assert len(list(folder.glob("wandb/offline-run-*"))) == 1
    assert "test/token_accuracy" in json.loads((folder / "metrics.json").read_text())
    assert not [path for path in nodes[1].iterdir() if path.is_dir()]
    saved = torch.load(folder / "checkpoints/last.ckpt")
    assert saved["global_step"] == 8
    for node in nodes:
        assert same_weights(torch.load(node / "weights.pt"), saved["state_dict"])


def test_predictions_keep_their_order(nodes):
    assert next(outcomes(nodes, "predicted")) == (0, 0)
    (path,) = nodes[0].glob("predicted/*/predictions.jsonl")
    texts = [json.loads(line)["text"] for line in path.read_text().splitlines()]
    assert texts == [text for text, _ in tagged_lines(31, 2)]


@pytest.mark.parametrize(
    ("name", "causes"),
    [
        ("forgot", ["pass --trainer.num_nodes 2 --trainer.devices 1"] * 2),
        ("stale", ["differ in their checkpoint;"] * 2),
        ("unequal", ["differ in their data;"] * 2),
        ("failed", ["another process of this run has stopped", "the loss is"]),
    ],
)
def test_a_mistake_stops_both_nodes_with_its_cause(nodes, name, causes):
    statuses, errors = outcomes(nodes, name)
    assert statuses == (1, 1)
    assert all(cause in error for cause, error in zip(causes, errors, strict=True)), errors
