"""What a network sees of a token: word, prefix, suffix, shape, word lists, and the space before."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sgspen.text.tokens import Tokens, fold
from sgspen.text.word_cache import WordCache

WORD, PREFIX, SUFFIX, SHAPE, LISTS, SPACE = range(6)
"""The columns of a feature array. A column's number is also its id for an unknown value."""
_RESERVED = SPACE + 2  # the space column takes two ids
_SHORT_WORD = 40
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


def _core(word: str) -> str:
    """Where tokens keep their punctuation, `St.,` is the word `st`; its shape has the rest."""
    return (word.strip(string.punctuation) or word).lower()


def _feature_names(words: Iterable[str], listed: Mapping[str, str]) -> list[list[str]]:
    """For each column before `SPACE`, a name for each word."""
    words = list(map(fold, words))
    cores = list(map(_core, words))
    return [
        ["w" + core for core in cores],
        ["p" + core[:3] for core in cores],
        ["s" + core[-3:] for core in cores],
        ["h" + name for name in map(shape, words)],
        ["l" + lists for lists in map(listed.get, cores, repeat(""))],
    ]


def _memberships(word_lists: Iterable[Sequence[str]]) -> dict[str, str]:
    """For each listed word, a name for the lists that hold it, alone or in a phrase."""
    holders: dict[str, set[str]] = {}
    for number, entries in enumerate(word_lists):
        for words in (fold(entry).split() for entry in entries):
            for word in words:
                holders.setdefault(_core(word), set()).add(f"{number}{'+' * (len(words) > 1)}")
    return {word: " ".join(sorted(lists)) for word, lists in holders.items()}


class Vocabulary:
    """Numbers the features that a network has embeddings for.

    Args:
        listed: Which of the rules' word lists hold a word. Through it, what is learnt of some of
            a list's words carries over to those that the training text lacks.
    """

    def __init__(self, names: Sequence[str], listed: Mapping[str, str]) -> None:
        self.names, self.listed = list(names), dict(listed)
        self._ids = dict(zip(self.names, count(_RESERVED)))
        self._cache = WordCache(SPACE + 1)

    @classmethod
    def build(
        cls, words: Iterable[str], word_lists: Iterable[Sequence[str]] = (), min_count: int = 2
    ) -> "Vocabulary":
        listed, seen, counts = _memberships(word_lists), Counter(words), Counter[str]()
        for names in _feature_names(seen, listed):
            for name, times in zip(names, seen.values(), strict=True):
                counts[name] += times
        return cls(sorted(name for name, times in counts.items() if times >= min_count), listed)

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
        for column, names in enumerate(_feature_names(words, self.listed)):
            rows[:, column] = np.fromiter(map(self._ids.get, names, repeat(column)), np.int32)
        return rows
