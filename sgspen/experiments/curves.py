"""Figures of training, from the `metrics.csv` of runs."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sgspen.training.evaluation import HEADLINES

STEP, QUERIES = "step", "train/reward_queries"
ACCURACY, INFORMATIVE = "val/token_accuracy", "train/violated_margin_share"
CURVES = (
    ACCURACY,
    "val/avg_reward",
    "val/inference_seconds",
    "train/avg_reward",
    "train/search_gain_share",
    INFORMATIVE,
)
_AXIS_NAMES = {
    STEP: "Training steps",
    QUERIES: "Reward queries",
    ACCURACY: "Validation token accuracy",
    INFORMATIVE: "Share of pairs that are informative",
    "val/avg_reward": "Validation reward",
}
_SMOOTHING = 5
"""A training metric is of one batch, so it is averaged over this many logged steps."""

Runs = Mapping[str, Sequence[Path]]
"""For each name, the run folder of each seed."""


def curve(folders: Sequence[Path], x: str, y: str) -> pd.DataFrame:
    """For each logged step: the mean of `x` over the seeds, and the mean and range of `y`."""
    seeds = []
    for folder in folders:
        history = pd.read_csv(folder / "metrics.csv")
        if y == ACCURACY:  # each task has its own score
            y = next((key for key in HEADLINES if key in history), y)
        points = history.reindex(columns=list({STEP, x, y})).dropna()
        if y.startswith("train/"):
            points[y] = points[y].rolling(_SMOOTHING, min_periods=1, center=True).mean()
        seeds.append(points)
    by_step = pd.concat(seeds).groupby(STEP)
    return by_step.agg(x=(x, "mean"), mean=(y, "mean"), low=(y, "min"), high=(y, "max"))


def _draw(axes: Axes, runs: Runs, x: str, y: str) -> None:
    colours = colormaps["tab10" if len(runs) <= 10 else "tab20"]
    for index, (name, folders) in enumerate(runs.items()):
        points, colour = curve(folders, x, y), colours(index % colours.N)
        axes.plot(points["x"], points["mean"], color=colour, label=name)
        axes.fill_between(
            points["x"], points["low"], points["high"], color=colour, alpha=0.15, lw=0
        )
    axes.set(xlabel=_AXIS_NAMES[x], ylabel=_AXIS_NAMES.get(y, y))
    if x == QUERIES:
        axes.set_xscale("log")
    axes.grid(alpha=0.3)


def training_curves(runs: Runs) -> Figure:
    """The dashboard's panels."""
    figure = Figure(figsize=(14, 8), layout="constrained")
    for key, axes in zip(CURVES, figure.subplots(2, 3).flat, strict=True):
        _draw(axes, runs, STEP, key)
        axes.set_ylabel("Validation score" if key == ACCURACY else key)
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside lower center", ncols=4, fontsize=8
    )
    return figure


def validation_curves(blocks: Mapping[str, Runs]) -> Figure:
    """Reward above accuracy, with a column for each block. A band spans the seeds."""
    figure = Figure(figsize=(5.5 * len(blocks), 7), layout="constrained")
    columns = figure.subplots(2, len(blocks), sharey="row", squeeze=False).T
    for (title, runs), (above, below) in zip(blocks.items(), columns, strict=True):
        _draw(above, runs, STEP, "val/avg_reward")
        _draw(below, runs, STEP, ACCURACY)
        above.set_title(title)
        above.legend(loc="lower right", fontsize=8, ncols=2)
    return figure


def informative_pairs(runs: Runs) -> Figure:
    """How long training finds pairs that break the margin, and what they teach."""
    figure = Figure(figsize=(11, 7), layout="constrained")
    panels = figure.subplots(2, 2, sharex="col", sharey="row")
    for row, y in zip(panels, (INFORMATIVE, ACCURACY), strict=True):
        for axes, x in zip(row, (STEP, QUERIES), strict=True):
            _draw(axes, runs, x, y)
            axes.label_outer()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure
