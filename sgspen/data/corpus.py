"""Everything that a method needs to know about what it is learning."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import Dataset

from sgspen.errors import InputError
from sgspen.networks.axes import Features, Mask
from sgspen.networks.predictor import Predictor
from sgspen.rules.keywords import Flags
from sgspen.rules.kinds import RuleSet
from sgspen.search.reward import RuleReward
from sgspen.tagger.classifier import Classifier
from sgspen.tagger.storage import output_shape
from sgspen.tagger.tagger import Tagger
from sgspen.text.examples import Example
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import Indices, tokenize


class Batch(NamedTuple):
    """Carries no gold label. Rewards and metrics look examples up by `ids`."""

    ids: Tensor
    features: Features
    mask: Mask


class Task(Dataset[Batch], ABC):
    """The texts of every split, numbered as one corpus, with their features and their reward.

    Values for the variables of all texts are held flat; text `i` owns `offsets[i]:offsets[i + 1]`.
    """

    lengths: Indices
    offsets: Indices
    gold: Indices
    vocabulary: Any

    def __init__(self, rules: RuleSet, splits: Mapping[str, Sequence[Example]]) -> None:
        self.rules = rules
        self.variables, self.states = output_shape(rules.task, len(rules.labels))
        examples = [example for split in splits.values() for example in split]
        ends = np.cumsum([len(split) for split in splits.values()])
        self.splits = dict(zip(splits, np.split(np.arange(len(examples)), ends[:-1]), strict=True))
        self.tokens = tokenize([example.text for example in examples], rules.tokens)
        self.labelled = np.array([i for i in self.splits["train"] if examples[i].fields], np.int64)

    @abstractmethod
    def grid(self, examples: Indices) -> tuple[Indices, Flags]:
        """Flat positions as `[examples, variables]`, and the mask that is false on padding."""

    @abstractmethod
    def inputs(self, examples: Indices) -> np.ndarray:
        """The features of a batch."""

    @abstractmethod
    def present(self, labels: Indices, mask: Flags) -> Flags:
        """`[examples, labels]`: which of the rules' labels each row of states has."""

    @abstractmethod
    def labelled_features(self, examples: Indices) -> tuple[Flags, Flags]:
        """The word rules as `fires[variable, rule]`, less padding, and `allows[rule, state]`."""

    @abstractmethod
    def tagger(self, network: Predictor) -> Tagger | Classifier: ...

    @abstractmethod
    def fingerprint(self) -> bytes:
        """Tells this corpus from any other."""

    @abstractmethod
    def _make_reward(self) -> RuleReward: ...

    @abstractmethod
    def _use(self, vocabulary: Mapping[str, Any]) -> None: ...

    @cached_property
    def reward(self) -> RuleReward:
        return self._make_reward()

    def __getitem__(self, examples: Sequence[int]) -> Batch:
        ids = np.array(examples, np.int64)
        return Batch(*map(torch.from_numpy, (ids, self.inputs(ids), self.grid(ids)[1])))

    def given(self, examples: Indices) -> Indices:
        """The labels that training was given, and `UNSCORED` for every other variable."""
        places, mask = self.grid(examples)
        return np.where(
            mask & np.isin(examples, self.labelled)[:, None], self.gold[places], UNSCORED
        )

    def state_dict(self) -> dict[str, Any]:
        """What the weights' meaning depends on."""
        return {
            "inputs": len(self.vocabulary),
            "states": self.states,
            "labels": list(self.rules.labels),
            "vocabulary": self.vocabulary.to_dict(),
        }

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        if state["labels"] != list(self.rules.labels):
            raise InputError(f"the checkpoint has other labels than the rules: {state['labels']}")
        if state.get("document", [0])[0] != self.variables:
            raise InputError(f"the checkpoint is for another task than {self.rules.task}")
        self._use(state["vocabulary"])
