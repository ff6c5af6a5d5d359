"""What a network sees of a token: word, prefix, suffix, shape, word lists, and the space before."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sgspen.tokens.splitting import Tokens, fold, join

WORD, PREFIX, SUFFIX, SHAPE, LISTS, SPACE = range(6)
"""The columns of a feature array. A column's number is also its id for an unknown value."""
_RESERVED = SPACE + 2  # the space column takes two ids
_INITIALS = "wpshl"  # a feature's name is its column's initial and its value
_SHORT_WORD = 40
_WORDS_KEPT = 20_000
MAX_FEATURES = 50_000
"""Each training step updates every embedding, so their number must not grow with the pool."""
_LONG_RUN = re.compile(r"(?<=xx)x+|(?<=XXXX)X+|(?<=99999)9+|(?<=oo)o+")


def _character_class(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x" if character.islower() else "o"
    return "9" if character.isdigit() else character


_ASCII = [chr(code) for code in range(128)]
_ASCII_CLASSES = "".join(map(_character_class, _ASCII)).encode().ljust(256)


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
        self._recent: dict[str, tuple[int, ...]] = {}
        self._tables = *self._hashed(), np.array(self._of_words(_ASCII), np.int32)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy makes its own table: joblib, for one, would hand it over read-only."""
        return Vocabulary, (self.names, self.listed)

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
        from sgspen.tokens import kernels

        features = np.empty((len(tokens.starts), SPACE + 1), np.int32)
        others = np.empty(len(features), np.int64)
        text = (*tokens.joined[1:], tokens.starts, tokens.ends, tokens.spaced, tokens.offsets)
        count = kernels.describe(*text, _alphabet(), *self._tables, features, others)
        if count:
            features[others[:count], :SPACE] = self._of_words(tokens.words_at(others[:count]))
        return features

    def _of_words(self, words: list[str]) -> list[tuple[int, ...]]:
        """For words beyond ASCII, which need Python's knowledge of Unicode."""
        if len(self._recent) > _WORDS_KEPT:
            self._recent = {}  # another thread may still be reading the old one
        recent = self._recent
        if new := list(set(words).difference(recent)):
            columns = [
                map(self._ids[_INITIALS[column]].get, values, repeat(column))
                for column, values in enumerate(_feature_values(new, self.listed))
            ]
            recent.update(zip(new, list(zip(*columns, strict=True)), strict=True))
        return [recent[word] for word in words]

    def _hashed(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The ids as the kernel looks them up, and each column's id for what it doesn't find."""
        from sgspen.tokens import kernels

        of_lists = self._ids[_INITIALS[LISTS]]
        columns = [self._ids[initial] for initial in _INITIALS[:LISTS]]
        columns.append({word: of_lists.get(lists, LISTS) for word, lists in self.listed.items()})
        table = np.zeros(2 ** (2 * sum(map(len, columns))).bit_length(), np.int64)
        for column, ids in enumerate(columns):
            _, codes, origins = join(list(ids))
            kernels.fill_table(table, codes, origins, column, np.fromiter(ids.values(), np.int64))
        return table, np.array([WORD, PREFIX, SUFFIX, SHAPE, of_lists.get("", LISTS)])


@cache
def _alphabet() -> Any:
    from sgspen.tokens.kernels import Alphabet

    long = 9
    runs = np.array([len(shape(long * character)) for character in _ASCII])
    return Alphabet(
        lower=np.array([ord(character.lower()) for character in _ASCII]),
        is_trimmed=np.array([character in string.punctuation for character in _ASCII]),
        shape=np.array([ord(shape(character)) for character in _ASCII]),
        longest_run=np.where(runs < long, runs, np.iinfo(np.int64).max),
    )
