"""A user's own text, and the bundled sample."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from jsonargparse.typing import Path_fr

from sgspen.data.module import TaggingData, without_overlap
from sgspen.errors import InputError
from sgspen.rules.kinds import suggest
from sgspen.tagger.formats import Result
from sgspen.tagger.results import Parse
from sgspen.text.entries import LAYOUT_OF_SUFFIX, Entry, read_entries
from sgspen.text.labelled import Example, parse_tagged, read_labelled, read_tagged
from sgspen.text.markers import LIST_MARKER
from sgspen.text.tokens import MAX_TOKENS, fold, tokenize

SAMPLE = Path(__file__).parent / "sample"


class TextFile(TaggingData):
    """Trains on a file of strings with no labels.

    Args:
        train: One string a line, or a table.
        val: Labelled examples to score after each epoch.
        test: Labelled examples to score at the end.
        labeled: Labelled examples that join the training: all, or the first `num_labeled`.
        predict: Strings for `sgspen predict`.
        column: The text's column in a CSV, TSV or JSON Lines file.
        layout: How the strings are laid out, as for `sgspen parse --layout`.
    """

    def __init__(
        self,
        train: Path_fr | str,
        val: Path_fr | str | None = None,
        test: Path_fr | str | None = None,
        labeled: Path_fr | str | None = None,
        predict: Path_fr | str | None = None,
        column: str | None = None,
        layout: str = "auto",
        **settings: Any,
    ) -> None:
        super().__init__(**settings)
        given = {"train": train, "val": val, "test": test, "labeled": labeled, "predict": predict}
        self.files = {split: Path(path) for split, path in given.items() if path is not None}
        self.column, self.layout = column, layout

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
        splits["train"] = without_overlap(labelled + splits["train"], held_out, self.identity)
        if not splits["train"]:
            raise InputError(f"{self.files['train']}: every string is also in the val or test file")
        return splits

    def locate(self, parses: Sequence[Parse]) -> Iterable[Result]:
        if "predict" not in self.files:
            return super().locate(parses)
        found = {parse.text: parse for parse in parses}  # a text with no token wasn't predicted
        entries = self._entries(self.files["predict"])
        return (Result(e, found.get(e.text) or Parse(e.text, [], 0.0)) for e in entries)

    def _entries(self, path: Path) -> list[Entry]:
        # Where only one of the two files is a table, the column is meant for that one.
        both = (self.files["train"], self.files.get("predict", path))
        tables = [file for file in both if file.suffix.lower() in LAYOUT_OF_SUFFIX]
        column = self.column if path in tables or not tables else None
        return read_entries(
            path, layout=self.layout, column=column, references=self.rules.list_markers
        )

    def _unlabeled(self, split: str) -> list[Example]:
        path = self.files[split]
        entries = self._entries(path)
        texts = [entry.text for entry in entries]
        if split == "train" and all(parse_tagged(text).fields for text in texts[:20]):
            raise InputError(f"{path}: these lines have tags; pass labelled text as --data.labeled")
        if split == "train" and self.rules.list_markers:  # the tagger won't see them either
            texts = [re.sub(f"^(?:{LIST_MARKER})", "", text) for text in texts]
        return self._usable(path, list(map(Example, texts)), [f"{path}:{e.line}" for e in entries])

    def _labelled(self, path: Path) -> list[Example]:
        examples = read_labelled(path)
        places = [f"{path}: example {number}" for number in range(1, len(examples) + 1)]
        for place, example in zip(places, examples, strict=True):
            for label, _, _ in example.fields:
                if label not in self.rules.labels:
                    hint = suggest(label, self.rules.labels)
                    raise InputError(f"{place}: the rules have no label {label!r}; {hint}")
        return self._usable(path, examples, places)

    def _usable(self, path: Path, examples: list[Example], places: list[str]) -> list[Example]:
        lengths = tokenize([example.text for example in examples], self.rules.tokens).lengths
        if not lengths.any():
            raise InputError(f"{path}: no text with a token in it")
        if lengths.max() > MAX_TOKENS:
            place = places[lengths.argmax()]
            raise InputError(f"{place}: {lengths.max():,} tokens; the limit is {MAX_TOKENS:,}")
        return [example for example, length in zip(examples, lengths, strict=True) if length]


class Sample(TaggingData):
    """Invented references in many styles, which ship with the package. They are labelled by the
    templates that made them, and are easier than real ones."""

    def read(self) -> dict[str, list[Example]]:
        examples = read_tagged(SAMPLE / "invented.tagged.txt")
        return {"train": examples[:-80], "val": examples[-80:-40], "test": examples[-40:]}
