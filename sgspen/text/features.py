"""What a network sees of a token: word, prefix, suffix, shape and the space before it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from sgspen.text.tokens import Tokens, fold

WORD, PREFIX, SUFFIX, SHAPE, SPACE = range(5)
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


def feature_names(word: str) -> tuple[str, str, str, str]:
    word = fold(word)
    lower = word.lower()
    return f"w{lower}", f"p{lower[:3]}", f"s{lower[-3:]}", f"h{shape(word)}"


class Vocabulary:
    """Numbers the features that a network has embeddings for."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self._ids = {name: i for i, name in enumerate(self.names, _RESERVED)}
        self._cache = _PackedFeatures(self._ids)

    @classmethod
    def build(cls, words: Iterable[str], min_count: int = 2) -> "Vocabulary":
        counts: Counter[str] = Counter()
        for word, count in Counter(words).items():
            for name in feature_names(word):
                counts[name] += count
        return cls(sorted(name for name, count in counts.items() if count >= min_count))

    def __len__(self) -> int:
        return len(self.names) + _RESERVED

    def encode(self, tokens: Tokens) -> NDArray[np.int32]:
        """Feature ids as `[tokens, 5]`."""
        if len(self._cache) > _CACHED_WORDS:
            self._cache.clear()
        packed = bytearray().join(map(self._cache.__getitem__, tokens.words))
        features = np.frombuffer(packed, np.int32).reshape(-1, SPACE + 1)
        features[:, SPACE] += tokens.spaced
        return features


class _PackedFeatures(dict[str, bytes]):
    """A word's row as bytes, so that a whole batch is looked up and joined without Python."""

    def __init__(self, ids: dict[str, int]) -> None:
        self.ids = ids

    def __missing__(self, word: str) -> bytes:
        row = [self.ids.get(name, column) for column, name in enumerate(feature_names(word))]
        packed = self[word] = np.array([*row, SPACE], np.int32).tobytes()
        return packed
