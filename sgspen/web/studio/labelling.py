"""What a set of rules makes of some texts. It depends on those two alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress, pairwise
from threading import Lock
from typing import NamedTuple

import numpy as np

from sgspen.rule_tools.scoring import ScoredRules
from sgspen.rules.kinds import TAGGING, RuleSet
from sgspen.tagger.loading import labeller_of
from sgspen.tagger.model import Model
from sgspen.tagger.results import Labelling, Parse
from sgspen.tasks import task_of
from sgspen.tasks.scores import wholly_right
from sgspen.text.examples import Example, Field
from sgspen.text.label_sets import with_labels
from sgspen.tokens.segments import segment_edges
from sgspen.tokens.splitting import Indices, tokenize

_BUDGET = 300
_KEPT = 4


class Labelled:
    def __init__(
        self, rules: RuleSet, texts: Sequence[str], earlier: "Labelled | None" = None
    ) -> None:
        self.rules, self.texts = _in_one_order(rules), texts
        self.scored: ScoredRules = ScoredRules(
            self.rules, texts, earlier.scored if earlier else None
        )
        self.best = self.scored.best(_BUDGET)

    @cached_property
    def examples(self) -> list[Example]:
        scored, labels = self.scored, self.rules.labels
        if self.rules.task != TAGGING:
            present = scored.task.present(self.best, scored.mask)
            return [
                with_labels(text, compress(labels, row))
                for text, row in zip(self.texts, present, strict=True)
            ]
        tokens, states = scored.tokens, self.best[scored.mask]
        cuts = scored.reward.cuts(scored.examples, self.best)[scored.mask]
        edges = segment_edges(states, tokens.offsets, cuts)
        fields = [
            Field(labels[states[first]], int(tokens.starts[first]), int(tokens.ends[beyond - 1]))
            for first, beyond in pairwise(edges.tolist())
        ]
        bounds = pairwise(edges.searchsorted(tokens.offsets).tolist())
        return [
            Example(text, tuple(fields[first:beyond]))
            for text, (first, beyond) in zip(self.texts, bounds, strict=True)
        ]

    @cached_property
    def tally(self) -> tuple[Indices, Indices]:
        return self.scored.tally(self.best)

    @cached_property
    def with_confidences(self) -> Sequence[Parse | Labelling]:
        return labeller_of(Model.of_rules(self.rules)).parse(self.texts)


def _in_one_order(rules: RuleSet) -> RuleSet:
    """Ties go by the labels' numbers, and shouldn't change when a user reorders the list."""
    return replace(rules, labels=tuple(sorted(rules.labels)))


class RecentLabellings:
    """Keeps the last few, and lets a new one reuse the regexes that they ran."""

    def __init__(self) -> None:
        self._recent: list[Labelled] = []
        self._lock = Lock()

    def of(self, rules: RuleSet, texts: Sequence[str]) -> Labelled:
        with self._lock:
            alike, wanted = (
                [old for old in self._recent if old.texts == texts],
                _in_one_order(rules),
            )
            found = next((old for old in alike if old.rules == wanted), None)
            found = found or Labelled(rules, texts, alike[-1] if alike else None)
            others = [old for old in self._recent if old is not found]
            self._recent = [*others, found][-_KEPT:]
            return found


class Score(NamedTuple):
    figures: dict[str, float]
    right: list[bool]
    """Whether each text is wholly right."""


def score(rules: RuleSet, found: Sequence[Example], wanted: Sequence[Example]) -> Score:
    task, tokens = task_of(rules), tokenize([example.text for example in wanted], rules.tokens)
    compared = task.marked(tokens, found), task.marked(tokens, wanted), task.offsets(tokens)
    figures = {name: value for name, value in task.scores(*compared).items() if "/" not in name}
    return Score(
        {name: float(np.nan_to_num(value)) for name, value in figures.items()},
        wholly_right(*compared).tolist(),
    )
