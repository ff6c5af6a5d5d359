"""The reward over a corpus: higher is better."""

import copy
import math
import pkgutil
import runpy
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sgspen.rules.keywords import Flags, firing
from sgspen.rules.kinds import TAGGING, Python, RewardFunction, RuleSet
from sgspen.rules.matching import Matcher
from sgspen.rules.tables import ALWAYS, Tables, compile_rules
from sgspen.rules.whole_text_tables import (
    DocumentTables,
    chosen_labels,
    compile_document_rules,
    implied_labels,
)
from sgspen.search import kernels
from sgspen.tokens.splitting import Indices, Tokens, tokenize

Scores = NDArray[np.float64]
_UNLIKELY_BOUNDARY = 2.0


class Reward:
    """Scores labellings of the examples in a corpus, which are known by their number.

    Args:
        scorer: Cost tables, or any function of an example's number and its label numbers.
        lengths: The number of variables in each example.
        states: The number of states that a variable can take.
    """

    sequential = True
    """Whether the variables stand in a row, so that runs of them mean something."""
    implied: Flags
    """If they don't: for each label, those that a move may change along with it."""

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

    def cuts(self, examples: Indices) -> NDArray[np.bool_]:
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


class RuleReward(Reward):
    """Minus the cost of the broken rules, plus what the Python rules return.

    Args:
        skip: Marks the examples that no pattern is run on.
    """

    tables: Any

    def __init__(
        self, rules: RuleSet, tokens: Tokens, skip: NDArray[np.bool_] | None = None
    ) -> None:
        self.tokens, self.labels = tokens, rules.labels
        self.functions = [(r, _function(r)) for r in rules.rules if isinstance(r, Python)]
        self.sequential = rules.task == TAGGING
        if self.sequential:
            self.tables = _compile(rules, tokens, skip)
            lengths, states = tokens.lengths, len(rules.labels)
        else:
            self.tables = compile_document_rules(rules, len(tokens.texts), firing(rules, tokens))
            self.implied = implied_labels(self.tables)
            variables, states = self.tables.label_of.shape
            lengths = np.full(len(tokens.texts), variables)
        super().__init__(self._with_functions if self.functions else self.tables, lengths, states)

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

    def cuts(self, examples: Indices) -> NDArray[np.bool_]:
        return self.tables.boundary[self.tokens.grid(examples)[0]] < _UNLIKELY_BOUNDARY

    def _with_functions(self, example: int, labels: Indices) -> float:
        total, examples = np.empty(1), np.array([example])
        kernels.score(
            self.tables, examples, self.lengths[examples], labels[None], total, self.states
        )
        if not self.sequential:
            if self.tables.given_count[example] >= 0:
                return float(total[0])
            labels = np.flatnonzero(chosen_labels(labels[None], len(self.labels)))
        for rule, function in self.functions:
            words = self.tokens.words[self.tokens.rows(example)]
            names = [self.labels[label] for label in labels.tolist()]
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


def _compile(rules: RuleSet, tokens: Tokens, skip: NDArray[np.bool_] | None) -> Tables:
    if skip is None or not skip.any():
        return compile_rules(rules.rules, rules.labels, Matcher(tokens))
    rest = tokenize(
        [tokens.texts[example] for example in np.flatnonzero(~skip).tolist()], rules.tokens
    )
    tables, rows = _compile(rules, rest, None), np.repeat(~skip, tokens.lengths)
    widened: dict[str, Any] = {"offsets": tokens.offsets}
    for name in ("token", "boundary", "opening", "closing"):
        costs = getattr(tables, name)
        widened[name] = np.zeros((len(rows), *costs.shape[1:]), costs.dtype)
        widened[name][rows] = costs
    return tables._replace(**widened)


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
