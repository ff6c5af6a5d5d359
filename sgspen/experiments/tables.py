"""Writes a table's results as Markdown, CSV and LaTeX."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean, stdev
from typing import Any, NamedTuple

from sgspen.experiments.jobs import Job, Metrics
from sgspen.experiments.paper import Column, Row, Table


class Summary(NamedTuple):
    row: Row
    runs: list[Metrics]
    columns: Mapping[str, Column]

    def values(self, key: str) -> list[float]:
        key = key.format(self.row.score)
        return [run[key] for run in self.runs if key in run]

    def headline(self) -> list[float]:
        """Each seed's value in the first column, as it is printed."""
        key, column = next(iter(self.columns.items()))
        return [column.scale * value for value in self.values(key)]

    def folders(self) -> list[Path]:
        """Each seed's run, if the row trains a network."""
        return [Path(run["folder"]) for run in self.runs if "folder" in run]

    def cells(self) -> list[str]:
        cells = [self.row.name]
        for key, (_, scale, style, spread) in self.columns.items():
            values = [scale * value for value in self.values(key)]
            cells.append(format(mean(values), style) if values else "-")
            if spread and len(values) > 1:
                cells[-1] += f" ± {stdev(values):{style}}"
        return [*cells, "-" if self.row.published is None else f"{self.row.published:.1f}"]

    def flat(self) -> dict[str, Any]:
        flat: dict[str, Any] = {"block": self.row.block, "method": self.row.name}
        for key in self.columns:
            values = self.values(key)
            key = key.format("score")
            flat[key] = mean(values) if values else None
            flat[f"{key}_sd"] = stdev(values) if len(values) > 1 else None
        published = self.row.published and round(self.row.published / 100, 3)
        headline = next(iter(self.columns)).format("score").removeprefix("test/")
        return {**flat, f"published_{headline}": published, "seeds": len(self.runs)}


def summarise(table: Table, results: Mapping[tuple[Job, int], Metrics]) -> list[Summary]:
    return [
        Summary(row, [r for (job, _), r in results.items() if job == row.job], table.columns)
        for row in table.rows
    ]


def by_block(summaries: Sequence[Summary]) -> dict[str, list[Summary]]:
    blocks: dict[str, list[Summary]] = {}
    for summary in summaries:
        blocks.setdefault(summary.row.block, []).append(summary)
    return blocks


def _note(table: Table, summaries: Sequence[Summary]) -> str:
    seeds = len(summaries[0].runs)
    count = f"Mean ± standard deviation over {seeds} seeds." if seeds > 1 else "One seed."
    return f"{count} {table.note}"


def _lines(table: Table, summaries: Sequence[Summary], heading: str) -> list[list[str]]:
    """The column headings, and then the rows under their blocks' headings."""
    headings = ["Method", *(column.heading for column in table.columns.values()), "Published"]
    lines, block = [headings], None
    for summary in summaries:
        if summary.row.block != block:
            block = summary.row.block
            lines.append([heading % block] + [""] * (len(headings) - 1))
        lines.append(summary.cells())
    return lines if any(row.published for row in table.rows) else [line[:-1] for line in lines]


def markdown_grid(lines: Sequence[Sequence[str]]) -> str:
    """The first line has the headings."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    padded = (
        [line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]
        for line in (lines[0], rule, *lines[1:])
    )
    return "".join(f"| {' | '.join(line)} |\n" for line in padded)


def markdown(table: Table, summaries: Sequence[Summary]) -> str:
    return f"{markdown_grid(_lines(table, summaries, '**%s**'))}\n{_note(table, summaries)}\n"


def latex(table: Table, summaries: Sequence[Summary]) -> str:
    lines = _lines(table, summaries, r"\textbf{%s}")
    head, *body = (" & ".join(line).replace("±", r"$\pm$") + r" \\" for line in lines)
    caption = _note(table, summaries).replace("±", r"$\pm$")
    opening = [r"\begin{table}", rf"\begin{{tabular}}{{l{'r' * (len(lines[0]) - 1)}}}", r"\hline"]
    closing = [r"\hline", r"\end{tabular}", rf"\caption{{{caption}}}", r"\end{table}", ""]
    return "\n".join([*opening, head, r"\hline", *body, *closing])


def comma_separated(table: Table, summaries: Sequence[Summary]) -> str:
    rows, stream = [summary.flat() for summary in summaries], io.StringIO()
    writer = csv.DictWriter(stream, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return stream.getvalue()


FORMATS = {".md": markdown, ".csv": comma_separated, ".tex": latex}
