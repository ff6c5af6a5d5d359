"""A rule file at work on some texts: its best labellings, and each rule's part in a score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeVar

import numpy as np
import regex
from numpy.typing import NDArray

from sgspen.errors import InputError
from sgspen.rules import kinds
from sgspen.rules.kinds import Match, Python, Rule, RuleSet, Split
from sgspen.rules.matching import Backtracking, Matcher, timed_matches
from sgspen.rules.tables import Tables, compile_rules
from sgspen.search.reward import Reward, RuleReward, Scores
from sgspen.search.searches import Search, search_alone
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import MAX_TOKENS, Indices, Tokens, tokenize

TIE = 1e-3
"""Scores this close are equal: costs are summed in single precision."""
_PYTHON_SLOWDOWN = 20
T = TypeVar("T")


class Piece(NamedTuple):
    """A segment's label and text."""

    label: str
    text: str


def spread(items: Sequence[T], count: int) -> list[T]:
    """At most `count` items, evenly spaced, since files are often sorted."""
    steps = min(count, len(items))
    return [items[step * len(items) // steps] for step in range(steps)]


def timed_tokens(texts: Sequence[str], pattern: str) -> Tokens:
    """As `tokenize`, but stops a pattern that backtracks without end."""
    try:
        for _ in timed_matches(regex.compile(pattern), texts):
            pass
    except Backtracking as error:
        raise InputError(f"the 'tokens' regex {error}") from None
    return tokenize(texts, pattern)


def without_python(rules: RuleSet) -> RuleSet:
    return replace(rules, rules=tuple(r for r in rules.rules if not isinstance(r, Python)))


class Corpus:
    """Tokenised texts. It remembers what each regex found, so an edit reruns only its own."""

    def __init__(self, texts: Sequence[str], pattern: str) -> None:
        self.pattern, self.tokens = pattern, timed_tokens(texts, pattern)
        for text, length in zip(texts, self.tokens.lengths, strict=True):
            if not 0 < length <= MAX_TOKENS:
                raise InputError(f"{text[:60]!r} has {length:,} tokens, not 1 to {MAX_TOKENS:,}")
        self.matcher = Matcher(self.tokens)
        self.examples = np.arange(len(texts))
        self.places, self.mask = self.tokens.grid(self.examples)
        self.owners = np.repeat(self.examples, self.tokens.lengths)


class ScoredRules:
    """Labellings are `[examples, longest]` arrays of label numbers, and padding is ignored."""

    def __init__(self, rules: RuleSet, corpus: Corpus) -> None:
        self.rules, self.corpus = rules, corpus
        self.tables = self.compile(rules.rules)
        self._blank = RuleReward(replace(rules, rules=()), corpus.tokens)
        self.table_reward = self.reward_of(self.tables)
        functions = tuple(rule for rule in rules.rules if isinstance(rule, Python))
        self.reward = self.reward_of(self.tables, functions) if functions else self.table_reward

    def compile(self, rules: Sequence[Rule]) -> Tables:
        return compile_rules(rules, self.rules.labels, self.corpus.matcher)

    def reward_of(self, tables: Tables, functions: tuple[Python, ...] = ()) -> RuleReward:
        """The training reward, over tables that are compiled already."""
        if not functions:
            return self._blank.with_tables(tables)
        rules = replace(self.rules, rules=functions)
        return RuleReward(rules, self.corpus.tokens).with_tables(tables)

    def total(self, labels: Indices) -> Scores:
        return self.reward(self.corpus.examples, labels)

    def better(self, kept: Indices, rival: Indices) -> Indices:
        """For each example `kept`, unless `rival` scores higher."""
        return np.where((self.total(rival) > self.total(kept) + TIE)[:, None], rival, kept)

    def best(self, budget: int, start: Indices | None = None) -> Indices:
        """The best labellings found in about `budget` queries each. Ties go to `start`."""
        examples, polish = self.corpus.examples, budget // 4
        labels = search_alone(self.table_reward, examples, budget - polish)[0]
        if self.reward is not self.table_reward:
            polish = max(1, budget // _PYTHON_SLOWDOWN // 2)
            labels = self.better(labels, search_alone(self.reward, examples, polish)[0])
        bonus = None
        if start is not None:
            labels = self.better(start, labels)
            bonus = np.float32(TIE) * (start[:, :, None] == np.arange(self.reward.states))
        return Search(budget=polish)(self.reward, examples, labels, 0, bonus)[0]

    def completed(self, gold: Indices, guess: Indices) -> Indices:
        """`gold`, with the labels that suit it best in place of `UNSCORED`."""
        known = gold != UNSCORED
        labels = np.where(known, gold, guess)
        if len(partial := np.flatnonzero((~known & self.corpus.mask).any(1))):
            differs = labels[partial, :, None] != np.arange(len(self.rules.labels))
            bonus = np.float32(-1e9) * (differs & known[partial, :, None])
            labels[partial] = Search()(self.table_reward, partial, labels[partial], 0, bonus)[0]
        return labels

    def shares(self, labels: Indices, examples: Indices | None = None) -> Scores:
        """`[rules, rows]`: each rule's score. The rules' scores add up to the reward."""
        examples = self.corpus.examples if examples is None else examples
        scores = [self._alone(rule)(examples, labels) for rule in self.rules.rules]
        return np.reshape(scores, (len(scores), len(examples)))

    def _alone(self, rule: Rule) -> Reward:
        if isinstance(rule, Python):
            return self.reward_of(self.compile(()), (rule,))
        return Reward(self.compile([rule]), self.reward.lengths, self.reward.states)

    @cached_property
    def sites(self) -> dict[str, Indices]:
        """The tokens that each text rule speaks of, or the token beside each of its gaps."""
        matcher = self.corpus.matcher
        return {
            rule.name: matcher.touched(rule) if isinstance(rule, Match) else matcher.gaps(rule)
            for rule in self.rules.rules
            if isinstance(rule, Match | Split)
        }

    def tally(self, labels: Indices) -> tuple[Indices, Indices]:
        """`[rules, examples]` twice: the places where a rule applies, and where it is broken.

        A place is a token or a gap, or for a structural rule the whole text. A bonus counts as
        broken where it is not earned.
        """
        corpus, shares = self.corpus, self.shares(labels)
        present = np.zeros((len(labels), len(self.rules.labels)), np.bool_)
        present[corpus.owners, labels[corpus.mask]] = True
        applies, broken = np.zeros((2, *shares.shape), np.int64)
        for number, rule in enumerate(self.rules.rules):
            if rule.name in self.sites:
                owners = corpus.owners[self.sites[rule.name]]
                applies[number] = np.bincount(owners, minlength=len(labels))
                charged = np.rint(-shares[number] / rule.weight)
            else:
                applies[number], charged = self._concerns(rule, present), shares[number] != 0
            if is_breakable(rule):
                broken[number] = charged if rule.weight > 0 else applies[number] - charged
        return applies, broken

    def _concerns(self, rule: Rule, present: NDArray[np.bool_]) -> NDArray[np.bool_] | bool:
        def has(labels: Sequence[str]) -> NDArray[np.bool_]:
            return np.asarray(present[:, np.isin(self.rules.labels, labels)].any(1))

        match rule:
            case kinds.Edge() | kinds.Present() | Python():
                return True
            case kinds.Before():
                return has(rule.label) & has(rule.before)
        return has(getattr(rule, "label", None) or list(rule.named_labels()))

    def covered(self) -> NDArray[np.bool_]:
        """Whether a rule names a label for each token. One that matches every token says little."""
        covered = np.zeros(len(self.corpus.owners), np.bool_)
        for rule in self.rules.rules:
            if isinstance(rule, Match) and rule.label and rule.weight > 0:
                covered[self.sites[rule.name]] |= len(self.sites[rule.name]) < len(covered)
        return covered

    def pieces(self, example: int, labels: Indices) -> list[Piece]:
        """The segments of one example's row of labels."""
        tokens = self.corpus.tokens
        starts, ends = (
            edges[tokens.rows(example)].tolist() for edges in (tokens.starts, tokens.ends)
        )
        pieces, first = [], 0
        for label, run in groupby(labels[: len(starts)].tolist()):
            beyond = first + len(list(run))
            text = tokens.texts[example][starts[first] : ends[beyond - 1]]
            pieces.append(Piece(self.rules.labels[label], text))
            first = beyond
        return pieces


def is_breakable(rule: Rule) -> bool:
    """A price, a share of the corpus or a function's value can't be broken by a text."""
    if isinstance(rule, kinds.Count):
        return rule.max_labels != 0
    return not isinstance(rule, kinds.Segment | kinds.Price | kinds.Share | Python)
