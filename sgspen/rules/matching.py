"""Finds the tokens, and the gaps between them, that a rule speaks of."""

import time
from array import array
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
import regex

from sgspen.rules.kinds import Match, Rule, Split
from sgspen.rules.patterns import compiled, fault
from sgspen.rules.word_lists import LONG_LIST, Phrases, with_lists_narrowed
from sgspen.tokens.ragged import ranges
from sgspen.tokens.splitting import REGEX_SECONDS, Indices, Tokens

_SECONDS_A_CHARACTER = 2e-4  # hundreds of times what a sound regex needs
_MATCHES_KEPT = 100_000  # of one pattern, for when a rule is edited; more would hold much memory


class Backtracking(Exception):
    """A regex took too long. The message goes after a name for the regex."""

    def __init__(self, text: str) -> None:
        super().__init__(
            f"was stopped after {REGEX_SECONDS:g} s of backtracking on {text[:60]!r}; "
            "avoid nested repeats such as (a|aa)+"
        )


def timed_matches(pattern: "regex.Pattern[str]", texts: Sequence[str]) -> Indices:
    """A row of example, start and end for each match. Stops a regex that is slow on one text or
    on many."""
    finditer, span = pattern.finditer, regex.Match.span
    spans, totals = array("q"), [0]  # there can be millions, so no Python runs for each
    deadline = time.thread_time() + REGEX_SECONDS
    for example, text in enumerate(texts):
        try:
            if found := list(map(span, finditer(text, concurrent=False, timeout=REGEX_SECONDS))):
                spans.extend(chain.from_iterable(found))
        except (TimeoutError, MemoryError):
            raise Backtracking(text) from None
        totals.append(len(spans))
        deadline += _SECONDS_A_CHARACTER * len(text)
        if example % 8 == 7 and time.thread_time() > deadline:  # the clock costs a system call
            raise Backtracking(text)
    if not spans:
        return np.zeros((0, 3), np.int64)
    examples = np.repeat(np.arange(len(texts)), np.diff(totals) // 2)
    return np.column_stack([examples, np.asarray(spans).reshape(-1, 2)])


class Matcher:
    """Runs rules' patterns over a corpus. Results are flat token positions, each given once."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens.folded()
        # Texts are laid end to end, a character apart, so that one search places every match.
        self.origins = self.tokens.joined.origins
        self.starts, self.ends = self.tokens.in_joined
        self._found: dict[str, Indices] = {}

    def touched(self, rule: Match) -> Indices:
        """The tokens that a match or a listed word overlaps."""
        spans = []
        if rule.match:
            spans.append(self._find(rule, rule.match)[1:])
        if rule.words:
            spans.append(rule.word_list.spans(self._phrases))
        left, right = np.hstack(spans)
        if not len(left):  # as for most rules on one short text
            return left
        not_empty = left < right
        return self._covered(*self._token_range(left[not_empty], right[not_empty]))

    def gaps(self, rule: Split) -> Indices:
        """The token after each gap; with `out_of`, the token before it."""
        if rule.split_inside:
            first, beyond = self._token_range(*self._find(rule, rule.split_inside)[1:])
            after = self._covered(first + 1, beyond)
        else:
            after = self._tokens_after_splits(rule)
        return after - 1 if rule.out_of else after

    def _tokens_after_splits(self, rule: Split) -> Indices:
        if rule.split_after and rule.split_before:
            both = f"(?:{rule.split_after})(?= ?(?:{rule.split_before}))"
            examples, _, places = self._find(rule, both)
        elif rule.split_after:
            examples, _, places = self._find(rule, rule.split_after)
        else:
            examples, places, _ = self._find(rule, f"(?=(?:{rule.split_before}))")
        before, after = self._token_range(places, places)
        usable = before == after  # not inside a token
        if not rule.into:
            usable &= after > self.tokens.offsets[examples]
        if not rule.out_of:
            usable &= after < self.tokens.offsets[examples + 1]
        return self._distinct(after[usable])

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self.tokens)

    def _token_range(self, left: Indices, right: Indices) -> tuple[Indices, Indices]:
        return np.searchsorted(self.ends, left, "right"), np.searchsorted(self.starts, right)

    def _covered(self, first: Indices, beyond: Indices) -> Indices:
        return self._distinct(ranges(first, np.maximum(beyond - first, 0)))

    def _distinct(self, positions: Indices) -> Indices:
        """As `np.unique`, without its hashing and sorting."""
        seen = np.zeros(len(self.starts) + 1, np.bool_)
        seen[positions] = True
        return np.flatnonzero(seen)

    def _find(self, rule: Rule, pattern: str) -> Indices:
        """Rows of example, start and end, a column a match."""
        if pattern not in self._found:
            runnable = pattern
            if LONG_LIST.search(pattern):
                runnable = with_lists_narrowed(pattern, self._phrases)
            try:
                table = timed_matches(compiled(runnable), self.tokens.texts).T
            except Backtracking as error:
                raise rule.error(f"its regex {error}") from None
            except regex.error as error:  # valid alone, but not beside the rule's other regex
                raise rule.error(f"not a valid regex: {fault(error)}") from None
            table[1:] += self.origins[table[0]]
            if table.shape[1] > _MATCHES_KEPT:
                return table
            self._found[pattern] = table
        return self._found[pattern]
