"""The compiled loops over characters. Callers import this on use, since Numba is slow to load."""

from typing import NamedTuple

import numpy as np

from sgspen.compiling import bare_helper, bare_kernel
from sgspen.tokens.features import LISTS, PREFIX, SHAPE, SPACE, SUFFIX, WORD

Array = np.ndarray
UNSEEN, GAP, ALONE, JOINING = range(4)
"""What the default pattern makes of a character."""
_ID_BITS = 24
_ID_MASK = 2**_ID_BITS - 1
_MIXER = 0x5851F42D4C957F2D


@bare_kernel
def split(
    codes: Array,
    origins: Array,
    classes: Array,
    starts: Array,
    ends: Array,
    spaced: Array,
    offsets: Array,
) -> int:
    """Finds the default pattern's tokens, and counts them. Returns -1 at an unseen character."""
    opened = closed = offsets[0] = 0
    for text in range(len(origins) - 1):
        last = GAP
        for place in range(origins[text + 1] - origins[text]):  # with the space after the text
            kind = classes[codes[origins[text] + place]]
            if kind == UNSEEN:
                return -1
            # Each is written whether or not it is kept, since a branch would often be mispredicted.
            starts[opened], spaced[opened], ends[closed] = place, last == GAP, place
            breaks = (kind != JOINING) | (last != JOINING)
            opened += breaks & (kind != GAP)
            closed += breaks & (last != GAP)
            last = kind
        offsets[text + 1] = opened
    return opened


class Alphabet(NamedTuple):
    """What the features make of each ASCII character."""

    lower: Array
    is_trimmed: Array
    shape: Array
    longest_run: Array
    """How many of its kind in a row a shape shows."""


@bare_helper(inline=True)
def _mixed(key: int, code: int) -> int:
    key = (key ^ (code + 1)) * _MIXER
    return key ^ (key >> 32)


@bare_helper(inline=True)
def _slot(table: Array, key: int) -> int:
    """Where the key is or would go. An entry is the key's high bits and an id, or 0 for none."""
    slot = key & (len(table) - 1)
    while table[slot] != 0 and (table[slot] ^ key) >> _ID_BITS != 0:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@bare_kernel
def fill_table(table: Array, codes: Array, origins: Array, column: int, ids: Array) -> None:
    """Files each id under a hash of its column and its value, of which `codes` are joined."""
    for entry in range(len(ids)):
        key = _mixed(0, column)
        for place in range(origins[entry], origins[entry + 1] - 1):
            key = _mixed(key, codes[place])
        table[_slot(table, key)] = key & ~_ID_MASK | ids[entry]


@bare_kernel
def describe(
    codes: Array,
    origins: Array,
    starts: Array,
    ends: Array,
    spaced: Array,
    offsets: Array,
    alphabet: Alphabet,
    table: Array,
    unknown: Array,
    of_characters: Array,
    features: Array,
    others: Array,
) -> int:
    """`features._feature_values` and their ids, for tokens in ASCII. Lists and counts the others.

    `unknown` has each column's id for a value that isn't in the table. `of_characters` has the ids
    of each ASCII character as a word, since about half of all tokens are one.
    """
    other_count = 0
    for text in range(len(offsets) - 1):
        for token in range(offsets[text], offsets[text + 1]):
            start, end = origins[text] + starts[token], origins[text] + ends[token]
            features[token, SPACE] = SPACE + spaced[token]
            if end == start + 1 and codes[start] < len(of_characters):
                for column in range(SPACE):
                    features[token, column] = of_characters[codes[start], column]
                continue

            shape, last, run, is_ascii = _mixed(0, SHAPE), -1, 0, True
            for place in range(start, end):
                if codes[place] > 127:
                    is_ascii = False
                    break
                kind = alphabet.shape[codes[place]]
                run, last = run + 1 if kind == last else 1, kind
                if run <= alphabet.longest_run[kind]:
                    shape = _mixed(shape, kind)
            if not is_ascii:
                others[other_count] = token
                other_count += 1
                continue

            first = start
            while first < end and alphabet.is_trimmed[codes[first]]:
                first += 1
            if first < end:
                start = first
                while alphabet.is_trimmed[codes[end - 1]]:
                    end -= 1
            word, lists = _mixed(0, WORD), _mixed(0, LISTS)
            prefix, suffix = _mixed(0, PREFIX), _mixed(0, SUFFIX)
            for place in range(start, end):
                code = alphabet.lower[codes[place]]
                word, lists = _mixed(word, code), _mixed(lists, code)
                if place < start + 3:
                    prefix = _mixed(prefix, code)
                if place >= end - 3:
                    suffix = _mixed(suffix, code)
            for column, key in enumerate((word, prefix, suffix, shape, lists)):
                entry = table[_slot(table, key)]
                features[token, column] = entry & _ID_MASK if entry else unknown[column]
    return other_count
