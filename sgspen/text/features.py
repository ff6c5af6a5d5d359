"""What a network sees of a token: word, prefix, suffix, shape, word lists, and the space before."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sgspen.text.tokens import Tokens, fold

WORD, PREFIX, SUFFIX, SHAPE, LISTS, SPACE = range(6)
"""The columns of a feature array. A column's number is also its id for an unknown value."""
_RESERVED = SPACE + 2  # the space column takes two ids
_CACHED_WORDS = 200_000
_LONG_RUN = re.compile(r"(?<=xx)x+|(?<=XXXX)X+|(?<=99999)9+|(?<=oo)o+")


def _character_class(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x" if character.islower() else "o"
    return "9" if character.isdigit() else character


def shape(word: str) -> str:
    """`McCallum` is `XxXxx` and `1994a` is `9999x`."""
    return _LONG_RUN.sub("", "".join(map(_character_class, word)))


def _core(word: str) -> str:
    """Where tokens keep their punctuation, `St.,` is the word `st`; its shape has the rest."""
    return (word.strip(string.punctuation) or word).lower()


def _feature_names(word: str, listed: Mapping[str, str]) -> tuple[str, ...]:
    word = fold(word)
    core = _core(word)
    return (
        f"w{core}",
        f"p{core[:3]}",
        f"s{core[-3:]}",
        f"h{shape(word)}",
        f"l{listed.get(core, '')}",
    )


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
        ids = {name: i for i, name in enumerate(self.names, _RESERVED)}
        self._cache = _PackedFeatures(ids, self.listed)

    @classmethod
    def build(
        cls, words: Iterable[str], word_lists: Iterable[Sequence[str]] = (), min_count: int = 2
    ) -> "Vocabulary":
        listed, counts = _memberships(word_lists), Counter[str]()
        for word, count in Counter(words).items():
            for name in _feature_names(word, listed):
                counts[name] += count
        return cls(sorted(name for name, count in counts.items() if count >= min_count), listed)

    def __len__(self) -> int:
        return len(self.names) + _RESERVED

    def to_dict(self) -> dict[str, Any]:
        """The constructor's arguments."""
        return {"names": self.names, "listed": self.listed}

    def encode(self, tokens: Tokens) -> NDArray[np.int32]:
        """Feature ids as `[tokens, columns]`."""
        if len(self._cache) > _CACHED_WORDS:
            self._cache.clear()
        packed = bytearray().join(map(self._cache.__getitem__, tokens.words))
        features = np.frombuffer(packed, np.int32).reshape(-1, SPACE + 1)
        features[:, SPACE] += tokens.spaced
        return features


class _PackedFeatures(dict[str, bytes]):
    """A word's row as bytes, so that a whole batch is looked up and joined without Python."""

    def __init__(self, ids: dict[str, int], listed: dict[str, str]) -> None:
        self.ids, self.listed = ids, listed

    def __missing__(self, word: str) -> bytes:
        names = _feature_names(word, self.listed)
        row = [self.ids.get(name, column) for column, name in enumerate(names)]
        packed = self[word] = np.array([*row, SPACE], np.int32).tobytes()
        return packed
