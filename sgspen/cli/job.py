"""One row of a table, in a process of its own. `sgspen.experiments.jobs` starts it."""

import gc
import json
from pathlib import Path

import sgspen
from sgspen.cli.train import TrainingCLI
from sgspen.experiments.baselines import run_baseline
from sgspen.experiments.jobs import Fit, Metrics
from sgspen.experiments.scores import labeller, measure
from sgspen.files.writing import atomic_write
from sgspen.training.quiet import lightning_silenced


def _fit(job: Fit, seed: int, folder: Path) -> Metrics:
    settings = [f"--seed_everything={seed}", f"--trainer.default_root_dir={folder}"]
    with lightning_silenced():
        cli = TrainingCLI(["fit", "--config", job.config, *job.options, *settings])
    metrics = json.loads((cli.folder / "metrics.json").read_bytes())
    metrics["train/seconds"] = metrics.pop("train/processor_seconds", metrics["train/seconds"])
    if job.timed:
        metrics |= measure(cli.datamodule, "test", labeller(sgspen.load(cli.folder / "model")))
    return {**metrics, "folder": str(cli.folder)}


def run(arguments: list[str]) -> int:
    gc.freeze()  # as `sgspen fit` does
    kind, fields, seed, folder = json.loads(arguments[1])
    if kind == "Fit":
        result = _fit(Fit(**fields), seed, Path(folder))
    else:
        result = run_baseline(**fields, seed=seed)
    with atomic_write(Path(folder, "result.json")) as stream:
        json.dump(result, stream, indent=2)
    return 0
