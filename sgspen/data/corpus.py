"""The texts of every split, numbered as one corpus, with their features and their reward."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import Dataset

from sgspen.errors import InputError
from sgspen.networks.axes import Features, Mask
from sgspen.networks.inputs import Inputs, TextFeatures, stored_inputs
from sgspen.networks.settings import NetworkSettings
from sgspen.rules.kinds import Guesses
from sgspen.search.reward import RuleReward
from sgspen.tasks import Task
from sgspen.tasks.task import Marked
from sgspen.text.examples import Example
from sgspen.tokens.ragged import Flags, grid, ranges
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import DEFAULT_PATTERN, Indices, tokenize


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
        self.gold, self.gold_cuts = task.marked(self.tokens, examples)
        self.inputs: Inputs = task.inputs(self.texts(self.splits["train"]), min_count)

    def suit(self, settings: NetworkSettings) -> None:
        """Give a new network with these settings the inputs that it needs."""
        inputs = self.inputs.suited_to(settings, self.texts(self.splits["train"]))
        self._use(replace(inputs, has_cuts=self.reward.has_cuts))

    def _use(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.__dict__.pop("features", None)

    @cached_property
    def features(self) -> TextFeatures:
        return self.inputs.encode(self.tokens, list(map(self.texts, self.splits.values())))

    @cached_property
    def reward(self) -> RuleReward:
        gold = Marked(self.gold, self.gold_cuts)
        return self.task.training_reward(self.tokens, self.splits["train"], self.labelled, gold)

    def __getitem__(self, examples: Sequence[int]) -> Batch:
        ids = np.array(examples, np.int64)
        mask = torch.from_numpy(self.grid(ids)[1])
        return Batch(torch.from_numpy(ids), self.features.batch(ids), mask)

    def texts(self, examples: Indices | Sequence[int]) -> list[str]:
        return [self.tokens.texts[example] for example in examples]

    def grid(self, examples: Indices) -> tuple[Indices, Flags]:
        """Flat positions as `[examples, variables]`, and the mask that is false on padding."""
        return grid(self.offsets, examples)

    def places(self, examples: Indices) -> Indices:
        """The flat positions of these texts' variables, end to end."""
        return ranges(self.offsets[examples], self.lengths[examples])

    def given(self, examples: Indices) -> Indices:
        """The labels that training was given, and `UNSCORED` for every other variable."""
        places, mask = self.grid(examples)
        is_given = mask & np.isin(examples, self.labelled)[:, None]
        return np.where(is_given, self.gold[places], UNSCORED)

    def shows_cuts(self, examples: Indices) -> Flags:
        """Whether anything says where neighbouring fields of one label part in each text."""
        if any(isinstance(r, Guesses) or getattr(r, "between", None) for r in self.rules.rules):
            return np.ones(len(examples), bool)
        return np.isin(examples, self.labelled)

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
            **self.inputs.to_dict(),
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
        if state != self.state_dict():
            self._use(inputs_of({"tokens": self.rules.tokens, **state}))


def inputs_of(state: Mapping[str, Any]) -> Inputs:
    return stored_inputs(state, _variables(state), state.get("tokens", DEFAULT_PATTERN))


def _variables(state: Mapping[str, Any]) -> int:
    return state.get("document", [0])[0]
