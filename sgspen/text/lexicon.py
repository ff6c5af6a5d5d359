"""What a network sees of a whole text: its set of words, and the word lists that they are in."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np

from sgspen.text.tokens import Indices, Tokens, fold, tokenize

MAX_DOCUMENT_CHARACTERS = 1_000_000


def _words(tokens: Tokens) -> Iterator[list[str]]:
    plain = {word: fold(word).lower() for word in set(tokens.words)}
    words = list(map(plain.__getitem__, tokens.words))
    return (words[start:end] for start, end in pairwise(tokens.offsets.tolist()))


class Lexicon:
    """Numbers words from 1, and then the word lists. 0 is for padding.

    Args:
        listed: The lists that hold a word or phrase. Through them, what is learnt of some of a
            list's entries carries over to those that the training text lacks.
    """

    def __init__(self, names: Sequence[str], listed: Mapping[str, Sequence[int]]) -> None:
        self.names, self.listed = list(names), dict(listed)
        self._size = 2 + len(names) + max(chain(*listed.values()), default=-1)
        self._ids = {name: [number] for number, name in enumerate(names, 1)}
        self._phrases: dict[str, list[str]] = {}
        for entry, lists in listed.items():
            self._ids.setdefault(entry, []).extend(1 + len(names) + number for number in lists)
            if " " in entry:
                self._phrases.setdefault(entry.partition(" ")[0], []).append(entry)

    @classmethod
    def build(
        cls, texts: Sequence[str], pattern: str, word_lists: Iterable[Sequence[str]], min_count: int
    ) -> "Lexicon":
        """Keep the words that at least `min_count` texts have."""
        counts = Counter(chain.from_iterable(map(set, _words(tokenize(texts, pattern)))))
        listed: dict[str, list[int]] = {}
        distinct = dict.fromkeys(frozenset(entries) for entries in word_lists)
        for number, entries in enumerate(distinct):
            for entry in sorted(set(map(" ".join, _words(tokenize(list(entries), pattern))))):
                listed.setdefault(entry, []).append(number)
        return cls(sorted(word for word, count in counts.items() if count >= min_count), listed)

    def __len__(self) -> int:
        return self._size

    def to_dict(self) -> dict[str, Any]:
        """The constructor's arguments."""
        return {"names": self.names, "listed": self.listed}

    def encode(self, tokens: Tokens) -> list[Indices]:
        """Each text's feature ids, in order."""
        return [np.array(sorted(self._bag(words)), np.int64) for words in _words(tokens)]

    def _bag(self, words: list[str]) -> set[int]:
        known = self._ids.keys() & words
        if openers := self._phrases.keys() & words:
            line = f" {' '.join(words)} "
            known.update(p for word in openers for p in self._phrases[word] if f" {p} " in line)
        return set(chain.from_iterable(map(self._ids.__getitem__, known)))


def padded(bags: Sequence[Indices]) -> Indices:
    """`[texts, the most words]`, filled up with 0."""
    sizes = np.array(list(map(len, bags)))
    grid = np.zeros((len(bags), sizes.max()), np.int64)
    grid[np.arange(grid.shape[1]) < sizes[:, None]] = np.concatenate(bags)
    return grid
