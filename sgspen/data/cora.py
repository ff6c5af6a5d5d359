"""Cora with unlabeled web citations: the paper's task."""

from typing import Any, Literal

from sgspen.data.citations import CitationFiles
from sgspen.data.module import TaskData
from sgspen.data.restyling import restyle
from sgspen.tagger.tagger import Tagger
from sgspen.text.examples import Example


class Cora(TaskData):
    """Lines 1-300 train without their labels, 301-400 validate and 401-500 test.

    Args:
        pool: `paper` adds 700 web citations to the training text, and `all` adds every one.
        wide: Also score on the sets of other styles and languages.
        teacher: A `model/` folder. The fields that it finds are written again in other styles.
        restyled: How many such references join the training text.
    """

    def __init__(
        self,
        pool: Literal["paper", "all"] = "paper",
        wide: bool = False,
        teacher: str | None = None,
        restyled: int = 30_000,
        **settings: Any,
    ) -> None:
        super().__init__(**settings)
        self.pool, self.wide, self.teacher, self.restyled = pool, wide, teacher, restyled

    def read(self) -> dict[str, list[Example]]:
        files = CitationFiles()
        splits = {**files.cora, "train": files.training_pool(everything=self.pool == "all")}
        return splits | files.wide if self.wide else splits

    def augment(self, train: list[Example]) -> list[Example]:
        extra = super().augment(train)
        if self.teacher is not None:
            parses = Tagger.load(self.teacher).parse(example.text for example in train)
            extra += restyle(parses, self.restyled, self.seed)
        return extra

    def scored_as_one(self, split: str) -> tuple[str, ...]:
        return ("publisher", "institution") if split.startswith("wide") else ()
