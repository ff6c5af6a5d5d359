"""A rule file at work on some texts: its best labellings, and each rule's part in a score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from sgspen.errors import InputError
from sgspen.rules import kinds
from sgspen.rules.kinds import Match, Python, Rule, RuleSet
from sgspen.search.reward import TIE, RuleReward, Scores, without_python
from sgspen.search.searches import Search, search_alone
from sgspen.tasks import task_of
from sgspen.tasks.task import Piece
from sgspen.tokens.ragged import Flags, grid
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import Indices, tokenize

_PYTHON_SLOWDOWN = 20


class ScoredRules:
    """Labellings are `[examples, variables]` arrays of states, and padding is ignored.

    Args:
        earlier: The same texts under other rules. The regexes that it ran don't run again.
    """

    _blank: RuleReward

    def __init__(
        self, rules: RuleSet, texts: Sequence[str], earlier: "ScoredRules | None" = None
    ) -> None:
        self.rules, self.task = rules, task_of(rules)
        bare = replace(rules, rules=())
        if earlier and earlier._blank.rules == bare:
            self._blank = earlier._blank
        else:
            self._blank = task_of(bare).reward(tokenize(texts, rules.tokens))
        self.tokens, (limit, unit) = self._blank.tokens, self.task.size_limit
        for text, tokens, size in zip(
            texts, self.tokens.lengths, self.task.sizes(self.tokens), strict=True
        ):
            if not tokens or size > limit:
                found = f"{size:,} {unit}, over {limit:,}" if tokens else "0 tokens"
                raise InputError(f"{text[:60]!r} has {found}")
        self.table_reward = self._blank.under(without_python(rules).rules)
        self.has_python = self.table_reward.rules != rules
        self.reward = self._blank.under(rules.rules) if self.has_python else self.table_reward
        self.examples, self.offsets = np.arange(len(texts)), self.task.offsets(self.tokens)
        self.places, self.mask = grid(self.offsets, self.examples)

    def total(self, labels: Indices) -> Scores:
        return self.reward(self.examples, labels)

    def better(self, kept: Indices, rival: Indices) -> Indices:
        """For each example `kept`, unless `rival` scores higher."""
        return np.where((self.total(rival) > self.total(kept) + TIE)[:, None], rival, kept)

    def best(self, budget: int, start: Indices | None = None) -> Indices:
        """The best labellings found in about `budget` queries each. Ties go to `start`."""
        polish = budget // 4
        labels = search_alone(self.table_reward, self.examples, budget - polish)[0]
        if self.has_python:
            polish = max(1, budget // _PYTHON_SLOWDOWN // 2)
            labels = self.better(labels, search_alone(self.reward, self.examples, polish)[0])
        bonus = None
        if start is not None:
            labels = self.better(start, labels)
            bonus = np.float32(TIE) * (start[:, :, None] == np.arange(self.reward.states))
        return Search(budget=polish)(self.reward, self.examples, labels, 0, bonus)[0]

    def completed(self, gold: Indices, guess: Indices) -> Indices:
        """`gold`, with the labels that suit it best in place of `UNSCORED`."""
        known = gold != UNSCORED
        labels = np.where(known, gold, guess)
        if len(partial := np.flatnonzero((~known & self.mask).any(1))):
            differs = labels[partial, :, None] != np.arange(self.reward.states)
            bonus = np.float32(-1e9) * (differs & known[partial, :, None])
            labels[partial] = Search()(self.table_reward, partial, labels[partial], 0, bonus)[0]
        return labels

    def rule_scores(self, labels: Indices, examples: Indices | None = None) -> Scores:
        """`[rules, rows]`: each rule's score. The rules' scores add up to the reward."""
        examples = self.examples if examples is None else examples
        scores = [self._blank.under([rule])(examples, labels) for rule in self.rules.rules]
        return np.reshape(scores, (len(scores), len(examples)))

    @cached_property
    def sites(self) -> dict[str, Indices]:
        """The places that each rule with words or regexes picks out."""
        found = {rule.name: self.reward.sites(rule) for rule in self.rules.rules}
        return {name: places for name, places in found.items() if places is not None}

    def tally(self, labels: Indices) -> tuple[Indices, Indices]:
        """`[rules, examples]` twice: the places where a rule applies, and where it is broken.

        A place is a token or a gap, or else the whole text. A bonus counts as broken where it is
        not earned.
        """
        scores, present = self.rule_scores(labels), self.task.present(labels, self.mask)
        owners = self.reward.owners
        applies, broken = np.zeros((2, *scores.shape), np.int64)
        for number, rule in enumerate(self.rules.rules):
            if rule.name in self.sites:
                applies[number] = np.bincount(owners[self.sites[rule.name]], minlength=len(labels))
                charged = np.rint(-scores[number] / rule.weight)
            else:
                applies[number], charged = self._concerns(rule, present), scores[number] != 0
            if is_breakable(rule):
                charged = np.minimum(charged, applies[number])
                broken[number] = charged if rule.weight > 0 else applies[number] - charged
        return applies, broken

    def _concerns(self, rule: Rule, present: Flags) -> Flags | bool:
        def has(labels: Sequence[str]) -> Flags:
            return np.asarray(present[:, np.isin(self.rules.labels, labels)].any(1))

        match rule:
            case kinds.Edge() | kinds.Present() | kinds.Count() | Python():
                return True
            case kinds.Before():
                return has(rule.label) & has(rule.before)
        return has(getattr(rule, "label", None) or list(rule.named_labels()))

    def covered(self) -> Flags:
        """Whether a rule names a label for each place. One that matches them all says little."""
        covered = np.zeros(len(self.reward.owners), np.bool_)
        for rule in self.rules.rules:
            if isinstance(rule, Match) and rule.label and rule.weight > 0:
                covered[self.sites[rule.name]] |= len(self.sites[rule.name]) < len(covered)
        return covered

    def pieces(self, example: int, labels: Indices) -> list[Piece]:
        return self.task.pieces(self.tokens, example, labels)


def is_breakable(rule: Rule) -> bool:
    """A price, a share of the corpus or a function's value can't be broken by a text."""
    if isinstance(rule, kinds.Count):
        return rule.max_labels != 0
    return not isinstance(rule, kinds.Segment | kinds.Price | kinds.Share | Python)
