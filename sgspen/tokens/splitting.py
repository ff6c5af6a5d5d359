"""Tokens with offsets, held flat so that a batch of any size is a few arrays."""

import sys
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from sgspen.errors import InputError
from sgspen.tokens.ragged import Indices, grid

DEFAULT_PATTERN = r"\w+|[^\w\s]"
REGEX_SECONDS = 2.0
"""How long one regex may take on one text."""
MAX_TOKENS = 2000
"""The longest input that is tagged or trained on."""

LOOKALIKES = {
    **dict.fromkeys("‘’‚‛′", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("‐‑‒–—―−\xad", "-"),
}
_PLAIN = str.maketrans(LOOKALIKES)
_SPACES = regex.compile(r"\s+")
_CLASSES = np.zeros(sys.maxunicode + 1, np.uint8)
"""What the default pattern makes of each code point, filled in as they are met."""


def fold(text: str) -> str:
    """One spelling for ligatures, composed and decomposed accents, quotes and dashes."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)


class Joined(NamedTuple):
    """Many texts as one, with a space on both sides of each."""

    text: str
    codes: NDArray[np.uint32]
    origins: Indices
    """Where each text starts, and where another would."""


def join(texts: Sequence[str]) -> Joined:
    text = " ".join(["", *texts, ""])
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    origins = accumulate([len(text) + 1 for text in texts], initial=1)
    return Joined(text, codes, np.fromiter(origins, np.int64, len(texts) + 1))


@dataclass(frozen=True)
class Tokens:
    """The tokens of many texts. Text `i` owns positions `offsets[i]:offsets[i + 1]`."""

    texts: Sequence[str]
    joined: Joined
    starts: Indices
    ends: Indices
    spaced: NDArray[np.bool_]
    """Whether a token is its text's first, or something stands between it and the last one."""
    offsets: Indices

    @property
    def lengths(self) -> Indices:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def in_joined(self) -> tuple[Indices, Indices]:
        """Starts and ends that index `joined`."""
        shifts = self.joined.origins[:-1].repeat(self.lengths)
        return self.starts + shifts, self.ends + shifts

    @cached_property
    def words(self) -> list[str]:
        text, (starts, ends) = self.joined.text, self.in_joined
        return [text[a:b] for a, b in zip(starts.data, ends.data, strict=True)]

    def words_at(self, places: Indices) -> list[str]:
        shifts = self.joined.origins[self.offsets.searchsorted(places, "right") - 1]
        starts, ends = self.starts[places] + shifts, self.ends[places] + shifts
        return [self.joined.text[a:b] for a, b in zip(starts.data, ends.data, strict=True)]

    def rows(self, example: int) -> slice:
        return slice(self.offsets[example], self.offsets[example + 1])

    def grid(self, examples: Indices) -> tuple[Indices, NDArray[np.bool_]]:
        """Flat positions as `[examples, longest]`, and the mask that is false on padding."""
        return grid(self.offsets, examples)

    def folded(self) -> "Tokens":
        """The same tokens in texts as rules see them: folded, stripped and single-spaced."""
        texts, starts, ends = list(self.texts), self.starts.copy(), self.ends.copy()
        for example, text in enumerate(self.texts):
            # A printable text has no white space but the plain one.
            if text.isprintable() and "  " not in text and fold(text).strip() == text:
                continue
            rows = self.rows(example)
            cuts = np.column_stack([self.starts[rows], self.ends[rows]]).ravel().tolist()
            parts = [fold(text[a:b]) for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
            parts[::2] = [gap if gap in " " else _SPACES.sub(" ", gap) for gap in parts[::2]]
            parts[0], parts[-1] = parts[0].lstrip(), parts[-1].rstrip()
            edges = list(accumulate(map(len, parts[:-1])))
            texts[example], starts[rows], ends[rows] = "".join(parts), edges[::2], edges[1::2]
        return Tokens(texts, join(texts), starts, ends, self.spaced, self.offsets)


def tokenize(texts: Sequence[str], pattern: str = DEFAULT_PATTERN) -> Tokens:
    """Split each text into the matches of `pattern`.

    >>> tokenize(["pp. 3-9"]).words
    ['pp', '.', '3', '-', '9']
    """
    if pattern == DEFAULT_PATTERN:
        return _tokenize_by_class(texts)
    splitter = _splitter(pattern)
    try:
        pieces = [splitter.split(text, timeout=REGEX_SECONDS) for text in texts]
    except TimeoutError:
        raise InputError(f"the token pattern {pattern!r} backtracks without end") from None
    if splitter.groups > 1:  # split() also returns the pattern's own groups
        stride = splitter.groups + 1
        pieces = [[p for i, p in enumerate(parts) if i % stride < 2] for parts in pieces]
    return _assemble(texts, pieces)


def _tokenize_by_class(texts: Sequence[str]) -> Tokens:
    """The default pattern's matches, found with no regex."""
    from sgspen.tokens import kernels

    joined = join(texts)
    codes, room = joined.codes, len(joined.codes)
    starts, ends, spaced = np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room, bool)
    offsets = np.empty(len(texts) + 1, np.int64)
    arrays = (codes, joined.origins, _CLASSES, starts, ends, spaced, offsets)
    count = kernels.split(*arrays)
    if count < 0:
        for code in set(codes[_CLASSES.take(codes) == kernels.UNSEEN].tolist()):
            matches = len(_splitter(DEFAULT_PATTERN).findall(2 * chr(code)))
            _CLASSES[code] = (kernels.GAP, kernels.JOINING, kernels.ALONE)[matches]
        count = kernels.split(*arrays)
    return Tokens(texts, joined, starts[:count], ends[:count], spaced[:count], offsets)


@lru_cache
def _splitter(pattern: str) -> "regex.Pattern[str]":
    return regex.compile(f"({pattern})")


def _assemble(texts: Sequence[str], pieces: list[list[str]]) -> Tokens:
    """Each text's pieces alternate gap, token, ..., gap."""
    counts = np.fromiter(map(len, pieces), np.int64, len(pieces)) // 2
    offsets = np.concatenate([[0], np.cumsum(counts)])
    flat = list(chain.from_iterable(parts[:-1] for parts in pieces))
    sizes = np.fromiter(map(len, flat), np.int64, len(flat))
    edges = np.concatenate([[0], np.cumsum(sizes)])
    origins = np.repeat(edges[2 * offsets[:-1]], counts)
    spaced = sizes[::2] > 0
    spaced[offsets[:-1][counts > 0]] = True
    starts, ends = edges[1::2] - origins, edges[2::2] - origins
    return Tokens(texts, join(texts), starts, ends, spaced, offsets)
