"""The reward over a corpus: higher is better."""

import copy
import math
import pkgutil
import runpy
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sgspen.rules.kinds import Python, RewardFunction, Rule, RuleSet
from sgspen.rules.tables import ALWAYS, Tables
from sgspen.rules.whole_text_tables import (
    DocumentTables,
)
from sgspen.search import kernels
from sgspen.tokens.ragged import Flags
from sgspen.tokens.splitting import Indices, Tokens

Scores = NDArray[np.float64]
FAINT = 0.5
"""A rule that weighs less is a default: it says what to do where nothing is known."""
TIE = 1e-3
"""Scores this close are equal: costs are summed in single precision."""
Bonus = NDArray[np.float32]
"""`[row, variable, state]`, with one more column for a change of label before the variable."""


def no_bonus(labels: Indices, states: int) -> Bonus:
    return np.zeros((*np.shape(labels), states + 1), np.float32)


def bonus_of(labels: Indices, bonus: Bonus, lengths: Indices) -> Scores:
    """What each row of labels earns."""
    real = np.arange(labels.shape[1]) < lengths[:, None]
    earned = np.take_along_axis(bonus, (labels * real)[..., None], -1)[..., 0].astype(np.float64)
    earned[:, 1:] += bonus[:, 1:, -1] * (labels[:, 1:] != labels[:, :-1])
    return (earned * real).sum(1)


