"""Prints a benchmark's table, and keeps it in `results/` for `make docs`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sgspen.experiments.tables import markdown_grid

RESULTS = Path(__file__).parents[1] / "results"


def publish(
    name: str, headings: Sequence[str], rows: Iterable[Sequence[str]], keep: bool = True
) -> None:
    """Pass `keep=False` for a run on other inputs than the docs describe."""
    text = markdown_grid([headings, *rows])
    print(text, flush=True)
    if keep:
        RESULTS.mkdir(exist_ok=True)
        (RESULTS / f"{name}.md").write_text(text, encoding="utf-8")
