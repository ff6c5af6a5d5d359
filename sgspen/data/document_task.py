"""Labelling whole texts: a two-state variable for each label of a set, or one for a class."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from sgspen.data.corpus import Task
from sgspen.networks.predictor import Predictor
from sgspen.rules.keywords import Flags, firing
from sgspen.rules.kinds import Keywords, RuleSet
from sgspen.rules.lexicon import Lexicon, padded
from sgspen.rules.whole_text_tables import chosen_labels
from sgspen.search.reward import RuleReward
from sgspen.tagger.classifier import Classifier
from sgspen.tagger.storage import Model
from sgspen.text.examples import Example
from sgspen.text.label_sets import label_flags
from sgspen.tokens.splitting import Indices

GIVEN_WEIGHT = 10.0
"""Puts F1 on the scale of rules' weights."""


class DocumentTask(Task):
    """
    Args:
        splits: Examples by split. Where one in `train` has labels, its reward is `GIVEN_WEIGHT`
            times the F1 against them.
        min_count: Words that fewer texts of `train` have are ignored.
    """

    def __init__(
        self, rules: RuleSet, splits: Mapping[str, Sequence[Example]], min_count: int = 2
    ) -> None:
        super().__init__(rules, splits)
        flags = label_flags([e for split in splits.values() for e in split], rules.labels)
        self.gold = flags.argmax(1) if self.variables == 1 else flags.ravel().astype(np.int64)
        self.lengths = np.full(len(flags), self.variables)
        self.offsets = self.variables * np.arange(len(flags) + 1)
        train = [example.text for example in splits["train"]]
        self._use(Lexicon.build(train, rules, min_count).to_dict())

    def grid(self, examples: Indices) -> tuple[Indices, Flags]:
        places = self.offsets[examples, None] + np.arange(self.variables)
        return places, np.ones(places.shape, np.bool_)

    def inputs(self, examples: Indices) -> np.ndarray:
        return padded(self.ids, self.id_offsets, examples)

    def present(self, labels: Indices, mask: Flags) -> Flags:
        return chosen_labels(labels, len(self.rules.labels))

    def labelled_features(self, examples: Indices) -> tuple[Flags, Flags]:
        fires, places, allows = self._keyword_rules
        at_place = places == np.arange(self.variables)[:, None]
        return (fires[examples, None] & at_place).reshape(
            len(examples) * self.variables, -1
        ), allows

    @cached_property
    def _keyword_rules(self) -> tuple[Flags, Indices, Flags]:
        """`fires[text, feature]`, the variable that each feature speaks of, and what it allows."""
        fired, labels, texts = firing(self.rules, self.tokens), self.rules.labels, len(self.lengths)
        features: list[tuple[Flags, int, Sequence[bool]]] = []
        suggested = np.zeros((texts, len(labels)), np.bool_)
        for rule in (rule for rule in self.rules.rules if isinstance(rule, Keywords)):
            fires, allowed = fired[rule.name], rule.allowed(labels)
            if self.variables == 1:
                features.append((fires, 0, allowed))
                continue
            for place in map(labels.index, rule.named_labels()):
                features.append((fires, place, [not allowed[place], allowed[place]]))
                suggested[:, place] |= fires & allowed[place]
        if features and self.variables > 1:  # or nothing would keep a label off
            features += [(~of_label, i, [True, False]) for i, of_label in enumerate(suggested.T)]
        columns, places, allows = ([feature[part] for feature in features] for part in range(3))
        return (
            np.array(columns, np.bool_).reshape(-1, texts).T,
            np.array(places, np.int64),
            np.array(allows, np.bool_).reshape(-1, self.states),
        )

    def tagger(self, network: Predictor) -> Classifier:
        return Classifier(Model(network, self.vocabulary, self.rules.to_dict()))

    def fingerprint(self) -> bytes:
        return self.ids.tobytes() + self.id_offsets.tobytes()

    def state_dict(self) -> dict[str, Any]:
        return {**super().state_dict(), "document": [self.variables, len(self.vocabulary.cues)]}

    def _make_reward(self) -> RuleReward:
        reward = RuleReward(self.rules, self.tokens)
        given = self.present(self.given(self.labelled), self.grid(self.labelled)[1])
        reward.tables.given[self.labelled] = given
        reward.tables.given_count[self.labelled] = given.sum(1)
        return reward.with_tables(reward.tables._replace(given_weight=GIVEN_WEIGHT))

    def _use(self, vocabulary: Mapping[str, Any]) -> None:
        self.vocabulary = Lexicon(**vocabulary)
        self.ids, self.id_offsets = self.vocabulary.encode(self.tokens)