def is_covered(local_costs: NDArray[np.float32]) -> Flags:
    """Where a rule that is more than a faint default favours a few states over most others."""
    ordered = np.sort(local_costs, -1)
    return ordered[..., ordered.shape[-1] // 2] - ordered[..., 0] >= FAINT


class SpanMoves(NamedTuple):
    temperature: float
    segment_share: float
    run_share: float


class Reward:
    """Scores labellings of the examples in a corpus, which are known by their number.

    Args:
        scorer: Cost tables, or any function of an example's number and its label numbers.
        lengths: The number of variables in each example.
        states: The number of states that a variable can take.
    """

    def __init__(
        self,
        scorer: Tables | DocumentTables | Callable[[int, Indices], float],
        lengths: Indices,
        states: int,
    ) -> None:
        self.scorer, self.lengths, self.states = scorer, lengths, states

    def __call__(self, examples: Indices, labels: Indices) -> Scores:
        """The reward of each row of `labels[row, variable]`. Padding is ignored."""
        return self.run(kernels.score, examples, labels)[1]

    def improve(
        self, examples: Indices, start: Indices, *shared: Any, moves: SpanMoves
    ) -> tuple[Indices, Scores]:
        """Search with the moves that suit these variables: here, runs of tokens in a row."""
        edges = self.likely_edges(examples)
        return self.run(kernels.annealed_spans, examples, start, *shared, edges, *moves)

    def useful_moves(self, budget: int) -> int:
        """How much of a budget `improve` can use."""
        return budget

    def near_best(self, examples: Indices, start: Indices, bonus: Bonus, beam: int) -> Indices:
        """A better start for the search, where the reward's form allows one to be computed."""
        return start

    def likely_edges(self, examples: Indices) -> Flags:
        """`[row, variable]`: where span moves may start and end."""
        return np.ones((len(examples), self.lengths[examples].max()), np.bool_)

    def run(
        self, kernel: Any, examples: Indices, labels: Indices, *settings: Any
    ) -> tuple[Indices, Scores]:
        """Run a kernel on a copy of `labels`, compiled unless the scorer is Python."""
        examples, labels = np.asarray(examples, np.int64), np.array(labels, np.int64, order="C")
        lengths = self.lengths[examples]
        # Compiled code checks no bounds.
        if labels.ndim != 2 or len(labels) != len(examples) or labels.shape[1] < lengths.max():
            raise ValueError(
                f"labels must be [{len(examples)}, {lengths.max()} or more], got {labels.shape}"
            )
        used = labels[np.arange(labels.shape[1]) < lengths[:, None]]
        if lengths.min() == 0 or used.min() < 0 or used.max() >= self.states:
            raise ValueError(f"each example needs one or more labels in 0..{self.states - 1}")
        rewards = np.empty(len(examples))
        loop = kernel.py_func if callable(self.scorer) else kernel
        loop(self.scorer, examples, lengths, labels, rewards, self.states, *settings)
        return labels, rewards


class RuleReward(Reward, ABC):
    """Minus the cost of the broken rules, plus what the Python rules return."""

    def __init__(
        self, rules: RuleSet, tokens: Tokens, tables: Any, lengths: Indices, states: int
    ) -> None:
        self.rules, self.tokens, self.tables = rules, tokens, tables
        self.functions = _functions(rules)
        super().__init__(self._with_functions if self.functions else tables, lengths, states)

    @abstractmethod
    def compile(self, rules: RuleSet) -> Any:
        """Tables for the same texts. A regex that has run already doesn't run again."""

    @abstractmethod
    def sites(self, rule: Rule) -> Indices | None:
        """The places that a rule's words or regexes pick out, or None if it has none."""

    @property
    @abstractmethod
    def owners(self) -> Indices:
        """The example that each place belongs to."""

    @abstractmethod
    def local_costs(self, examples: Indices) -> NDArray[np.float32]:
        """`[row, variable, state]`: what the word rules charge for each choice on its own."""

    @property
    def has_cuts(self) -> bool:
        return False

    def cuts(self, examples: Indices, labels: Indices) -> Flags:
        """`[row, variable]`: where the rules start a new field, should its label be the last's."""
        return np.zeros(np.shape(labels), np.bool_)

    @abstractmethod
    def _shown_to_functions(self, example: int, labels: Indices) -> Indices | None:
        """The label numbers that Python rules get, or None if they have no say in this example."""

    def under(self, rules: Sequence[Rule]) -> Self:
        """The reward of other rules on the same texts."""
        rule_set = replace(self.rules, rules=tuple(rules))
        tables, other = self.compile(rule_set), copy.copy(self)
        other.rules, other.functions = rule_set, _functions(rule_set)
        return other.with_tables(tables)

    def with_rule(self, rule: Rule) -> Self:
        """The reward with one more rule, and no Python rule."""
        return self.under([*self.rules.without(Python).rules, rule])

    def with_tables(self, tables: Tables | DocumentTables) -> Self:
        other = copy.copy(self)
        other.tables, other.scorer = tables, other._with_functions if self.functions else tables
        return other

    def priced(self, prices: Scores) -> Self:
        """The reward where a text pays each label's price if it has the label, up to a constant."""
        # To be paid for a label's absence is the same, and that is a need.
        charged, tables = np.flatnonzero(prices), self.tables
        return self.with_tables(
            tables._replace(
                need_trigger=np.append(tables.need_trigger, np.full(len(charged), ALWAYS)),
                need_options=np.vstack(
                    [tables.need_options, charged[:, None] == np.arange(len(prices))]
                ),
                need_cost=np.append(tables.need_cost, -prices[charged].astype(np.float32)),
            )
        )

    def token_priced(self, prices: Scores) -> Self:
        """The reward where each token pays its label's price."""
        return self

    def _with_functions(self, example: int, labels: Indices) -> float:
        total, examples = np.empty(1), np.array([example])
        kernels.score(
            self.tables, examples, self.lengths[examples], labels[None], total, self.states
        )
        shown = self._shown_to_functions(example, labels)
        if shown is None:
            return float(total[0])
        for rule, function in self.functions:
            words = self.tokens.words[self.tokens.rows(example)]
            names = [self.rules.labels[label] for label in shown.tolist()]
            try:
                value = float(function(words, names))
                problem = None if math.isfinite(value) else f"returned {value}"
            except Exception as error:
                problem = f"raised {error!r}"
            if problem:
                name = getattr(function, "__name__", repr(function))
                raise rule.error(f"{name}() {problem} on {self.tokens.texts[example]!r}")
            total += rule.weight * value
        return float(total[0])


def _functions(rules: RuleSet) -> list[tuple[Python, RewardFunction]]:
    return [(rule, _function(rule)) for rule in rules.rules if isinstance(rule, Python)]


def _function(rule: Python) -> RewardFunction:
    if callable(rule.python):
        return rule.python
    source, _, name = rule.python.rpartition(":")
    try:
        if source.endswith(".py"):
            return runpy.run_path(source)[name]
        return pkgutil.resolve_name(rule.python)
    except Exception as error:
        raise rule.error(f"can't load {rule.python}: {error!r}") from error
