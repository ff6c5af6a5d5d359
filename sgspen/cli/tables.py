"""`sgspen report`: the tables of experiments, and the dashboard."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from sgspen.errors import InputError
from sgspen.experiments.few_rules import FEW_RULES_TABLES
from sgspen.experiments.paper import TABLES
from sgspen.experiments.table1 import TABLE1
from sgspen.experiments.talk import TALK_TABLES
from sgspen.experiments.tuning import tuning_table
from sgspen.training import tracking

try:
    from sgspen.experiments import curves
    from sgspen.experiments.dashboard import workspace
    from sgspen.experiments.reports import make_table, save_figure
except ModuleNotFoundError as error:
    raise InputError("reports are an optional extra: pip install '.[experiments]'") from error

ALL_TABLES = {"table1": TABLE1} | TABLES | FEW_RULES_TABLES | TALK_TABLES


def make_dashboard(folders: Sequence[Path], results: Path) -> None:
    if tracking.mode() == "online":
        import wandb

        api = wandb.Api()
        view = workspace(str(api.settings["entity"] or api.default_entity), tracking.project())
        print(view.save().url)
        return
    histories = [path for folder in folders for path in sorted(folder.rglob("metrics.csv"))]
    runs = {"/".join(path.parts[-3:-1]): [path.parent] for path in histories}
    if not runs:
        raise InputError("you aren't logged in to W&B, and there is no run to plot; train first")
    results.mkdir(parents=True, exist_ok=True)
    save_figure(curves.training_curves(runs), results / "dashboard.png")
    print(f"You aren't logged in to W&B, so the curves are in {results / 'dashboard.png'}")


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="sgspen report")
    parser.add_argument("name", choices=[*ALL_TABLES, "tuning", "experiments", "dashboard"])
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--workers", type=int, default=2, help="runs at a time")
    parser.add_argument("--results", type=Path, default=Path("results"))
    options = parser.parse_args(arguments[1:])
    if min(options.seeds, options.workers) < 1:
        parser.error("--seeds and --workers must be at least 1")
    if options.name == "dashboard":
        make_dashboard([Path("runs"), options.results / "runs"], options.results)
        return 0
    for name in TALK_TABLES if options.name == "experiments" else [options.name]:
        table = tuning_table() if name == "tuning" else ALL_TABLES[name]
        text = make_table(name, table, options.results, options.seeds, options.workers)
        print(f"{table.title}\n\n{text}\nSaved as {options.results / name}.*")
    return 0
