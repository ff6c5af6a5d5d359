"""A user's own text, and the bundled sample."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from jsonargparse.typing import Path_fr

from sgspen.data.module import TaskData, without_overlap
from sgspen.errors import InputError
from sgspen.rules.kinds import KINDS
from sgspen.tagger.formats import Result
from sgspen.tasks.task import Placed
from sgspen.text.entries import LAYOUT_OF_SUFFIX
from sgspen.text.examples import Example
from sgspen.text.labelled import read_tagged
from sgspen.tokens.markers import without_marker
from sgspen.tokens.splitting import fold

SAMPLE = Path(__file__).parent / "sample"


class TextFile(TaskData):
    """Trains on a file of strings with no labels.

    Args:
        train: One string a line, a table, or bags of words in ARFF. Optional beside `labeled`.
        val: Labelled examples to score after each epoch.
        test: Labelled examples to score at the end.
        labeled: Labelled examples that join the training: all, or the first `num_labeled`.
        predict: Strings for `sgspen predict`.
        column: The text's column in a CSV, TSV, JSON Lines or Excel file.
        layout: How the strings are laid out, as for `sgspen parse --layout`.
        encoding: Of all these files, such as cp1251. By default each one's is detected.
    """

    tasks, joins_runs = tuple(KINDS), False

    def __init__(
        self,
        train: Path_fr | str | None = None,
        val: Path_fr | str | None = None,
        test: Path_fr | str | None = None,
        labeled: Path_fr | str | None = None,
        predict: Path_fr | str | None = None,
        column: str | None = None,
        layout: str = "auto",
        encoding: str | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(**settings)
        if train is None and labeled is None:
            raise InputError("TextFile needs text to train on; pass --data.train FILE")
        given = {"train": train, "val": val, "test": test, "labeled": labeled, "predict": predict}
        self.files = {split: Path(path) for split, path in given.items() if path is not None}
        self.column, self.layout, self.encoding = column, layout, encoding

    @staticmethod
    def identity(text: str) -> str:
        return " ".join(fold(text).split())  # punctuation counts: 1/2 is not 12

    def read(self) -> dict[str, list[Example]]:
        splits = {
            split: self._unlabeled(split) if split in ("train", "predict") else self._labelled(path)
            for split, path in self.files.items()
        }
        held_out = [*splits.get("val", ()), *splits.get("test", ())]
        labelled = splits.pop("labeled", [])
        self.num_labeled = self.num_labeled or len(labelled)
        splits["train"] = without_overlap(
            labelled + splits.get("train", []), held_out, self.identity
        )
        if labelled and not any(example.fields for example in splits["train"]):
            raise InputError(f"{self.files['labeled']}: every text is also in the val or test file")
        if not splits["train"]:
            raise InputError(f"{self.files['train']}: every string is also in the val or test file")
        return splits

    def locate(self, parses: Sequence[Any]) -> Iterable[Result]:
        if "predict" not in self.files:
            return super().locate(parses)
        found = {parse.text: parse for parse in parses}  # a text with no token wasn't predicted
        blank = type(parses[0])
        return (Result(e, found.get(e.text) or blank(e.text, [], 0.0)) for e in self._to_predict)

    def _column(self, path: Path) -> str | None:
        """Where only one of the two unlabeled files is a table, the column is meant for that."""
        both = (self.files.get("train", path), self.files.get("predict", path))
        tables = [file for file in both if file.suffix.lower() in LAYOUT_OF_SUFFIX]
        return self.column if path in tables or not tables else None

    def _unlabeled(self, split: str) -> list[Example]:
        path = self.files[split]
        entries = self.task.read_unlabeled(path, self.layout, self._column(path), self.encoding)
        texts = [entry.text for entry in entries]
        if split == "predict":
            self._to_predict = entries
        elif all(map(self.task.carries_labels, texts[:20])):
            raise InputError(f"{path}: these lines have tags; pass labelled text as --data.labeled")
        elif self.rules.list_markers:  # the tagger won't see them either
            texts = [without_marker(text).lstrip() for text in texts]
        places = [f"{path}:{entry.line}" for entry in entries]
        return self.task.usable(path, Placed(list(map(Example, texts)), places))

    def _labelled(self, path: Path) -> list[Example]:
        placed = self.task.read_labelled(path, self.column, self.encoding)
        self.task.check_labels(placed)
        return self.task.usable(path, placed)


class Sample(TaskData):
    """Invented references in many styles, which ship with the package. They are labelled by the
    templates that made them, and are easier than real ones."""

    def read(self) -> dict[str, list[Example]]:
        examples = read_tagged(SAMPLE / "invented.tagged.txt")
        return {"train": examples[:-80], "val": examples[-80:-40], "test": examples[-40:]}
