"""Finds the texts on which each keyword rule fires."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sgspen.rules.kinds import Keywords, Pattern, RuleSet
from sgspen.rules.matching import Matcher
from sgspen.tokens.ragged import Flags
from sgspen.tokens.splitting import DEFAULT_PATTERN, Tokens, fold

_WHOLE_WORDS = (DEFAULT_PATTERN, r"\w+")
_PARTS = 3  # a rule's columns: its own words, `along_with` and `unless`


def word_sets(tokens: Tokens) -> list[set[str]]:
    """Each text's tokens, folded and in lower case."""
    plain = {word: fold(word).lower() for word in set(tokens.words)}
    words = list(map(plain.__getitem__, tokens.words))
    return [set(words[start:end]) for start, end in pairwise(tokens.offsets.tolist())]


class KeywordIndex:
    """Plain words are looked up, so that they take no longer for many rules than for one. Phrases,
    words with a capital and regexes are searched for.

    Args:
        pattern: The regex for a token.
    """

    def __init__(self, rules: Sequence[Keywords], pattern: str) -> None:
        self.rules = rules
        self._alone = np.array([not rule.along_with for rule in rules], np.bool_)
        self._columns: dict[str, list[int]] = {}
        self._searched: dict[int, Keywords] = {}
        self._tokens_are_words = pattern in _WHOLE_WORDS
        for number, rule in enumerate(rules):
            column = _PARTS * number
            self._add(column, rule, rule.words, rule.match)
            self._add(column + 1, rule, rule.along_with)
            self._add(column + 2, rule, rule.unless)

    def _add(
        self, column: int, rule: Keywords, words: list[str], match: Pattern | None = None
    ) -> None:
        searched = []
        for word in words:
            if self._tokens_are_words and word.isalnum() and word == fold(word).lower():
                self._columns.setdefault(word, []).append(column)
            else:
                searched.append(word)
        if match or searched:
            self._searched[column] = replace(rule, match=match, words=searched)

    def fires(self, tokens: Tokens, bags: Sequence[set[str]]) -> Flags:
        """`[texts, rules]`. `bags` is `word_sets(tokens)`."""
        found = np.zeros((len(bags), _PARTS * len(self.rules)), np.bool_)
        hits = [
            (text, column)
            for text, bag in enumerate(bags)
            for word in self._columns.keys() & bag
            for column in self._columns[word]
        ]
        texts, columns = np.array(hits, np.int64).reshape(-1, 2).T
        found[texts, columns] = True
        if self._searched:
            matcher = Matcher(tokens)
            for column, rule in self._searched.items():
                found[:, column] |= np.diff(matcher.touched(rule).searchsorted(tokens.offsets)) > 0
        trigger, company, veto = (found[:, part::_PARTS] for part in range(_PARTS))
        return trigger & (company | self._alone) & ~veto


def firing(rules: RuleSet, tokens: Tokens) -> dict[str, Flags]:
    """For each keyword rule, by name, whether it fires on each text."""
    keywords = [rule for rule in rules.rules if isinstance(rule, Keywords)]
    fires = KeywordIndex(keywords, rules.tokens).fires(tokens, word_sets(tokens))
    return {rule.name: column for rule, column in zip(keywords, fires.T, strict=True)}
