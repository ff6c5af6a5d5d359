"""The reward of rules that label whole texts. Its places are the texts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from sgspen.rules.keywords import firing
from sgspen.rules.kinds import Keywords, Rule, RuleSet
from sgspen.rules.tables import Costs
from sgspen.rules.whole_text_tables import (
    NO_LABEL,
    DocumentTables,
    chosen_labels,
    compile_document_rules,
    implied_labels,
)
from sgspen.search import kernels
from sgspen.search.reward import RuleReward, Scores, SpanMoves
from sgspen.tokens.ragged import Flags
from sgspen.tokens.splitting import Indices, Tokens


class WholeTextReward(RuleReward):
    def __init__(self, rules: RuleSet, tokens: Tokens) -> None:
        self.tokens = tokens
        self._fired: dict[str, Flags] = {}  # by each rule's repr
        tables = self.compile(rules)
        self.implied = implied_labels(tables)
        variables, states = tables.label_of.shape
        super().__init__(rules, tokens, tables, np.full(len(tokens.texts), variables), states)

    def compile(self, rules: RuleSet) -> DocumentTables:
        keywords = [rule for rule in rules.rules if isinstance(rule, Keywords)]
        if new := tuple(rule for rule in keywords if repr(rule) not in self._fired):
            fired = firing(replace(rules, rules=new), self.tokens)
            self._fired.update({repr(rule): fired[rule.name] for rule in new})
        by_name = {rule.name: self._fired[repr(rule)] for rule in keywords}
        return compile_document_rules(rules, len(self.tokens.texts), by_name)

    def under(self, rules: Sequence[Rule]) -> Self:
        other = super().under(rules)
        other.implied = implied_labels(other.tables)
        return other

    def sites(self, rule: Rule) -> Indices | None:
        return np.flatnonzero(self._fired[repr(rule)]) if isinstance(rule, Keywords) else None

    @property
    def owners(self) -> Indices:
        return np.arange(len(self.lengths))

    def local_costs(self, examples: Indices) -> Costs:
        label_of = self.tables.label_of
        return self.tables.label[examples][:, label_of] * (label_of != NO_LABEL)

    def improve(
        self, examples: Indices, start: Indices, *shared: Any, moves: SpanMoves
    ) -> tuple[Indices, Scores]:
        """Labels have no order here, so they are flipped and swapped."""
        return self.run(kernels.flips_and_swaps, examples, start, *shared, self.implied)

    def useful_moves(self, budget: int) -> int:
        """By then each class, or each pair of a set's labels a few times, has been tried."""
        variables = int(self.lengths[0])
        return min(budget, self.states if variables == 1 else 8 * variables**2)

    def _shown_to_functions(self, example: int, labels: Indices) -> Indices | None:
        if self.tables.given_count[example] >= 0:
            return None
        return np.flatnonzero(chosen_labels(labels[None], len(self.rules.labels)))
