"""The base of every LightningDataModule."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import torch
from datasets import Dataset, DatasetDict
from jsonargparse.typing import Path_fr
from lightning import LightningDataModule
from torch.utils.data import DataLoader

from sgspen.data.batching import Ending, EvaluationBatches, TrainingBatches
from sgspen.data.corpus import Corpus
from sgspen.errors import InputError, require_at_least
from sgspen.files.entry import Entry
from sgspen.rules.kinds import TAGGING, RuleSet
from sgspen.rules.loading import load_rules
from sgspen.tagger.formats import Result
from sgspen.tasks import task_of
from sgspen.text.examples import Example, Field, with_runs_joined
from sgspen.tokens.splitting import Indices, tokenize

_DEFAULT_PASSES, _DEFAULT_STEPS = 5, (1000, 4000)
GOLD_ENDING = 0.25
"""The last part of training, which sees only the labelled examples if there are any."""


def overlap_key(text: str) -> str:
    """In the public data sets, texts with the same letters and digits are the same record."""
    return "".join(filter(str.isalnum, text.casefold())) or text


def without_overlap(
    examples: Iterable[Example],
    held_out: Iterable[Example],
    identity: Callable[[str], str] = overlap_key,
) -> list[Example]:
    """Drop held-out records and repeats."""
    seen, kept = {identity(example.text) for example in held_out}, []
    for example in examples:
        if (key := identity(example.text)) not in seen:
            seen.add(key)
            kept.append(example)
    return kept


def keep_labels(examples: Sequence[Example], count: int) -> list[Example]:
    """Discard the labels of all but the first `count` examples."""
    available = sum(bool(example.fields) for example in examples)
    if count < 0 or count and not available:
        raise InputError(f"num_labeled is {count}, but there are {available} labelled examples")
    return [e if i < count else Example(e.text) for i, e in enumerate(examples)]


class TaskData(LightningDataModule, ABC):
    """Turns splits of examples into a corpus and its loaders.

    Args:
        rules: A rule file, or the name of a pack.
        batch_size: Examples in a training step, for each process. By default 32, or fewer of
            long texts.
        num_labeled: How many training examples keep their gold labels.
        min_count: Features seen less often in training count as unknown.
        reworded: How many copies of training texts, reworded with the rules' word lists, join them.
    """

    tasks: ClassVar[tuple[str, ...]] = (TAGGING,)
    joins_runs: ClassVar[bool] = True
    """Whether neighbouring fields with one label count as one, as in Cora's scores."""

    def __init__(
        self,
        rules: Path_fr | str = "citations",
        batch_size: int | None = None,
        num_labeled: int = 0,
        min_count: int = 2,
        reworded: int = 0,
    ) -> None:
        super().__init__()
        if batch_size is not None:
            require_at_least(1, batch_size=batch_size)
        self.rules = rules if isinstance(rules, RuleSet) else load_rules(Path(rules))
        if self.rules.task not in self.tasks:
            wanted = " or ".join(self.tasks)
            raise InputError(
                f"{type(self).__name__} needs rules for {wanted}, not {self.rules.task}"
            )
        self._batch_size, self.num_labeled, self.min_count = batch_size, num_labeled, min_count
        self.task, self.reworded = task_of(self.rules), reworded

    @cached_property
    def seed(self) -> int:
        """What `seed_everything` was given, which every rank agrees on."""
        return int(os.environ.get("PL_GLOBAL_SEED", 0))

    @abstractmethod
    def read(self) -> dict[str, list[Example]]:
        """Examples by split: `train`, and any whose names end in `val`, `test` or `predict`."""

    def augment(self, train: list[Example]) -> list[Example]:
        """Further training examples made from `train`'s text. Any labels are not gold."""
        if not self.reworded:
            return []
        texts = [example.text for example in train]
        return list(map(Example, self.task.reworded(texts, self.reworded, self.seed)))

    @staticmethod
    def identity(text: str) -> str:
        """What two copies of one record share."""
        return overlap_key(text)

    def locate(self, parses: Sequence[Any]) -> Iterable[Result]:
        """Join the predictions, in order, to the places that their texts came from."""
        return (Result(Entry(p.text, line, {}), p) for line, p in enumerate(parses, 1))

    def scored_as_one(self, split: str) -> tuple[str, ...]:
        """Labels that this split's gold labels don't tell apart."""
        return ()

    @cached_property
    def dataset(self) -> DatasetDict:
        """The splits, with the columns `text` and `fields`."""
        splits = self.read()
        splits = {"train": splits.pop("train"), **splits}
        splits["train"] = keep_labels(splits["train"], self.num_labeled)
        self._originals = len(splits["train"])
        if extra := self.augment(splits["train"]):
            held_out = [
                e for name in splits if name.endswith(("val", "test")) for e in splits[name]
            ]
            splits["train"] += without_overlap(extra, held_out, self.identity)
        if self.joins_runs:
            splits = {name: list(map(with_runs_joined, rows)) for name, rows in splits.items()}
        return DatasetDict(
            {
                name: Dataset.from_list(
                    [{"text": text, "fields": [f._asdict() for f in fs]} for text, fs in examples]
                )
                for name, examples in splits.items()
            }
        )

    def examples(self, split: str) -> list[Example]:
        rows = self.dataset[split].to_list()
        return [Example(row["text"], tuple(Field(**f) for f in row["fields"])) for row in rows]

    @cached_property
    def corpus(self) -> Corpus:
        splits = {name: self.examples(name) for name in self.dataset}
        return Corpus(self.task, splits, self.min_count)

    @property
    def originals(self) -> Indices:
        """The training examples that `augment` didn't make."""
        return self.corpus.splits["train"][: self._originals]

    def prepare_data(self) -> None:
        _ = self.dataset  # one process downloads, and the others then find the files

    def split_names(self, stage: str) -> list[str]:
        return [name for name in self.dataset if name.endswith(stage)]

    @cached_property
    def batch_size(self) -> int:
        texts = self.dataset["train"][: self._originals]["text"]
        return self._batch_size or self.task.batch_size(tokenize(texts, self.rules.tokens))

    @property
    def gold_labelled(self) -> Indices:
        """The training examples with gold labels, without any that `augment` labelled."""
        return self.corpus.labelled[: self.num_labeled]

    @property
    def ends_on_gold(self) -> bool:
        """Whether the last `GOLD_ENDING` of the steps put the labelled examples first."""
        return bool(self.trainer) and 0 < len(self.gold_labelled) < len(self.corpus.splits["train"])

    def default_steps(self) -> int:
        passes = _DEFAULT_PASSES * len(self.dataset["train"]) / self.batch_size
        return int(np.clip(round(passes, -2), *_DEFAULT_STEPS))

    def train_dataloader(self) -> DataLoader:
        pool, labelled, ending = self.corpus.splits["train"], self.gold_labelled, None
        if self.trainer and getattr(self.trainer.lightning_module, "supervised", False):
            pool = labelled
        elif self.ends_on_gold:
            ending = Ending(labelled, self._first_gold_batch)
        lengths, (rank, ranks) = self.corpus.tokens.lengths, self._share
        batches = TrainingBatches(
            pool, lengths, self.batch_size, self.seed, self._position, rank, ranks, ending
        )
        return self._loader(batches)

    def _first_gold_batch(self) -> float:
        trainer: Any = self.trainer
        steps = (1 - GOLD_ENDING) * trainer.lightning_module.total_steps
        return steps * trainer.accumulate_grad_batches

    def val_dataloader(self) -> list[DataLoader]:
        return self._evaluation_loaders(self.split_names("val"))

    def test_dataloader(self) -> list[DataLoader]:
        return self._evaluation_loaders(self.split_names("test"))

    def predict_dataloader(self) -> DataLoader:
        """The `predict` split if there is one, else `test`, else `train`."""
        name = next(name for name in ("predict", "test", "train") if name in self.dataset)
        return self._evaluation_loaders([name])[0]

    def _position(self) -> int:
        trainer = self.trainer
        return trainer.global_step * trainer.accumulate_grad_batches if trainer else 0

    @property
    def _share(self) -> tuple[int, int]:
        return (self.trainer.global_rank, self.trainer.world_size) if self.trainer else (0, 1)

    def _evaluation_loaders(self, names: list[str]) -> list[DataLoader]:
        return [self._loader(EvaluationBatches(self.corpus.splits[n], *self._share)) for n in names]

    def _loader(self, batches: Iterable[list[int]]) -> DataLoader:
        # The loader's own generator leaves the global one alone.
        return DataLoader(self.corpus, None, sampler=batches, generator=torch.Generator())
