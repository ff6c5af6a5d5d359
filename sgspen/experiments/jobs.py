"""Runs the rows of a table, two at a time, and keeps each finished one.

A result is filed under a hash of its row, seed, config, rules and the package's source, so a
change to any of them never meets an old result.
"""

import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock

import sgspen
from sgspen.errors import InputError
from sgspen.rules.loading import load_rules, pack_names

PACKAGE = Path(sgspen.__file__).parent
_RUN_BY_JOBS = ("baselines.py", "crf_baseline.py", "scores.py")
_REPORT_COMMAND = Path("cli/tables.py")
Metrics = dict[str, Any]


@dataclass(frozen=True)
class Fit:
    """`sgspen fit --config CONFIG *options`. If `timed`, the saved model then tags the test set."""

    config: str
    options: tuple[str, ...] = ()
    timed: bool = True


@dataclass(frozen=True)
class Baseline:
    """The arguments of `run_baseline`."""

    kind: str
    effort: int
    rules: str
    data: str = "cora"


Job = Fit | Baseline


def _can_change_a_result(path: Path) -> bool:
    """Given a path within the package. A new plot or table must not cost new runs."""
    if path.parts[0] == "experiments":
        return path.name in _RUN_BY_JOBS
    return path.suffix in (".py", ".yaml", ".txt", ".tsv") and path != _REPORT_COMMAND


@cache
def _source_hash() -> bytes:
    digest = hashlib.sha256()
    for path in sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*")):
        if _can_change_a_result(path):
            digest.update(f"{path}\0".encode() + (PACKAGE / path).read_bytes())
    return digest.digest()


def _inputs(job: Job) -> list[Any]:
    """What a job reads from outside the package: its config and its rules, resolved."""
    config: Any = None
    if isinstance(job, Baseline):
        sources = [job.rules] if job.rules else []
    else:
        config = yaml.safe_load(Path(job.config).read_bytes())
        sources = [o.partition("=")[2] for o in job.options if o.startswith("--data.rules=")]
        if named := config["data"].get("init_args", {}).get("rules"):
            beside = Path(job.config).parent / named
            sources.append(str(beside) if beside.is_file() else named)
    return [config, *(load_rules(s).to_dict() for s in sources if s not in pack_names())]


def job_folder(results: Path, job: Job, seed: int) -> Path:
    digest = hashlib.sha256(_source_hash() + json.dumps([asdict(job), _inputs(job)]).encode())
    name = Path(job.config).stem if isinstance(job, Fit) else job.kind
    return results / "runs" / f"{name}-seed{seed}-{digest.hexdigest()[:12]}"


def run_jobs(
    jobs: Sequence[tuple[Job, int]], results: Path, group: str, workers: int = 2
) -> dict[tuple[Job, int], Metrics]:
    """The result of each `(job, seed)`, running those that have none yet."""
    folders = {pair: job_folder(results, *pair) for pair in jobs}
    missing = [pair for pair, folder in folders.items() if not (folder / "result.json").exists()]
    missing.sort(key=lambda pair: not isinstance(pair[0], Fit))  # short jobs last, to end together
    print(f"{len(folders) - len(missing)} of {len(folders)} runs are done", file=sys.stderr)
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "WANDB_RUN_GROUP": group}

    def run(pair: tuple[Job, int]) -> None:
        (job, seed), folder, started = pair, folders[pair], time.monotonic()
        request = json.dumps([type(job).__name__, asdict(job), seed, str(folder)])
        with (folder / "log.txt").open("w") as log:
            status = subprocess.call(
                [sys.executable, "-m", "sgspen", "job", request],
                stdout=log,
                stderr=log,
                env={**environment, "WANDB_NAME": folder.name},
            )
        if status:
            cause = (folder / "log.txt").read_text().strip().rpartition("\n")[2]
            cause = cause.removeprefix("sgspen: ")
            raise InputError(f"{folder / 'log.txt'}: the run failed: {cause}")
        print(f"{folder.name} took {time.monotonic() - started:.0f} s", file=sys.stderr)

    def run_once(pair: tuple[Job, int]) -> None:
        folders[pair].mkdir(parents=True, exist_ok=True)
        with FileLock(folders[pair] / ".lock"):  # another report may be running this row
            if not (folders[pair] / "result.json").exists():
                run(pair)

    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(run_once, missing))  # on an error or Ctrl-C, map cancels what hasn't started
    return {pair: json.loads((f / "result.json").read_bytes()) for pair, f in folders.items()}
