"""Runs a table, and writes its text and figures under `results/` and to W&B."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from sgspen.errors import InputError
from sgspen.experiments import curves
from sgspen.experiments.jobs import Fit, run_jobs
from sgspen.experiments.paper import Table
from sgspen.experiments.plots import accuracy_against_time
from sgspen.experiments.significance import FEWEST_SEEDS, ranking
from sgspen.experiments.table1 import AS_PUBLISHED, TABLE1, TUNED
from sgspen.experiments.tables import FORMATS, Summary, by_block, summarise
from sgspen.files.writing import atomic_write
from sgspen.training import tracking

_RANK_BASED = ("R-SPEN", "SG-SPEN")


def make_table(name: str, table: Table, results: Path, seeds: int, workers: int) -> str:
    """Returns the table in Markdown."""
    for row in table.rows:
        if isinstance(row.job, Fit) and not Path(row.job.config).exists():
            raise InputError(
                f"{row.job.config}: not found; run this at the root of sgspen's repository"
            )
    jobs = [(row.job, seed) for seed in range(seeds) for row in table.rows]
    summaries = summarise(table, run_jobs(jobs, results, name, workers))

    texts = {suffix: write(table, summaries) for suffix, write in FORMATS.items()}
    if table is TABLE1 and seeds >= FEWEST_SEEDS:
        blocks = by_block(summaries)
        texts["-ranking.md"] = ranking([blocks[AS_PUBLISHED], blocks[TUNED]])
    (results / f"{name}-ranking.md").unlink(missing_ok=True)  # an earlier one had other seeds
    for suffix, text in texts.items():
        with atomic_write(results / f"{name}{suffix}") as stream:
            stream.write(text)

    images = {}
    for kind, figure in _figures(table, summaries).items():
        images[kind] = results / (f"{name}.png" if kind == "accuracy" else f"{name}-{kind}.png")
        save_figure(figure, images[kind])
    _log(name, results, summaries, images)
    return texts[".md"]


def _figures(table: Table, summaries: Sequence[Summary]) -> dict[str, Figure]:
    trained = [summary for summary in summaries if summary.folders()]
    figures = {}
    if "test/inference_seconds" in table.columns:
        figures["accuracy"] = accuracy_against_time(summaries)
    if table is not TABLE1:
        return figures | {"curves": curves.training_curves(_with_blocks(trained))}
    blocks = by_block(trained)
    figures["curves"] = curves.validation_curves(
        {
            block: {summary.row.name: summary.folders() for summary in blocks[block]}
            for block in (AS_PUBLISHED, TUNED)
        }
    )
    compared = [s for s in blocks[AS_PUBLISHED] + blocks[TUNED] if s.row.name in _RANK_BASED]
    return figures | {"pairs": curves.informative_pairs(_with_blocks(compared))}


def _with_blocks(summaries: Sequence[Summary]) -> curves.Runs:
    return {f"{s.row.block}: {s.row.name}": s.folders() for s in summaries}


def save_figure(figure: Figure, path: Path) -> None:
    with atomic_write(path) as stream:
        figure.savefig(stream.buffer, format="png", dpi=100)


def _log(
    name: str, results: Path, summaries: Sequence[Summary], images: Mapping[str, Path]
) -> None:
    logger = tracking.wandb_logger(results, group=name, job_type="table")
    rows = [summary.flat() for summary in summaries]
    logger.log_table(f"{name}/results", list(rows[0]), [list(row.values()) for row in rows])
    for key, path in images.items():
        logger.log_image(f"{name}/{key}", [str(path)])
    tracking.finish([logger], failed=False)
