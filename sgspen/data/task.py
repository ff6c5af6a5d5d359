"""Everything that a method needs to know about what it is learning."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.data import Dataset

from sgspen.errors import InputError
from sgspen.networks.axes import Features, Mask
from sgspen.networks.predictor import Predictor
from sgspen.rules.kinds import Match, RuleSet
from sgspen.rules.matching import Matcher
from sgspen.search.reward import RuleReward
from sgspen.tagger.storage import Model
from sgspen.tagger.tagger import Tagger
from sgspen.text.features import Vocabulary
from sgspen.text.labelled import UNSCORED, Example, token_labels
from sgspen.text.tokens import Indices, tokenize

_GIVEN_COST = 5.0
_USUAL_TEXTS = 2000


class Batch(NamedTuple):
    """Carries no gold label. Rewards and metrics look examples up by `ids`."""

    ids: Tensor
    features: Features
    mask: Mask


class TaggingTask(Dataset[Batch]):
    """The texts of every split, numbered as one corpus, with their features and their reward.

    Args:
        splits: Examples by split. Where one in `train` has fields, they replace its token rules.
        min_count: Features seen less often in `train` count as unknown.
    """

    def __init__(
        self, rules: RuleSet, splits: Mapping[str, Sequence[Example]], min_count: int = 2
    ) -> None:
        self.rules, self.states = rules, len(rules.labels)
        examples = [example for split in splits.values() for example in split]
        ends = np.cumsum([len(split) for split in splits.values()])
        self.splits = dict(zip(splits, np.split(np.arange(len(examples)), ends[:-1]), strict=True))
        self.tokens = tokenize([example.text for example in examples], rules.tokens)
        self.lengths, self.offsets = self.tokens.lengths, self.tokens.offsets
        self.gold = token_labels(self.tokens, examples, rules.labels)
        train = self.splits["train"]
        self.labelled = np.array([i for i in train if examples[i].fields], np.int64)
        words = (word for i in train for word in self.tokens.words[self.tokens.rows(i)])
        self._use(Vocabulary.build(words, rules.all_word_lists(), min_count))

    @cached_property
    def reward(self) -> RuleReward:
        given = np.isin(np.arange(len(self.lengths)), self.labelled)
        reward = RuleReward(self.rules, self.tokens, skip=given)
        rows = np.repeat(given, self.lengths) & (self.gold != UNSCORED)
        reward.tables.token[rows] = _GIVEN_COST * (self.gold[rows, None] != np.arange(self.states))
        return reward

    def grid(self, examples: Indices) -> tuple[Indices, NDArray[np.bool_]]:
        return self.tokens.grid(examples)

    def __getitem__(self, examples: Sequence[int]) -> Batch:
        ids = np.array(examples, np.int64)
        places, mask = self.grid(ids)
        return Batch(*map(torch.from_numpy, (ids, self.features[places], mask)))

    def labelled_features(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """The token rules as `fires[token, rule]` and `allows[rule, state]`."""
        rules = [rule for rule in self.rules.rules if isinstance(rule, Match)]
        fires = np.zeros((len(self.gold), len(rules)), np.bool_)
        allows = np.zeros((len(rules), self.states), np.bool_)
        matcher = Matcher(self.tokens)
        for number, rule in enumerate(rules):
            fires[matcher.touched(rule), number] = True
            named = np.isin(self.rules.labels, rule.label or rule.not_label)
            allows[number] = named if bool(rule.label) == (rule.weight > 0) else ~named
        return fires, allows

    def tagger(self, network: Predictor) -> Tagger:
        train = self.splits["train"]
        sample = (self.tokens.texts[i] for i in train[:: 1 + len(train) // _USUAL_TEXTS])
        return Tagger(Model(network, self.vocabulary, self.rules.to_dict())).accustomed_to(sample)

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
        self._use(Vocabulary(**state["vocabulary"]))

    def _use(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.features = vocabulary, vocabulary.encode(self.tokens)
