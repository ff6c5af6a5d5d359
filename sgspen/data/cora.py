"""Cora with unlabeled web citations: the paper's task, and the bundled model's."""

import hashlib
import sys
from pathlib import Path
from typing import Any, Literal

from sgspen.data.citations import CitationFiles
from sgspen.data.module import TaskData, overlap_key, without_overlap
from sgspen.data.restyling import restyle
from sgspen.tagger.results import MARKER, Parse
from sgspen.tagger.tagger import Tagger
from sgspen.text.examples import Example, Field

_SCORED_WORKS = Path(__file__).with_name("scored_works.txt")
"""Digests of the web citations whose works are in the files that records are scored on."""


def digest(text: str) -> str:
    return hashlib.sha256(overlap_key(text).encode()).hexdigest()[:12]


class Cora(TaskData):
    """Lines 1-300 train without their labels, 301-400 validate and 401-500 test.

    Args:
        pool: `paper` adds 700 web citations to the training text, and `all` adds every one.
            `bundled` is `all` less the works that records and documents are scored on.
        wide: Also score on the sets of other styles and languages.
        test: Whether to score the test sets. Turn it off while tuning.
    """

    def __init__(
        self,
        pool: Literal["paper", "all", "bundled"] = "paper",
        wide: bool = False,
        test: bool = True,
        **settings: Any,
    ) -> None:
        super().__init__(**settings)
        self.pool, self.wide, self.test = pool, wide, test

    def read(self) -> dict[str, list[Example]]:
        files = CitationFiles()
        train = files.training_pool(everything=self.pool != "paper")
        if self.pool == "bundled":
            scored = set(_SCORED_WORKS.read_text("ascii").split())
            train = [example for example in train if digest(example.text) not in scored]
        splits = {**files.cora, "train": train}
        if self.wide:
            splits |= files.wide
        return {name: rows for name, rows in splits.items() if self.test or "test" not in name}

    def scored_as_one(self, split: str) -> tuple[str, ...]:
        return ("publisher", "institution") if split.startswith("wide") else ()


class RestyledCitations(Cora):
    """Model-labelled references: the pool as a teacher splits it, and its fields in other styles.

    Args:
        teacher: A `model/` folder.
        templates: A file of templates, one a line, from `scripts/style_templates.py`.
        restyled: How many references are written from the teacher's fields.
        trusted: The share of the pool that is used, those that the teacher is surest of.
        repeats: How many times each of those stands in the training text.
    """

    def __init__(
        self,
        teacher: str,
        templates: str | None = None,
        restyled: int = 150_000,
        trusted: float = 0.8,
        repeats: int = 3,
        **settings: Any,
    ) -> None:
        super().__init__(num_labeled=sys.maxsize, **settings)
        self.teacher, self.templates, self.restyled = teacher, templates, restyled
        self.trusted, self.repeats = trusted, repeats

    def read(self) -> dict[str, list[Example]]:
        splits = super().read()
        parses = Tagger.load(self.teacher).parse(example.text for example in splits.pop("train"))
        parses.sort(key=lambda parse: min(span.confidence for span in parse.spans), reverse=True)
        parses = parses[: round(self.trusted * len(parses))]
        templates = Path(self.templates).read_text("utf-8").splitlines() if self.templates else []
        restyled = restyle(parses, self.restyled, self.seed, templates)
        held_out = [example for split in splits.values() for example in split]
        real = list(map(_as_example, parses))
        return {"train": real * self.repeats + without_overlap(restyled, held_out), **splits}


def _as_example(parse: Parse) -> Example:
    fields = (Field(*span[:3]) for span in parse.spans if span.label != MARKER)
    return Example(parse.text, tuple(fields))
