"""Looks up a row of numbers for each token, with no Python object made for a word met before."""

from collections.abc import Callable
from threading import Lock

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sgspen.tokens.splitting import Tokens

_SLOT_BITS = 16
_BASE = 0x9E3779B97F4A7C15
_LOCK = Lock()


def fingerprints(tokens: Tokens) -> NDArray[np.uint64]:
    """A polynomial hash of each token's characters, modulo 2⁶⁴, from one running sum."""
    codes, (starts, ends) = tokens.joined.codes, tokens.in_joined
    powers = np.full(len(codes), _BASE, np.uint64).cumprod()
    sums = (codes + 1) * powers
    sums.cumsum(out=sums)
    # Each token is brought to the powers at the text's end, and from there to the lowest.
    at_end = (sums[ends - 1] - sums[starts - 1]) * powers[len(codes) - 1 - starts]
    return at_end * np.uint64(pow(_BASE, -len(codes), 2**64))


class WordCache:
    """A table of fixed size, in which a new word replaces whichever had its slot."""

    def __init__(self, columns: int) -> None:
        self._keys = np.zeros(2**_SLOT_BITS, np.uint64)
        self._keys[0] = 2**64 - 1  # no slot may start with a key that belongs in it
        self._rows = np.zeros((2**_SLOT_BITS, columns), np.int32)

    def __reduce__(self) -> tuple[type, tuple[int]]:
        """A copy starts empty: joblib, for one, would hand over the arrays read-only."""
        return WordCache, (self._rows.shape[1],)

    def rows(self, tokens: Tokens, compute: Callable[[list[str]], ArrayLike]) -> NDArray[np.int32]:
        """`compute` gives the rows of words that aren't in the table."""
        keys = fingerprints(tokens)
        slots = (keys >> (64 - _SLOT_BITS)).view(np.int64)
        with _LOCK:
            rows = self._rows.take(slots, 0)
            missing = np.flatnonzero(self._keys.take(slots) != keys)
        if len(missing):
            distinct, numbers = np.unique(keys[missing], return_inverse=True)
            new = np.empty(len(distinct), np.int64)
            new[numbers] = missing
            rows[missing] = np.asarray(compute(tokens.words_at(new)), np.int32).take(numbers, 0)
            new = new[np.diff(slots[new], prepend=-1) > 0]  # sorted keys have sorted slots
            with _LOCK:
                self._keys[slots[new]], self._rows[slots[new]] = keys[new], rows[new]
        return rows
