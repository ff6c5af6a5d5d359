"""Reads bags of words in ARFF, sparse or dense, as Weka, Mulan and MEKA write them."""

import re
from collections.abc import Collection
from os.path import commonprefix
from pathlib import Path
from typing import Any, NamedTuple

import arff

from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.text.examples import Example
from sgspen.text.label_sets import with_labels


class Bag(NamedTuple):
    line: int
    present: list[str]
    unknown: list[str]


class Bags(NamedTuple):
    """A nominal attribute, such as Weka's class, counts as one attribute for each of its values."""

    path: Path
    attributes: list[str]
    rows: list[Bag]
    declared_labels: int | None
    """How many attributes are labels, if MEKA's `-C` or Mulan's XML file says."""

    def examples(self, labels: Collection[str]) -> list[Example]:
        """A row's attributes that aren't `labels` are the words of its text."""
        labels = frozenset(labels)
        return [
            with_labels(
                " ".join(name for name in row.present if name not in labels),
                (name for name in row.present if name in labels),
            )
            for row in self.rows
        ]

    def rows_for(self, labels: Collection[str]) -> list[tuple[int, Example]]:
        """Each row's line and example. A label that the rules lacked would be read as a word."""
        names, count = self.attributes, len(labels)
        if set(labels) != set(names[:count]):
            names = names[::-1]
        if set(labels) != set(names[:count]):
            raise InputError(
                f"{self.path}: the rules' labels must be its first or its last {count} attributes, "
                f"which start at {names[-1]!r} and end at {names[0]!r}; write ? for unknown labels"
            )
        prefix = re.match(r"(?:.*[_:-])?", commonprefix(list(labels)))[0]  # type: ignore[index]
        more = prefix and any(name.startswith(prefix) for name in names[count : count + 1])
        if more or self.declared_labels not in (None, count):
            raise InputError(f"{self.path}: it has other labels than the rules' {count}; name all")
        return [(row.line, e) for row, e in zip(self.rows, self.examples(labels), strict=True)]

    def labelled_rows(self, labels: Collection[str]) -> list[tuple[int, Example]]:
        for line, _, unknown in self.rows:
            if any(name in labels for name in unknown):
                raise InputError(f"{self.path}:{line}: a label is unknown (?) in a labelled file")
        return self.rows_for(labels)


def is_arff(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".arff"


def read_bags(path: Path, encoding: str | None = None) -> Bags:
    text = read_text(path, encoding)
    numbered = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1)]
    data = [(n, line) for n, line in numbered if line and not line.startswith(("%", "@"))]
    sparse = all(line.startswith("{") for _, line in data)
    try:
        # The reader wants a space after each keyword, where files often have a tab.
        text = re.sub(r"(?m)^[ \t]*(@\w+)\t", r"\1 ", text)
        content = arff.loads(
            text, encode_nominal=True, return_type=arff.LOD if sparse else arff.DENSE
        )
    except (arff.ArffException, ValueError, IndexError) as error:
        raise InputError(f"{path}: not valid ARFF: {str(error)[:200]}") from None
    if not data:
        raise InputError(f"{path}: the input is empty, apart from a heading")
    columns = [_meanings(path, *attribute) for attribute in content["attributes"]]
    nominal = {i for i, (_, kind) in enumerate(content["attributes"]) if isinstance(kind, list)}
    # A sparse row leaves out a nominal attribute's first value.
    defaults = {i: 0 for i, meanings in enumerate(columns) if meanings[0]}
    rows = [Bag(line, [], []) for line, _ in data]
    for row, values in zip(rows, content["data"], strict=True):
        for i, value in (defaults | values).items() if sparse else enumerate(values):
            if value is None:
                row.unknown.extend(filter(None, columns[i]))
            elif value < 0:
                raise InputError(
                    f"{path}:{row.line}: a negative value; attributes must count words"
                )
            elif name := columns[i][value if i in nominal else value > 0]:
                row.present.append(name)
    names = [name for meanings in columns for name in meanings if name]
    return Bags(path, names, rows, _declared_labels(path, content["relation"]))


def _meanings(path: Path, name: str, kind: Any) -> list[str]:
    """What each of an attribute's values stands for. A number's are zero and more than that."""
    if kind == "STRING":
        raise InputError(f"{path}: {name!r} is a string attribute; give such text as CSV")
    name, values = re.sub(r"\\(.)", r"\1", name), kind if isinstance(kind, list) else ["0", "1"]
    if {*values} <= {"0", "1"}:
        return [name if value == "1" else "" for value in values]
    return values


def _declared_labels(path: Path, relation: str) -> int | None:
    if count := re.search(r"-C -?(\d+)", relation):
        return int(count[1])
    beside = path.with_name(re.sub(r"[-_](?:train|test|val\w*)$", "", path.stem) + ".xml")
    return len(re.findall(r"<label\s", read_text(beside))) or None if beside.is_file() else None
