"""The user's corrections, in a JSON Lines file that `fit` and `rules check` read."""

from pathlib import Path
from typing import Any

from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.files.escaping import json_text
from sgspen.files.json_lines import json_values
from sgspen.files.writing import atomic_write
from sgspen.rules.kinds import TAGGING, RuleSet
from sgspen.tasks import task_of
from sgspen.text.examples import Example
from sgspen.text.label_sets import labels_of
from sgspen.tokens.markers import without_marker


def corrections_in(path: Path, rules: RuleSet) -> dict[str, Example]:
    """By their text."""
    if not _rows(path):
        return {}
    return {example.text: example for example in task_of(rules).read_labelled(path).examples}


def store(path: Path, text: str, row: dict[str, Any] | None) -> None:
    """Set or remove one text's row. The file is read anew, so that others' rows stay."""
    rows = [old for old in _rows(path) if text not in (old["text"], without_marker(old["text"]))]
    write_rows(path, [*rows, row] if row else rows)


def write_rows(path: Path, rows: list[dict[str, Any]]) -> None:
    with atomic_write(path) as stream:
        stream.writelines(json_text(row) + "\n" for row in rows)


def row_of(example: Example, task: str) -> dict[str, Any]:
    if task != TAGGING:
        return {"text": example.text, "labels": labels_of(example)}
    spans = [
        {**field._asdict(), "text": example.text[field.start : field.end]}
        for field in example.fields
    ]
    return {"text": example.text, "spans": spans}


def _rows(path: Path) -> list[dict[str, Any]]:
    if not path.exists():
        return []
    rows = []
    for line, row in json_values(enumerate(read_text(path).split("\n"), 1), str(path)):
        if not isinstance(row, dict) or not isinstance(row.get("text"), str):
            raise InputError(f"{path}:{line}: expected an object with 'text'")
        rows.append(row)
    return rows
