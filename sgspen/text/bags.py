"""Reads bags of words in ARFF, sparse or dense, as Mulan and MEKA publish them."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import arff

from sgspen.errors import InputError
from sgspen.text.files import read_text
from sgspen.text.label_sets import with_labels
from sgspen.text.labelled import Example


class Bags(NamedTuple):
    path: Path
    attributes: list[str]
    rows: list[list[str]]
    """The attributes that are not zero in each row."""
    lines: list[int]

    def examples(self, labels: Collection[str]) -> list[Example]:
        """A row's attributes that aren't `labels` are the words of its text."""
        labels = frozenset(labels)
        return [
            with_labels(
                " ".join(name for name in row if name not in labels),
                (name for name in row if name in labels),
            )
            for row in self.rows
        ]

    def rows_for(self, labels: Collection[str]) -> list[tuple[int, Example]]:
        """Each row's line and example. A label that the rules lacked would be read as a word."""
        ends = self.attributes[: len(labels)], self.attributes[-len(labels) :]
        if set(labels) not in map(set, ends):
            raise InputError(
                f"{self.path}: the rules' labels must be its first or its last {len(labels)} "
                f"attributes, which are {ends[0][0]!r} and on, or up to {ends[1][-1]!r}"
            )
        return list(zip(self.lines, self.examples(labels), strict=True))


def is_arff(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".arff"


def read_bags(path: str | Path) -> Bags:
    text = read_text(path)
    numbered = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1)]
    data = [(n, line) for n, line in numbered if line and not line.startswith(("%", "@"))]
    sparse = all(line.startswith("{") for _, line in data)
    try:
        # The reader wants a space after each keyword, where files often have a tab.
        text = re.sub(r"(?m)^\s*?(@\w+)\t", r"\1 ", text)
        content = arff.loads(text, return_type=arff.LOD if sparse else arff.DENSE)
    except (arff.ArffException, ValueError, IndexError) as error:
        raise InputError(f"{path}: not valid ARFF: {str(error)[:200]}") from None
    names = [name for name, _ in content["attributes"]]
    for name, kind in content["attributes"]:
        if kind == "STRING" or isinstance(kind, list) and kind != ["0", "1"]:
            raise InputError(f"{path}: the attribute {name!r} must be numeric or {{0,1}}")
    rows = []
    for (number, _), row in zip(data, content["data"], strict=True):
        values = {names[i]: float(v or 0) for i, v in (row.items() if sparse else enumerate(row))}
        if min(values.values(), default=0) < 0:
            raise InputError(f"{path}:{number}: a negative value; attributes must count words")
        rows.append([name for name, value in values.items() if value])
    if not rows:
        raise InputError(f"{path}: the input is empty, apart from a heading")
    return Bags(Path(path), names, rows, [number for number, _ in data])
