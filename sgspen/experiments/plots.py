"""The figures that go with a table."""

import csv
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from statistics import mean

from matplotlib import colormaps
from matplotlib.figure import Figure

from sgspen.experiments.tables import Summary
from sgspen.training.evaluation import HEADLINES

CURVES = (
    "val/token_accuracy",
    "val/avg_reward",
    "val/inference_seconds",
    "train/avg_reward",
    "train/search_gain_share",
    "train/violated_margin_share",
)


def accuracy_against_time(summaries: Sequence[Summary]) -> Figure:
    figure = Figure(figsize=(11, 6.5), layout="constrained")
    axes, (key, column) = figure.subplots(), next(iter(summaries[0].columns.items()))
    blocks = groupby(summaries, lambda summary: summary.row.block)
    for marker, (block, members) in zip("osD^v", blocks, strict=False):
        for index, summary in enumerate(members):
            axes.scatter(
                mean(summary.values("test/inference_seconds")),
                100 * mean(summary.values(key)),
                marker=marker,
                color=colormaps["tab20"](2 * index % 20 + index // 10),
                label=f"{block}: {summary.row.name}",
            )
    axes.set(xscale="log", xlabel="Inference time (s)", ylabel=f"Test {column.heading.lower()} (%)")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right center", fontsize=8)
    return figure


def training_curves(runs: Mapping[str, Path]) -> Figure:
    """The dashboard's panels, from the `metrics.csv` in each named run folder."""
    figure = Figure(figsize=(14, 8), layout="constrained")
    panels = dict(zip(CURVES, figure.subplots(2, 3).flat, strict=True))
    for index, (name, folder) in enumerate(runs.items()):
        with (folder / "metrics.csv").open(encoding="utf-8") as stream:
            history = list(csv.DictReader(stream))
        color = colormaps["tab20"](index % 20)
        for key, axes in panels.items():
            if key == CURVES[0]:  # each task has its own score
                key = next((k for k in HEADLINES if history and k in history[0]), key)
            points = [row for row in history if row.get(key)]
            steps, values = ([float(row[column]) for row in points] for column in ("step", key))
            axes.plot(steps, values, color=color, label=name if key in HEADLINES else None)
            axes.set(title=key, xlabel="step")
    figure.legend(loc="outside lower center", ncols=4, fontsize=8)
    return figure
