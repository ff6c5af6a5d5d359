"""Writes the docs' tables and figures from `results/`: `make docs`.

In a page, a table stands between `<!-- results/NAME.md -->` and `<!-- end -->`. A figure in `docs/`
is replaced by the one of its name. What has no result yet stays as it is.
"""

import csv
import re
import shutil
from pathlib import Path

from sgspen.experiments.tables import markdown_grid

_MARKED = re.compile(r"(<!-- results/([\w-]+\.md) -->\n).*?(<!-- end -->)", re.DOTALL)
_HEADLINE = "few-rules-headline.md"


def headline(few_rules: Path) -> str:
    """The README's digest of `few-rules.csv`: a line for each task."""
    tasks: dict[str, dict[str, str]] = {}
    for row in csv.DictReader(few_rules.read_text("utf-8").splitlines()):
        tasks.setdefault(row["block"], {})[row["method"]] = f"{100 * float(row['test/score']):.1f}"
    lines = [
        [
            "Task and score",
            "The rules alone",
            "Trained, no labels",
            "With some labels",
            "CRFsuite on those",
        ]
    ]
    for task, scores in tasks.items():
        trained = next(method for method in scores if method.startswith("SG-SPEN"))
        with_labels = ["", ""]
        for method, score in scores.items():
            if count := re.fullmatch(r"SG-SPEN.* (\d+) labels", method):
                with_labels = [f"{score} with {count[1]}", scores[f"CRFsuite on {count[1]} labels"]]
        name = f"{task}\\*" if "pretrained" in trained else task
        lines.append([name, scores["The rules alone"], scores[trained], *with_labels])
    return markdown_grid(lines)


def refresh(root: Path) -> list[str]:
    """Returns the names of the tables that have no result."""
    results, missing = root / "results", []
    tables = {path.name: path.read_text("utf-8") for path in results.glob("*.md")}
    if "table1.md" in tables and "table1-ranking.md" not in tables:
        raise SystemExit("results/table1.md has too few seeds for the docs: make table1 SEEDS=5")
    if (results / "few-rules.csv").exists():
        tables[_HEADLINE] = headline(results / "few-rules.csv")

    def renewed(marked: re.Match[str]) -> str:
        opening, name, closing = marked.groups()
        if name not in tables:
            missing.append(name)
            return marked[0]
        return f"{opening}{tables[name]}{closing}"

    for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
        page.write_text(_MARKED.sub(renewed, page.read_text("utf-8")), "utf-8")
    for figure in root.glob("docs/*.png"):
        if (results / figure.name).exists():
            shutil.copyfile(results / figure.name, figure)
    return missing


if __name__ == "__main__":
    if kept := refresh(Path(__file__).parents[1]):
        print("These have no result, and stay as they are:", ", ".join(kept))
