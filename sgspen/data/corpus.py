"""The texts of every split, numbered as one corpus, with their features and their reward."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import Dataset

from sgspen.errors import InputError
from sgspen.networks.axes import Features, Mask
from sgspen.networks.inputs import Inputs, TextFeatures, stored_inputs
from sgspen.search.reward import RuleReward
from sgspen.tasks import Task
from sgspen.text.examples import Example
from sgspen.tokens.ragged import Flags, grid
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import Indices, tokenize


class Batch(NamedTuple):
    """Carries no gold label. Rewards and metrics look examples up by `ids`."""

    ids: Tensor
    features: Features
    mask: Mask


class Corpus(Dataset[Batch]):
    """Values for all variables are held flat; text `i` owns `offsets[i]:offsets[i + 1]`.

    Args:
        splits: Examples by split. Those in `train` that have fields are trained on as labelled.
        min_count: Features seen less often in `train` count as unknown.
    """

    def __init__(
        self, task: Task, splits: Mapping[str, Sequence[Example]], min_count: int = 2
    ) -> None:
        self.task, self.rules = task, task.rules
        examples = [example for split in splits.values() for example in split]
        ends = np.cumsum([len(split) for split in splits.values()])
        self.splits = dict(zip(splits, np.split(np.arange(len(examples)), ends[:-1]), strict=True))
        self.tokens = tokenize([example.text for example in examples], self.rules.tokens)
        self.labelled = np.array([i for i in self.splits["train"] if examples[i].fields], np.int64)
        self.offsets = task.offsets(self.tokens)
        self.lengths = np.diff(self.offsets)
        self.gold = task.gold(self.tokens, examples)
        self.inputs: Inputs = task.inputs(self.texts(self.splits["train"]), min_count)

    @cached_property
    def features(self) -> TextFeatures:
        return self.inputs.encode(self.tokens)

    @cached_property
    def reward(self) -> RuleReward:
        return self.task.reward_with_gold(self.tokens, self.labelled, self.gold)

    def __getitem__(self, examples: Sequence[int]) -> Batch:
        ids = np.array(examples, np.int64)
        mask = torch.from_numpy(self.grid(ids)[1])
        return Batch(torch.from_numpy(ids), self.features.batch(ids), mask)

    def texts(self, examples: Indices | Sequence[int]) -> list[str]:
        return [self.tokens.texts[example] for example in examples]

    def grid(self, examples: Indices) -> tuple[Indices, Flags]:
        """Flat positions as `[examples, variables]`, and the mask that is false on padding."""
        return grid(self.offsets, examples)

    def given(self, examples: Indices) -> Indices:
        """The labels that training was given, and `UNSCORED` for every other variable."""
        places, mask = self.grid(examples)
        is_given = mask & np.isin(examples, self.labelled)[:, None]
        return np.where(is_given, self.gold[places], UNSCORED)

    def fingerprint(self) -> bytes:
        """Tells this corpus from any other."""
        ids, offsets = self.features.ids.tobytes(), self.features.offsets.tobytes()
        return ids + offsets if self.task.variables else offsets + ids

    def state_dict(self) -> dict[str, Any]:
        """What the weights' meaning depends on."""
        return {
            "states": self.task.states,
            "labels": list(self.rules.labels),
            "tokens": self.rules.tokens,
            "document": [self.task.variables],
            "vocabulary": self.inputs.vocabulary.to_dict(),
        }

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        if state["labels"] != list(self.rules.labels):
            raise InputError(f"the checkpoint has other labels than the rules: {state['labels']}")
        if state.get("tokens", self.rules.tokens) != self.rules.tokens:
            raise InputError(
                f"the checkpoint was trained with `tokens: '{state['tokens']}'`, and the rules "
                f"have '{self.rules.tokens}'; restore that, or train anew"
            )
        if _variables(state) != self.task.variables:
            raise InputError(f"the checkpoint is for another task than {self.rules.task}")
        if state["vocabulary"] != self.inputs.vocabulary.to_dict():
            self.inputs = inputs_of(state)
            self.__dict__.pop("features", None)


def inputs_of(state: Mapping[str, Any]) -> Inputs:
    return stored_inputs(state["vocabulary"], _variables(state))


def _variables(state: Mapping[str, Any]) -> int:
    return state.get("document", [0])[0]
