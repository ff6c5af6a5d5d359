"""A table's accuracy against its inference time."""

from collections.abc import Sequence
from itertools import groupby, product
from statistics import mean, stdev
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from sgspen.experiments.jobs import Baseline
from sgspen.experiments.tables import Summary, by_block

_TIME = "test/inference_seconds"
_GAP, _RISES = 7, (0, 7, -7, 14, -14, 21, -21, 28, -28)
"""Where a point's name may go, in typographic points: to its side, and up or down."""
Colour = tuple[float, float, float, float]


def _seconds(summary: Summary) -> float:
    return mean(summary.values(_TIME))


def _search_of(summary: Summary) -> object:
    """Equal for the rows that are one search at different efforts."""
    job = summary.row.job
    return (job.kind, job.rules, job.data) if isinstance(job, Baseline) else job


def accuracy_against_time(summaries: Sequence[Summary]) -> Figure:
    figure = Figure(figsize=(12, 8), layout="constrained")
    axes, column = figure.subplots(), next(iter(summaries[0].columns.values()))
    colours, key = {}, []
    for index, (block, members) in enumerate(by_block(summaries).items()):
        colour = colours[block] = colormaps["tab10"](index)
        key.append(Line2D([], [], color=colour, marker="o", ls="", label=block))
        for _, series in groupby(members, _search_of):
            _draw_series(axes, list(series), colour)
    if any(summary.row.published for summary in summaries):
        key.append(Line2D([], [], color="grey", marker="x", ls=":", label="Published, at our time"))
    axes.set(xscale="log", xlabel="Inference time (s)", ylabel=f"Test {column.heading.lower()} (%)")
    axes.margins(x=0.17)
    axes.grid(alpha=0.3)
    _label_points(axes, summaries, colours)
    figure.legend(handles=key, loc="outside upper center", ncols=len(key), fontsize=9)
    return figure


def _draw_series(axes: Axes, series: Sequence[Summary], colour: Colour) -> None:
    """Joined points, with bars of one standard deviation and lines to the published figures."""
    times, scores = list(map(_seconds, series)), [summary.headline() for summary in series]
    spreads = [stdev(seeds) if len(seeds) > 1 else 0 for seeds in scores]
    axes.errorbar(times, list(map(mean, scores)), spreads, color=colour, marker="o", capsize=3)
    for summary, time, seeds in zip(series, times, scores, strict=True):
        if published := summary.row.published:
            axes.plot(
                [time, time], [published, mean(seeds)], color=colour, ls=":", lw=0.8, alpha=0.6
            )
            axes.plot(time, published, color=colour, marker="x")


def _label_points(axes: Axes, summaries: Sequence[Summary], colours: dict[str, Colour]) -> None:
    """Each name goes in the nearest place beside its point that covers no point, line or name."""
    figure: Any = axes.figure
    figure.draw_without_rendering()
    points = [(_seconds(summary), mean(summary.headline())) for summary in summaries]
    taken = [Bbox([spot, spot]).padded(5) for spot in axes.transData.transform(points)]
    strokes = [
        *(line.get_path() for line in axes.lines if line.get_linestyle() == "-"),
        *(path for bars in axes.collections for path in bars.get_paths()),
    ]
    strokes = list(map(axes.transData.transform_path, strokes))
    for summary, point in zip(summaries, points, strict=True):
        colour = colours[summary.row.block]
        label = axes.annotate(
            summary.row.name,
            point,
            (0, 0),
            textcoords="offset points",
            va="center",
            color=colour,
            fontsize=8,
            in_layout=False,
        )
        for rise, side in product(_RISES, (1, -1)):
            label.set(
                position=(_GAP * side, rise), horizontalalignment="left" if side > 0 else "right"
            )
            box = label.get_window_extent()
            is_crossed = any(stroke.intersects_bbox(box, filled=False) for stroke in strokes)
            if not (is_crossed or box.count_overlaps(taken)):
                break
        taken.append(label.get_window_extent())
        if rise:
            line = {"arrowstyle": "-", "color": colour, "lw": 0.5, "shrinkA": 0}
            axes.annotate("", point, label.xyann, textcoords="offset points", arrowprops=line)
