"""Finds the tokens, and the gaps between them, that a rule speaks of."""

import numpy as np
import regex

from sgspen.rules.kinds import Match, Rule, Split
from sgspen.rules.patterns import fold_pattern, words_pattern
from sgspen.text.tokens import Indices, Tokens

REGEX_SECONDS = 2.0
"""How long one regex may take on one text."""


class Matcher:
    """Runs rules' patterns over a corpus. Results are flat token positions, each given once."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens.folded()
        # Texts are laid end to end, a character apart, so that one search places every match.
        sizes = np.array([len(text) + 1 for text in self.tokens.texts], np.int64)
        self.origins = np.cumsum(sizes) - sizes
        self.starts = self.tokens.starts + np.repeat(self.origins, tokens.lengths)
        self.ends = self.tokens.ends + np.repeat(self.origins, tokens.lengths)

    def touched(self, rule: Match) -> Indices:
        """The tokens that a match overlaps."""
        patterns = [rule.match, words_pattern(rule.words) if rule.words else None]
        _, left, right = np.hstack([self._find(rule, p) for p in patterns if p])
        first, beyond = self._token_range(left[left < right], right[left < right])
        return self._covered(first, beyond)

    def gaps(self, rule: Split) -> Indices:
        """The token after each gap; with `out_of`, the token before it."""
        if rule.split_inside:
            first, beyond = self._token_range(*self._find(rule, rule.split_inside)[1:])
            return self._covered(first + 1, beyond) - bool(rule.out_of)
        if rule.split_after:
            ahead = f"(?= ?(?:{rule.split_before}))" if rule.split_before else ""
            examples, _, places = self._find(rule, f"(?:{rule.split_after}){ahead}")
        else:
            examples, places, _ = self._find(rule, f"(?=(?:{rule.split_before}))")
        before, after = self._token_range(places, places)
        usable = before == after  # not inside a token
        if not rule.into:
            usable &= after > self.tokens.offsets[examples]
        if not rule.out_of:
            usable &= after < self.tokens.offsets[examples + 1]
        return np.unique(after[usable]) - bool(rule.out_of)

    def _token_range(self, left: Indices, right: Indices) -> tuple[Indices, Indices]:
        return np.searchsorted(self.ends, left, "right"), np.searchsorted(self.starts, right)

    def _covered(self, first: Indices, beyond: Indices) -> Indices:
        counts = np.maximum(beyond - first, 0)
        shifts = np.repeat(first - (np.cumsum(counts) - counts), counts)
        return np.unique(shifts + np.arange(counts.sum()))

    def _find(self, rule: Rule, pattern: str) -> Indices:
        """Rows of example, start and end, a column a match."""
        finditer = regex.compile(fold_pattern(pattern)).finditer
        found: list[int] = []
        for example, text in enumerate(self.tokens.texts):
            try:
                for match in finditer(text, concurrent=False, timeout=REGEX_SECONDS):
                    found.append(example)
                    found += match.span()
            except (TimeoutError, MemoryError):
                raise rule.error(
                    f"its regex was stopped after {REGEX_SECONDS:g} s of backtracking on "
                    f"{text[:60]!r}; avoid nested repeats such as (a|aa)+"
                ) from None
        table = np.array(found, np.int64).reshape(-1, 3).T
        table[1:] += self.origins[table[0]]
        return table
