"""Texts that are labelled as a whole. Each label is a field that spans the text."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sgspen.errors import InputError
from sgspen.text.entries import Entry, read_entries
from sgspen.text.examples import Example, Field

_NUMBERED = re.compile(r"[\W_]*\d+\W*$")
_LABEL_COLUMN = re.compile(
    rf"(?i)(?:labels?|tags?|codes?|class(?:es)?|category)(?:{_NUMBERED.pattern})?"
)
_NONE = ""
"""Stands in for the labels of a text that is known to have none."""


def with_labels(text: str, labels: Iterable[str]) -> Example:
    return Example(text, tuple(Field(label, 0, len(text)) for label in [*labels] or [_NONE]))


def labels_of(example: Example) -> list[str]:
    return [field.label for field in example.fields if field.label != _NONE]


def label_flags(examples: Sequence[Example], labels: Sequence[str]) -> NDArray[np.bool_]:
    """`[examples, labels]`."""
    numbers = {label: number for number, label in enumerate(labels)}
    flags = np.zeros((len(examples), len(labels)), np.bool_)
    for row, example in zip(flags, examples, strict=True):
        row[[numbers[label] for label in labels_of(example)]] = True
    return flags


def read_label_sets(
    path: Path, column: str | None = None, encoding: str | None = None
) -> list[tuple[int, Example]]:
    """Each row's line and example, from a CSV, TSV or JSON Lines file with a column of labels."""
    entries = _entries(path, column, encoding)
    names = {name: None for entry in entries for name in entry.columns}
    keys = [name for name in names if _LABEL_COLUMN.fullmatch(name.strip())]
    keys = ["labels"] if "labels" in keys and not any(map(_NUMBERED.search, keys)) else keys
    if len(keys) > 1:
        raise InputError(
            f"{path}: the columns {' and '.join(map(repr, keys))} may each hold labels; "
            "put them in one named 'labels'"
        )
    if not keys:
        raise InputError(
            f"{path}: no column named 'labels'; labelled texts come as CSV, TSV or JSON Lines "
            "with the columns 'text' and 'labels', or as ARFF"
        )
    (key,), examples = keys, []
    for text, line, columns, _ in entries:
        if key not in columns:
            raise InputError(f"{path}:{line}: {key!r} is missing; write [] for no labels")
        examples.append((line, with_labels(text, split_labels(columns[key]))))
    return examples


def _entries(path: Path, column: str | None, encoding: str | None) -> list[Entry]:
    """`column` may be meant only for the unlabeled file."""
    try:
        return read_entries(path, column=column, references=False, encoding=encoding)
    except InputError:
        with suppress(InputError):
            return read_entries(path, references=False, encoding=encoding)
        raise


def split_labels(cell: Any) -> list[str]:
    """A JSON list, also as `parse` writes it, or names set apart by commas, semicolons or |."""
    if isinstance(cell, list):
        names = [str(item.get("label") if isinstance(item, dict) else item) for item in cell]
    elif listed := re.fullmatch(r"\s*\[(.*)\]\s*", str(cell)):  # as pandas saves a list
        names = [name.strip(" '\"") for name in listed[1].split(",")]
    else:
        names = re.split(r"[,;|\n]", "" if cell is None else str(cell))
    return list(dict.fromkeys(filter(None, map(str.strip, names))))
