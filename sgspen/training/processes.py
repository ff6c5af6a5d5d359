"""Checks on a run of several processes, which may be on machines that share no disk."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lightning import Callback, LightningModule, Trainer
from lightning.pytorch.plugins.environments import TorchElasticEnvironment

from sgspen.errors import InputError
from sgspen.training.evaluation import from_all_ranks

_LOST_PEER = re.compile("Connection (closed|reset) by peer|gloo.*Broken pipe")


def check_launch(trainer: Trainer) -> None:
    """Or each of torchrun's processes would train alone, and take itself for the first."""
    if not TorchElasticEnvironment.detect():
        return
    total, here = int(os.environ["WORLD_SIZE"]), int(os.environ["LOCAL_WORLD_SIZE"])
    if (trainer.num_nodes * trainer.num_devices, trainer.num_devices) != (total, here):
        raise InputError(
            f"torchrun started {total} processes; "
            f"pass --trainer.num_nodes {total // here} --trainer.devices {here}"
        )


@contextmanager
def naming_lost_peers() -> Iterator[None]:
    """When one process fails, the others' tracebacks would bury its message."""
    try:
        yield
    except RuntimeError as error:
        if not _LOST_PEER.search(str(error)):
            raise
        raise InputError("another process of this run has stopped; see its output") from error


class SameInputs(Callback):
    """Each process reads its own copies. Unequal ones would hang the run or mix up its examples."""

    def __init__(self, checkpoint: str | None) -> None:
        self.checkpoint, self.checked = checkpoint, False

    def setup(self, trainer: Trainer, pl_module: LightningModule, stage: str) -> None:
        if trainer.world_size == 1 or self.checked:
            return
        data = trainer.datamodule  # type: ignore[attr-defined]
        rules = data.rules.to_dict()
        for rule in rules["rules"].values():
            rule.pop("python", None)  # a path, which may differ between machines
        ours = {
            "data": [_digest(split.to_list()) for split in data.dataset.values()],
            "rules": _digest(rules),
            "checkpoint": self.checkpoint and _file_digest(Path(self.checkpoint)),
        }
        first, *others = from_all_ranks(ours)
        for rank, theirs in enumerate(others, 1):
            if unequal := " and ".join(name for name in ours if theirs[name] != first[name]):
                raise InputError(
                    f"processes 0 and {rank} differ in their {unequal}; "
                    "copy the same files to every machine"
                )
        self.checked = True


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def _file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
