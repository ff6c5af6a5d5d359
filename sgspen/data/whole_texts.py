"""The public data sets whose texts are labelled as a whole."""

from typing import Any, ClassVar, Literal

from jsonargparse.typing import Path_fr

from sgspen.data.downloads import fetch
from sgspen.data.module import TaskData, without_overlap
from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.rules.kinds import CLASSIFICATION, MULTILABEL, Keywords, Pattern, RuleSet
from sgspen.text.bags import read_bags
from sgspen.text.examples import Example
from sgspen.text.label_sets import labels_of, with_labels

_CODES, _TAGS = 45, 159
_TREC_CLASSES = {
    "ABBREVIATION": "ABBR",
    "DESCRIPTION": "DESC",
    "ENTITY": "ENTY",
    "HUMAN": "HUM",
    "LOCATION": "LOC",
    "NUMERIC": "NUM",
}
# The code that a misnamed column evidently marks, by the code in its name.
MISNAMED_CODES = {
    "079.99": "759.89", "786.09": "079.99", "759.89": "786.09", "753.0": "786.2",
    "786.2": "753.0", "511.9": "596.8", "596.8": "511.9", "785.6": "V67.09",
    "V67.09": "785.6", "780.6": "486", "486": "780.6", "V13.02": "493.90",
    "493.90": "V13.02", "788.30": "593.89", "593.89": "788.30", "758.6": "741.90",
    "741.90": "758.6", "599.7": "279.12", "279.12": "599.7",
}  # fmt: skip


class _Documents(TaskData):
    """
    Args:
        test: Whether to score the test set. Turn it off while tuning.
    """

    tasks: ClassVar[tuple[str, ...]] = (MULTILABEL,)
    joins_runs = False

    def __init__(self, rules: Any, test: bool = True, **settings: Any) -> None:
        super().__init__(rules, **settings)
        self.test = test

    def _splits(
        self, train: list[Example], test: list[Example], held_out: list[Example] | None = None
    ) -> dict[str, list[Example]]:
        """With none held out, the training texts validate, by labels that training doesn't see."""
        missing = {label for e in train for label in labels_of(e)} - {*self.rules.labels}
        if missing:
            raise InputError(f"the rules lack the labels {sorted(missing)}")
        train = without_overlap(train, test + (held_out or []))
        splits = {"train": train, "val": train if held_out is None else held_out}
        if self.test:
            splits["test"] = test
        return {name: rows for name, rows in splits.items() if rows}


class Icd9(_Documents):
    """Radiology reports as bags of words, with 45 ICD-9-CM codes: the talk's multi-label task.

    Args:
        rules: A rule file, or the name of a pack.
        names: The `files` misname 19 of their label columns; `corrected` repairs that.
    """

    def __init__(
        self,
        rules: Path_fr | str = "icd9",
        names: Literal["corrected", "files"] = "corrected",
        **settings: Any,
    ) -> None:
        super().__init__(rules, **settings)
        self.names = names

    def read(self) -> dict[str, list[Example]]:
        return self._splits(self._reports("train"), self._reports("test"))

    def _reports(self, split: str) -> list[Example]:
        bags = read_bags(fetch(f"medical/medical-{split}.arff"))
        codes = {c: c.split("-")[2].replace("_", ".") for c in bags.attributes[-_CODES:]}
        if self.names == "corrected":
            codes = {column: MISNAMED_CODES.get(code, code) for column, code in codes.items()}
        return [
            with_labels(e.text, map(codes.__getitem__, labels_of(e))) for e in bags.examples(codes)
        ]


class Bibtex(_Documents):
    """Publications as bags of words, with 159 tags. It has no rules, and trains on gold labels.

    Args:
        validate: Hold out every tenth training record to score.
    """

    def __init__(self, validate: bool = True, num_labeled: int = 4880, **settings: Any) -> None:
        self._train = read_bags(fetch("bibtex/bibtex-train.arff"))
        rules = RuleSet(tuple(self._train.attributes[-_TAGS:]), (), r"\S+", task=MULTILABEL)
        super().__init__(rules, num_labeled=num_labeled, **settings)
        self.validate = validate

    def read(self) -> dict[str, list[Example]]:
        train = self._train.examples(self.rules.labels)
        test = read_bags(fetch("bibtex/bibtex-test.arff")).examples(self.rules.labels)
        held_out = without_overlap(train[9::10], test) if self.validate else []
        return self._splits(train, test, held_out)


class Newsgroups(_Documents):
    """Posts on baseball and on hockey: the talk's GE task. Even lines train and odd lines test.

    Args:
        rules: A rule file with the labels `baseball` and `hockey`.
    """

    tasks = (CLASSIFICATION, MULTILABEL)

    def __init__(self, rules: Path_fr | str, **settings: Any) -> None:
        super().__init__(rules, **settings)

    def read(self) -> dict[str, list[Example]]:
        train, test = [], []
        for sport in ("baseball", "hockey"):
            posts = read_text(fetch(f"newsgroups/{sport}.txt")).split("\n")
            test += [with_labels(post, [sport]) for post in posts[0::2] if post.strip()]
            train += [with_labels(post, [sport]) for post in posts[1::2] if post.strip()]
        return self._splits(train, test)


class Trec(_Documents):
    """Questions in six classes, in lower case, with the 68 regexes of Awasthi et al. (2020).

    Args:
        rules: A rule file to use in place of those.
    """

    tasks = (CLASSIFICATION,)

    def __init__(self, rules: Path_fr | str | None = None, **settings: Any) -> None:
        super().__init__(rules or _trec_rules(), **settings)

    def read(self) -> dict[str, list[Example]]:
        def questions(name: str) -> list[Example]:
            rows = (line.split(":", 1) for line in _trec_lines(name))
            # In the test file, the word after the colon is a finer gold class.
            skipped = 1 if name == "test" else 0
            return [
                with_labels(" ".join(text.lower().split()[skipped:]), [label])
                for label, text in rows
            ]

        return self._splits(questions("train"), questions("test"), questions("valid"))


def _trec_lines(name: str) -> list[str]:
    lines = fetch(f"trec/{name}.txt").read_text("latin-1").split("\n")
    return [line for line in lines if line.strip()]


def _trec_rules() -> RuleSet:
    rows = (line.split("\t") for line in _trec_lines("rule"))
    rules = (
        Keywords(name=f"rule {number}", match=Pattern(regex), label=(_TREC_CLASSES[label],))
        for number, (label, regex, *_) in enumerate(rows, 1)
    )
    return RuleSet(tuple(_TREC_CLASSES.values()), tuple(rules), task=CLASSIFICATION)
