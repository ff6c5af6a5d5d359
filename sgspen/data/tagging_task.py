"""Tagging: a variable for each token, with a state for each label."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from sgspen.data.corpus import Task
from sgspen.networks.predictor import Predictor
from sgspen.rules.keywords import Flags
from sgspen.rules.kinds import Match, RuleSet
from sgspen.rules.matching import Matcher
from sgspen.search.reward import RuleReward
from sgspen.tagger.storage import Model
from sgspen.tagger.tagger import Tagger
from sgspen.text.examples import Example, token_labels
from sgspen.tokens.features import Vocabulary
from sgspen.tokens.ragged import thinned
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import Indices

_GIVEN_COST = 5.0
_USUAL_TEXTS = 2000


class TaggingTask(Task):
    """
    Args:
        splits: Examples by split. Where one in `train` has fields, they replace its token rules.
        min_count: Features seen less often in `train` count as unknown.
    """

    def __init__(
        self, rules: RuleSet, splits: Mapping[str, Sequence[Example]], min_count: int = 2
    ) -> None:
        super().__init__(rules, splits)
        self.lengths, self.offsets = self.tokens.lengths, self.tokens.offsets
        examples = [example for split in splits.values() for example in split]
        self.gold = token_labels(self.tokens, examples, rules.labels)
        words = (
            word for i in self.splits["train"] for word in self.tokens.words[self.tokens.rows(i)]
        )
        self._use(Vocabulary.build(words, rules.all_word_lists(), min_count).to_dict())

    def grid(self, examples: Indices) -> tuple[Indices, Flags]:
        return self.tokens.grid(examples)

    def inputs(self, examples: Indices) -> np.ndarray:
        return self.features[self.grid(examples)[0]]

    def present(self, labels: Indices, mask: Flags) -> Flags:
        found = np.zeros((len(labels), self.states), np.bool_)
        found[np.nonzero(mask)[0], labels[mask]] = True
        return found

    def labelled_features(self, examples: Indices) -> tuple[Flags, Flags]:
        (places, mask), (fires, allows) = self.grid(examples), self._token_rules
        return fires[places[mask]], allows

    @cached_property
    def _token_rules(self) -> tuple[Flags, Flags]:
        rules = [rule for rule in self.rules.rules if isinstance(rule, Match)]
        fires = np.zeros((len(self.gold), len(rules)), np.bool_)
        allows = np.zeros((len(rules), self.states), np.bool_)
        matcher = Matcher(self.tokens)
        for number, rule in enumerate(rules):
            fires[matcher.touched(rule), number] = True
            allows[number] = rule.allowed(self.rules.labels)
        return fires, allows

    def tagger(self, network: Predictor) -> Tagger:
        sample = (self.tokens.texts[i] for i in thinned(self.splits["train"], _USUAL_TEXTS))
        return Tagger(Model(network, self.vocabulary, self.rules.to_dict())).accustomed_to(sample)

    def fingerprint(self) -> bytes:
        return self.offsets.tobytes() + self.features.tobytes()

    def _make_reward(self) -> RuleReward:
        given = np.isin(np.arange(len(self.lengths)), self.labelled)
        reward = RuleReward(self.rules, self.tokens, skip=given)
        rows = np.repeat(given, self.lengths) & (self.gold != UNSCORED)
        reward.tables.token[rows] = _GIVEN_COST * (self.gold[rows, None] != np.arange(self.states))
        return reward

    def _use(self, vocabulary: Mapping[str, Any]) -> None:
        self.vocabulary = Vocabulary(**vocabulary)
        self.features = self.vocabulary.encode(self.tokens)
