"""Finds the texts on which each keyword rule fires."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sgspen.rules.kinds import Keywords, RuleSet
from sgspen.rules.matching import Matcher
from sgspen.tokens.splitting import DEFAULT_PATTERN, Tokens, fold

Flags = NDArray[np.bool_]
_WHOLE_WORDS = (DEFAULT_PATTERN, r"\w+")
_PARTS = range(3)  # a rule's columns: its own words, `along_with` and `unless`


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
        for number, rule in enumerate(rules):
            for part, words in zip(_PARTS, (rule.words, rule.along_with, rule.unless), strict=True):
                column, others = len(_PARTS) * number + part, []
                for word in words:
                    if pattern in _WHOLE_WORDS and word.isalnum() and word == fold(word).lower():
                        self._columns.setdefault(word, []).append(column)
                    else:
                        others.append(word)
                if (match := rule.match if part == 0 else None) or others:
                    self._searched[column] = replace(rule, match=match, words=others)

    def fires(self, tokens: Tokens, bags: Sequence[set[str]]) -> Flags:
        """`[texts, rules]`. `bags` is `word_sets(tokens)`."""
        found, listed = (
            np.zeros((len(bags), len(_PARTS) * len(self.rules)), np.bool_),
            self._columns,
        )
        hits = [(i, c) for i, bag in enumerate(bags) for w in bag if w in listed for c in listed[w]]
        found[*np.array(hits, np.int64).reshape(-1, 2).T] = True
        if self._searched:
            matcher = Matcher(tokens)
            for column, rule in self._searched.items():
                found[:, column] |= np.diff(matcher.touched(rule).searchsorted(tokens.offsets)) > 0
        trigger, company, veto = (found[:, part :: len(_PARTS)] for part in _PARTS)
        return trigger & (company | self._alone) & ~veto


def firing(rules: RuleSet, tokens: Tokens) -> dict[str, Flags]:
    """For each keyword rule, by name, whether it fires on each text."""
    keywords = [rule for rule in rules.rules if isinstance(rule, Keywords)]
    fires = KeywordIndex(keywords, rules.tokens).fires(tokens, word_sets(tokens))
    return {rule.name: column for rule, column in zip(keywords, fires.T, strict=True)}
