"""The reward of rules that tag tokens. Its places are the tokens."""

from functools import cached_property
from typing import Any, Self

import numpy as np

from sgspen.rules.kinds import Match, Python, Rule, RuleSet, Split
from sgspen.rules.matching import Matcher
from sgspen.rules.tables import PER_TOKEN, Costs, Tables, compile_rules
from sgspen.search.dynamic import best_segments
from sgspen.search.reward import TIE, Bonus, RuleReward, Scores, bonus_of
from sgspen.search.stored_tables import stored_tables
from sgspen.tokens.ragged import Flags
from sgspen.tokens.splitting import Indices, Tokens, tokenize

_UNLIKELY_BOUNDARY = 2.0


class TaggingReward(RuleReward):
    """
    Args:
        skip: Marks the examples that no pattern is run on. Training gives it, and only then are
            the tables kept for another run.
    """

    def __init__(self, rules: RuleSet, tokens: Tokens, skip: Flags | None = None) -> None:
        tables = _compile(rules, tokens, skip)
        super().__init__(rules, tokens, tables, tokens.lengths, len(rules.labels))

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.tokens)

    def compile(self, rules: RuleSet) -> Tables:
        return compile_rules(rules.rules, rules.labels, self._matcher)

    def sites(self, rule: Rule) -> Indices | None:
        if isinstance(rule, Match):
            return self._matcher.touched(rule)
        return self._matcher.gaps(rule) if isinstance(rule, Split) else None

    @property
    def owners(self) -> Indices:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def with_rule(self, rule: Rule) -> Self:
        # The text rules are dear to compile again, and their tables simply add.
        structure = (
            r for r in self.rules.without(Python).rules if not isinstance(r, Match | Split)
        )
        other = self.under([*structure, rule])
        for name in PER_TOKEN:
            getattr(other.tables, name)[...] += getattr(self.tables, name)
        return other

    def token_priced(self, prices: Scores) -> Self:
        length = self.tables.length
        charges = np.outer(prices, np.arange(length.shape[1])).astype(np.float32)
        return self.with_tables(self.tables._replace(length=length + charges))

    def local_costs(self, examples: Indices) -> Costs:
        return self.tables.token[self.tokens.grid(examples)[0]]

    @property
    def has_cuts(self) -> bool:
        return bool(self.tables.cut.any())

    def cuts(self, examples: Indices, labels: Indices) -> Flags:
        return self.tables.cut[self.tokens.grid(examples)[0], labels]

    def near_best(self, examples: Indices, start: Indices, bonus: Bonus, beam: int) -> Indices:
        examples, found = np.asarray(examples, np.int64), np.array(start, np.int64)
        lengths, start_rewards = self.lengths[examples], self(examples, start)
        best_segments(self.tables, examples, lengths, found, bonus, beam)
        ours = self(examples, found) + bonus_of(found, bonus, lengths)
        theirs = start_rewards + bonus_of(start, bonus, lengths)
        return np.where((ours > theirs + TIE)[:, None], found, start)

    def likely_edges(self, examples: Indices) -> Flags:
        return self.tables.boundary[self.tokens.grid(examples)[0]] < _UNLIKELY_BOUNDARY

    def _shown_to_functions(self, example: int, labels: Indices) -> Indices:
        return labels


def _compile(rules: RuleSet, tokens: Tokens, skip: Flags | None) -> Tables:
    def compute() -> Tables:
        return compile_rules(rules.rules, rules.labels, Matcher(tokens))

    if skip is None:
        return compute()
    if not skip.any():
        return stored_tables(rules, tokens, compute)
    kept = [tokens.texts[example] for example in np.flatnonzero(~skip).tolist()]
    tables = _compile(rules, tokenize(kept, rules.tokens), skip[~skip])
    rows = np.repeat(~skip, tokens.lengths)
    widened: dict[str, Any] = {"offsets": tokens.offsets}
    for name in PER_TOKEN:
        costs = getattr(tables, name)
        widened[name] = np.zeros((len(rows), *costs.shape[1:]), costs.dtype)
        widened[name][rows] = costs
    return tables._replace(**widened)
