"""The public data sets whose fields are entities in running text."""

import json
import random
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import Any

from jsonargparse.typing import Path_fr

from sgspen.data.downloads import fetch
from sgspen.data.module import TaskData, without_overlap
from sgspen.files.decoding import read_text
from sgspen.text.examples import Example, Field
from sgspen.tokens.segments import OUTSIDE

_VALIDATION_STRIDE = 15


def _example(words: Sequence[str], spans: Sequence[Any]) -> Example:
    """`spans` are a first word, the word beyond the last, and a label."""
    text, starts = " ".join(words), [0, *accumulate(len(word) + 1 for word in words)]
    fields = [
        Field(label, starts[first], starts[beyond] - 1) for first, beyond, label in sorted(spans)
    ]
    return Example(text, tuple(fields or [Field(OUTSIDE, 0, len(text))]))


class _Entities(TaskData):
    """
    Args:
        rules: A rule file, such as the one in `configs/rules/`.
        test: Whether to score the test set. Turn it off while tuning.
    """

    joins_runs = False

    def __init__(self, rules: Path_fr | str, test: bool = True, **settings: Any) -> None:
        super().__init__(rules, **settings)
        self.test = test

    def _splits(
        self, train: list[Example], val: list[Example], test: list[Example]
    ) -> dict[str, list[Example]]:
        if self.num_labeled:  # the first few are no fair sample
            random.Random(0).shuffle(train)
        splits = {"train": train, "val": val}
        return splits | {"test": test} if self.test else splits


class Restaurants(_Entities):
    """MIT's restaurant queries. Every 15th of the distinct training lines validates."""

    def read(self) -> dict[str, list[Example]]:
        blocks = read_text(fetch("restaurants/test.bio")).strip().split("\n\n")
        rows = ([line.split() for line in block.strip().split("\n")] for block in blocks)
        test = [_tagged([word for _, word in row], [tag for tag, _ in row]) for row in rows]
        words, tags = (
            read_text(fetch(f"restaurants/train.{part}.txt")).split("\n")
            for part in ("words", "tags")
        )
        lines = (
            _tagged(w.split(), t.split()) for w, t in zip(words, tags, strict=True) if w.strip()
        )
        train = without_overlap(lines, test)
        val = train[_VALIDATION_STRIDE - 1 :: _VALIDATION_STRIDE]
        return self._splits(without_overlap(train, val), val, test)


def _tagged(words: list[str], tags: list[str]) -> Example:
    """The training tags have no `B-` and `I-`, so there a run of one tag is one field."""
    openings = accumulate(tag.startswith("B-") for tag in tags)
    keys = [(opened, tag.rpartition("-")[2]) for opened, tag in zip(openings, tags, strict=True)]
    spans, first = [], 0
    for (_, label), run in groupby(keys):
        beyond = first + len(list(run))
        if label != "O":
            spans.append((first, beyond, label))
        first = beyond
    return _example(words, spans)


class Bc5cdr(_Entities):
    """Biomedical abstracts with their chemicals and diseases; 500 in each split."""

    def read(self) -> dict[str, list[Example]]:
        def abstracts(name: str) -> list[Example]:
            rows = json.loads(fetch(f"bc5cdr/{name}.json").read_bytes()).values()
            return [_example(row["data"]["text"], row["label"]) for row in rows]

        train, val, test = map(abstracts, ("train", "valid", "test"))
        return self._splits(without_overlap(train, val + test), val, test)
