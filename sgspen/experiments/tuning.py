"""The validation trials behind Table 1's tuned rows, from the W&B sweep files."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import yaml

from sgspen.errors import InputError
from sgspen.experiments.jobs import Fit
from sgspen.experiments.paper import Column, Row, Table
from sgspen.experiments.table1 import TUNED_METHODS

_COLUMNS = {
    "val/token_accuracy": Column("Token accuracy", 100, ".1f", True),
    "val/avg_reward": Column("Average reward", 1, ".1f", True),
}


def trials(sweep_file: Path) -> Iterator[tuple[str, Fit]]:
    """The name and the job of each point of a grid sweep."""
    if not sweep_file.is_file():
        raise InputError(f"{sweep_file}: not found; run this at the root of sgspen's repository")
    sweep = yaml.safe_load(sweep_file.read_bytes())
    command, parameters = sweep["command"], sweep["parameters"]
    config, *fixed = command[command.index("--config") + 1 : command.index("${args}")]
    for values in product(*(parameter["values"] for parameter in parameters.values())):
        settings = dict(zip(parameters, values, strict=True))
        name = ", ".join(f"{key.rpartition('.')[2]} {value}" for key, value in settings.items())
        options = (*fixed, *(f"--{key}={value}" for key, value in settings.items()))
        yield name, Fit(config, options, timed=False)


def tuning_table() -> Table:
    rows = [
        Row(method, *trial)
        for method, stem in TUNED_METHODS.items()
        for trial in trials(Path(f"configs/sweeps/{stem}_cora.yaml"))
    ]
    return Table("Tuning", "Scores are on Cora's 100 validation references.", rows, _COLUMNS)
