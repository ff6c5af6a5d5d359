"""What a network sees of a token: word, prefix, suffix, shape, word lists, and the space before."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sgspen.tokens.splitting import Tokens, fold
from sgspen.tokens.word_cache import WordCache

WORD, PREFIX, SUFFIX, SHAPE, LISTS, SPACE = range(6)
"""The columns of a feature array. A column's number is also its id for an unknown value."""
_RESERVED = SPACE + 2  # the space column takes two ids
_INITIALS = "wpshl"  # a feature's name is its column's initial and its value
_SHORT_WORD = 40
MAX_FEATURES = 50_000
"""Each training step updates every embedding, so their number must not grow with the pool."""
_LONG_RUN = re.compile(r"(?<=xx)x+|(?<=XXXX)X+|(?<=99999)9+|(?<=oo)o+")


def _character_class(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x" if character.islower() else "o"
    return "9" if character.isdigit() else character


_ASCII_CLASSES = "".join(map(_character_class, map(chr, range(128)))).encode().ljust(256)


def shape(word: str) -> str:
    """`McCallum` is `XxXxx` and `1994a` is `9999x`."""
    if word.isascii() and len(word) <= _SHORT_WORD:
        return _ascii_shape(word.encode().translate(_ASCII_CLASSES))
    return _LONG_RUN.sub("", "".join(map(_character_class, word)))


@lru_cache(maxsize=4096)
def _ascii_shape(classes: bytes) -> str:
    return _LONG_RUN.sub("", classes.decode())


def _cores(words: Iterable[str]) -> list[str]:
    """Where tokens keep their punctuation, `St.,` is the word `st`; its shape has the rest."""
    return [(word.strip(string.punctuation) or word).lower() for word in words]


def _feature_values(words: Iterable[str], listed: Mapping[str, str]) -> list[Iterable[str]]:
    """For each column before `SPACE`, each word's value."""
    words = list(map(fold, words))
    cores = _cores(words)
    prefixes, suffixes = [core[:3] for core in cores], [core[-3:] for core in cores]
    return [cores, prefixes, suffixes, map(shape, words), map(listed.get, cores, repeat(""))]


def _memberships(word_lists: Iterable[Sequence[str]]) -> dict[str, str]:
    """For each listed word, a name for the lists that hold it, alone or in a phrase."""
    holders: dict[str, set[str]] = {}
    for number, entries in enumerate(word_lists):
        for words in (fold(entry).split() for entry in entries):
            for core in _cores(words):
                holders.setdefault(core, set()).add(f"{number}{'+' * (len(words) > 1)}")
    return {word: " ".join(sorted(lists)) for word, lists in holders.items()}


class Vocabulary:
    """Numbers the features that a network has embeddings for.

    Args:
        listed: Which of the rules' word lists hold a word. Through it, what is learnt of some of
            a list's words carries over to those that the training text lacks.
    """

    def __init__(self, names: Sequence[str], listed: Mapping[str, str]) -> None:
        self.names, self.listed = list(names), dict(listed)
        self._ids: dict[str, dict[str, int]] = {initial: {} for initial in _INITIALS}
        for number, name in enumerate(self.names, _RESERVED):
            self._ids[name[0]][name[1:]] = number
        self._cache = WordCache(SPACE + 1)

    @classmethod
    def build(
        cls, words: Iterable[str], word_lists: Iterable[Sequence[str]] = (), min_count: int = 2
    ) -> "Vocabulary":
        listed, seen, counts = _memberships(word_lists), Counter(words), Counter[str]()
        for initial, values in zip(_INITIALS, _feature_values(seen, listed), strict=True):
            for value, times in zip(values, seen.values(), strict=True):
                counts[initial + value] += times
        commonest = counts.most_common(MAX_FEATURES)
        return cls(sorted(name for name, times in commonest if times >= min_count), listed)

    def __len__(self) -> int:
        return len(self.names) + _RESERVED

    def to_dict(self) -> dict[str, Any]:
        """The constructor's arguments."""
        return {"names": self.names, "listed": self.listed}

    def encode(self, tokens: Tokens) -> NDArray[np.int32]:
        """Feature ids as `[tokens, columns]`."""
        features = self._cache.rows(tokens, self._of_words)
        features[:, SPACE] += tokens.spaced
        return features

    def _of_words(self, words: list[str]) -> NDArray[np.int32]:
        rows = np.full((len(words), SPACE + 1), SPACE, np.int32)
        for column, values in enumerate(_feature_values(words, self.listed)):
            ids = map(self._ids[_INITIALS[column]].get, values, repeat(column))
            rows[:, column] = np.fromiter(ids, np.int32, len(words))
        return rows
