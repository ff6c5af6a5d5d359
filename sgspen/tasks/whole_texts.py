"""Labelling whole texts: a two-state variable for each label of a set, or one for a class."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Any

import numpy as np

from sgspen.errors import InputError
from sgspen.rules.kinds import Keywords, Rule
from sgspen.rules.lexicon import MAX_DOCUMENT_CHARACTERS, Lexicon
from sgspen.rules.whole_text_tables import chosen_labels
from sgspen.search.reward import TIE, RuleReward
from sgspen.tasks.rewording_documents import reworded_documents
from sgspen.tasks.scores import example_f1, wholly_right
from sgspen.tasks.task import Marked, Piece, Placed, Task
from sgspen.text.bags import is_arff, read_bags
from sgspen.text.entries import Entry
from sgspen.text.examples import Example
from sgspen.text.label_sets import (
    label_flags,
    labels_of,
    read_label_sets,
    split_labels,
    with_labels,
)
from sgspen.tokens.ragged import Flags
from sgspen.tokens.splitting import Indices, Tokens

if TYPE_CHECKING:
    from sgspen.networks.inputs import Inputs

GIVEN_WEIGHT = 10.0
"""Puts F1 on the scale of rules' weights."""
_CHARACTERS_SHOWN = 200


class WholeTexts(Task):
    place, size_limit = "texts", (MAX_DOCUMENT_CHARACTERS, "characters")

    def is_labelled(self, path: Path, encoding: str | None = None) -> bool:
        return is_arff(path)

    def read_labelled(
        self, path: Path, column: str | None = None, encoding: str | None = None
    ) -> Placed:
        if is_arff(path):
            rows = read_bags(path, encoding).labelled_rows(self.rules.labels)
        else:
            rows = read_label_sets(path, column, encoding)
        return Placed([example for _, example in rows], [f"{path}:{line}" for line, _ in rows])

    def read_unlabeled(
        self,
        path: Path,
        layout: str = "auto",
        column: str | None = None,
        encoding: str | None = None,
    ) -> list[Entry]:
        if not is_arff(path):
            return super().read_unlabeled(path, layout, column, encoding)
        return [
            Entry(e.text, line, {})
            for line, e in read_bags(path, encoding).rows_for(self.rules.labels)
        ]

    def carries_labels(self, text: str) -> bool:
        """A label at either end, as fastText and tables with no header have it."""
        cells = text.split("\t")
        ends = (split_labels(cell) for cell in (cells[0], cells[-1]) if len(cells) > 1)
        known = set(self.rules.labels)
        return "__label__" in text or any(names and known.issuperset(names) for names in ends)

    def read_labelling(self, labelling: str, tokens: Tokens) -> Indices:
        examples = [with_labels(tokens.texts[0], split_labels(labelling))]
        self.check_labels(Placed(examples, ["--labelling"]))
        return self.gold(tokens, examples)

    def sizes(self, tokens: Tokens) -> list[int]:
        return list(map(len, tokens.texts))

    def offsets(self, tokens: Tokens) -> Indices:
        return self.variables * np.arange(len(tokens.texts) + 1)

    def present(self, rows: Indices, mask: Flags | None = None) -> Flags:
        return chosen_labels(rows.reshape(-1, self.variables), len(self.rules.labels))

    def pieces(self, reward: RuleReward, example: int, row: Indices) -> list[Piece]:
        text = shorten(reward.tokens.texts[example][: 2 * _CHARACTERS_SHOWN], _CHARACTERS_SHOWN)
        return [Piece(label, text) for label in compress(self.rules.labels, self.present(row)[0])]

    def training_reward(
        self, tokens: Tokens, train: Indices, labelled: Indices, gold: Marked
    ) -> RuleReward:
        """A labelled text's reward is `GIVEN_WEIGHT` times the F1 against its labels."""
        reward, given = self.reward(tokens), self.present(gold.states)[labelled]
        reward.tables.given[labelled] = given
        reward.tables.given_count[labelled] = given.sum(1)
        return reward.with_tables(reward.tables._replace(given_weight=GIVEN_WEIGHT))

    def words_at(self, tokens: Tokens, places: Indices) -> Counter[str]:
        bags = (dict.fromkeys(map(str.lower, tokens.words[tokens.rows(i)])) for i in places)
        return Counter(word for bag in bags for word in bag if any(map(str.isalpha, word)))

    def matched(self, reward: RuleReward, rule: Rule, example: int) -> list[str]:
        sites = reward.sites(rule)
        return ["fires"] if sites is not None and example in sites else []

    def reworded(self, texts: Sequence[str], count: int, seed: int) -> list[str]:
        return reworded_documents(texts, self.rules, count, seed)

    def inputs(self, texts: Sequence[str], min_count: int) -> "Inputs":
        from sgspen.networks.inputs import BagInputs

        return BagInputs(
            vocabulary=Lexicon.build(texts, self.rules, min_count),
            pattern=self.rules.tokens,
            variables=self.variables,
        )

    def _keyword_rules(self, reward: RuleReward) -> list[tuple[Keywords, Flags]]:
        """Each with the texts that it fires on."""
        rules = [rule for rule in self.rules.rules if isinstance(rule, Keywords)]
        return [(rule, np.isin(reward.owners, reward.sites(rule))) for rule in rules]  # type: ignore[arg-type]

    def _ties(self, reward: RuleReward, best: Indices, rivals: list[Indices]) -> Flags:
        """`[texts, rivals]`: where a rival scores as well as the best."""
        top = reward(reward.owners, best)
        return np.column_stack([abs(reward(reward.owners, rival) - top) < TIE for rival in rivals])


