"""`sgspen report`: the tables of experiments, and the dashboard."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from sgspen.errors import InputError
from sgspen.experiments.few_rules import FEW_RULES_TABLES
from sgspen.experiments.jobs import Fit, run_jobs
from sgspen.experiments.paper import TABLES, Table
from sgspen.experiments.tables import FORMATS, Summary, markdown, summarise
from sgspen.experiments.talk import TALK_TABLES
from sgspen.files.writing import atomic_write
from sgspen.training import tracking

try:
    from sgspen.experiments import plots
    from sgspen.experiments.dashboard import workspace
except ModuleNotFoundError as error:
    raise InputError("reports are an optional extra: pip install '.[experiments]'") from error


def make_table(name: str, table: Table, results: Path, seeds: int, workers: int) -> None:
    for row in table.rows:
        if isinstance(row.job, Fit) and not Path(row.job.config).exists():
            raise InputError(
                f"{row.job.config}: not found; run this at the root of sgspen's repository"
            )
    jobs = [(row.job, seed) for seed in range(seeds) for row in table.rows]
    summaries = summarise(table, run_jobs(jobs, results, name, workers))
    for suffix, write in FORMATS.items():
        with atomic_write(results / f"{name}{suffix}") as stream:
            stream.write(write(table, summaries))
    images = {"curves": results / f"{name}-curves.png"}
    if "test/inference_seconds" in table.columns:
        images["accuracy"] = results / f"{name}.png"
        _save(plots.accuracy_against_time(summaries), images["accuracy"])
    trained = {
        f"{row.block}: {row.name}": Path(runs[0]["folder"])
        for row, runs, _ in summaries
        if "folder" in runs[0]
    }
    _save(plots.training_curves(trained), images["curves"])
    print(f"{table.title}\n\n{markdown(table, summaries)}\nSaved as {results / name}.*")
    _log(name, results, summaries, images)


def _save(figure: "plots.Figure", path: Path) -> None:
    with atomic_write(path) as stream:
        figure.savefig(stream.buffer, format="png", dpi=110)


def _log(name: str, results: Path, summaries: Sequence[Summary], images: dict[str, Path]) -> None:
    logger = tracking.wandb_logger(results, group=name, job_type="table")
    rows = [summary.flat() for summary in summaries]
    logger.log_table(f"{name}/results", list(rows[0]), [list(row.values()) for row in rows])
    for key, path in images.items():
        logger.log_image(f"{name}/{key}", [str(path)])
    tracking.finish([logger], failed=False)


def make_dashboard(folders: Sequence[Path], results: Path) -> None:
    if tracking.mode() == "online":
        import wandb

        api = wandb.Api()
        view = workspace(str(api.settings["entity"] or api.default_entity), tracking.project())
        print(view.save().url)
        return
    histories = [path for folder in folders for path in sorted(folder.rglob("metrics.csv"))]
    runs = {"/".join(path.parts[-3:-1]): path.parent for path in histories}
    if not runs:
        raise InputError("you aren't logged in to W&B, and there is no run to plot; train first")
    results.mkdir(parents=True, exist_ok=True)
    _save(plots.training_curves(runs), results / "dashboard.png")
    print(f"You aren't logged in to W&B, so the curves are in {results / 'dashboard.png'}")


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="sgspen report")
    parser.add_argument(
        "name", choices=[*FEW_RULES_TABLES, *TABLES, "experiments", *TALK_TABLES, "dashboard"]
    )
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
        table = (FEW_RULES_TABLES | TABLES | TALK_TABLES)[name]
        make_table(name, table, options.results, options.seeds, options.workers)
    return 0
