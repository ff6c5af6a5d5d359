"""A rule file at work on some texts: its best labellings, and each rule's part in a score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from sgspen.errors import InputError
from sgspen.rules import kinds
from sgspen.rules.kinds import Match, Python, Rule, RuleSet
from sgspen.search.kernels import SHARED_SEED
from sgspen.search.reward import FAINT, TIE, RuleReward, Scores, no_bonus
from sgspen.search.searches import Search, search_alone
from sgspen.tasks import task_of
from sgspen.tasks.task import Piece
from sgspen.tokens.ragged import Flags, grid
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import Indices, tokenize

_PYTHON_SLOWDOWN = 20
_FORBIDDEN = 1e9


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
        self.table_reward = self._blank.under(rules.without(Python).rules)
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
        blank = np.zeros(self.mask.shape, np.int64)
        labels = Search(budget=budget, temperature=1.0)(
            self.table_reward, self.examples, blank, SHARED_SEED
        )[0]
        if self.has_python:
            queries = max(1, budget // _PYTHON_SLOWDOWN // 2)
            labels = self.better(labels, search_alone(self.reward, self.examples, queries)[0])
            labels = Search(budget=queries)(self.reward, self.examples, labels, SHARED_SEED)[0]
        if start is None:
            return labels
        bonus = no_bonus(start, self.reward.states)
        np.put_along_axis(bonus, start[..., None], TIE, -1)
        keeping = Search(budget=budget // 4)
        return keeping(self.table_reward, self.examples, self.better(start, labels), 0, bonus)[0]

    def completed(self, gold: Indices, guess: Indices) -> Indices:
        """`gold`, with the labels that suit it best in place of `UNSCORED`."""
        known = gold != UNSCORED
        labels = np.where(known, gold, guess)
        if len(partial := np.flatnonzero((~known & self.mask).any(1))):
            bonus = no_bonus(labels[partial], self.reward.states)
            differs = labels[partial, :, None] != np.arange(self.reward.states)
            bonus[..., :-1] = -_FORBIDDEN * (differs & known[partial, :, None])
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
            case kinds.Edge() | kinds.Present() | kinds.Count() | kinds.Guesses() | Python():
                return True
            case kinds.Before():
                return has(rule.label) & has(rule.before)
        return has(getattr(rule, "label", None) or list(rule.named_labels()))

    def covered(self) -> Flags:
        """Whether a rule names a label for each place. A default, which is faint or matches
        every place, doesn't count."""
        covered = np.zeros(len(self.reward.owners), np.bool_)
        for rule in self.rules.rules:
            if isinstance(rule, Match) and rule.label and rule.weight >= FAINT:
                covered[self.sites[rule.name]] |= len(self.sites[rule.name]) < len(covered)
        return covered

    def pieces(self, example: int, labels: Indices) -> list[Piece]:
        return self.task.pieces(self.reward, example, labels)


def is_breakable(rule: Rule) -> bool:
    """A price, a share of the corpus or a function's value can't be broken by a text."""
    if isinstance(rule, kinds.Count):
        return rule.max_labels != 0
    if isinstance(rule, kinds.Split):
        return not rule.between
    return not isinstance(
        rule, kinds.Segment | kinds.Price | kinds.Share | kinds.TokenShare | kinds.Guesses | Python
    )