class LabelSets(WholeTexts):
    headline = "example_f1"

    def resemblance_weight(self) -> float:
        return 0.0  # it compares labels with each other, and those of a set don't compete

    def gold(self, tokens: Tokens, examples: Sequence[Example]) -> Indices:
        return label_flags(examples, self.rules.labels).ravel().astype(np.int64)

    def labelled_features(self, reward: RuleReward) -> tuple[Flags, Flags]:
        labels = self.rules.labels
        features: list[tuple[Flags, int, bool]] = []  # texts, a label, and whether it should be on
        suggested = np.zeros((len(labels), len(reward.owners)), np.bool_)
        for rule, texts in self._keyword_rules(reward):
            allowed = rule.allowed(labels)
            for label in map(labels.index, rule.named_labels()):
                features.append((texts, label, allowed[label]))
                suggested[label] |= texts & allowed[label]
        if features:  # or nothing would keep a label off
            features += [(~texts, label, False) for label, texts in enumerate(suggested)]
        fires = np.zeros((len(reward.owners), len(labels), len(features)), np.bool_)
        for number, (texts, label, _) in enumerate(features):
            fires[texts, label, number] = True
        allows = np.array([[not on, on] for _, _, on in features], np.bool_).reshape(-1, 2)
        return fires.reshape(suggested.size, -1), allows

    def undecided(self, reward: RuleReward, best: Indices) -> Flags:
        return self._ties(reward, best, [best ^ flip for flip in np.eye(self.variables, dtype=int)])

    def scores(self, predicted: Marked, gold: Marked, offsets: Indices) -> dict[str, float]:
        return {
            "example_f1": example_f1(self.present(predicted.states), self.present(gold.states)),
            "exact_match": float(wholly_right(predicted, gold, offsets).mean()),
        }

    def library_metrics(self) -> dict[str, Any]:
        from torchmetrics.classification import MultilabelF1Score

        return {
            f"{average}_f1": MultilabelF1Score(self.variables, average=average)
            for average in ("micro", "macro")
        }


class Classes(WholeTexts):
    headline = "accuracy"

    def resemblance_weight(self) -> float:
        return 3.0

    def check_labels(self, placed: Placed) -> None:
        super().check_labels(placed)
        for example, place in zip(*placed, strict=True):
            if (count := len(labels_of(example))) != 1 and example.text.strip():
                raise InputError(f"{place}: {count} labels, where classification needs one")

    def gold(self, tokens: Tokens, examples: Sequence[Example]) -> Indices:
        return label_flags(examples, self.rules.labels).argmax(1)

    def labelled_features(self, reward: RuleReward) -> tuple[Flags, Flags]:
        rules = self._keyword_rules(reward)
        fires = np.array([texts for _, texts in rules], np.bool_).reshape(-1, len(reward.owners))
        allows = np.array([rule.allowed(self.rules.labels) for rule, _ in rules], np.bool_)
        return fires.T, allows.reshape(-1, self.states)

    def undecided(self, reward: RuleReward, best: Indices) -> Flags:
        ties = self._ties(reward, best, [np.full_like(best, i) for i in range(self.states)])
        return ties & (ties.sum(1, keepdims=True) > 1)

    def scores(self, predicted: Marked, gold: Marked, offsets: Indices) -> dict[str, float]:
        return {"accuracy": float((predicted.states == gold.states).mean())}

    def library_metrics(self) -> dict[str, Any]:
        from torchmetrics.classification import MulticlassF1Score

        return {"macro_f1": MulticlassF1Score(self.states)}
