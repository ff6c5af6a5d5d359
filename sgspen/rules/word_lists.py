"""Lists of words and phrases: looked up in a corpus, or written as part of a regex.

An entry in lower case matches any case. One with a capital matches as written or in capitals.
A match starts and ends at the edge of a word or of a token.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, product
from os.path import commonprefix
from urllib.parse import unquote

import numpy as np
import regex

from sgspen.tokens.splitting import DEFAULT_PATTERN, Indices, Tokens, fold, tokenize

LONG_LIST = regex.compile(r"\\L<([^>]*)>")
"""A list inside a regex that is too long to compile. See `with_lists_narrowed`."""
_MOST_COMPILED = 500
_QUOTED_IN_LISTS = str.maketrans({character: f"%{ord(character):X}" for character in "%|>{"})
_OPENING = 4  # so many characters pick the places where a list is looked up
_WORD = regex.compile(r"\w")
_CHARACTER_KINDS = {
    "1": r"\d",
    "_": "_",
    "a": r"\p{Ll}",
    "A": r"\p{Lu}",
    "字": r"\p{Han}",
    "の": r"\p{Hiragana}",
    "カ": r"[\p{Katakana}ー]",
    "한": r"\p{Hangul}",
    "ก": r"\p{Thai}",
    "ب": r"(?![\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}])\p{Lo}",
}
"""A sample of each kind of character that words are made of, and a regex for that kind."""


class Phrases:
    """Every stretch of a corpus that could be an entry. Places count in `tokens.joined`.

    Args:
        tokens: Of folded texts.
    """

    def __init__(self, tokens: Tokens) -> None:
        self.text = "\n".join(["", *tokens.texts, ""])  # no entry has a line break
        self.caseless = _caseless(self.text)
        is_edge = np.zeros(len(self.text) + 1, np.bool_)
        for places in (*tokens.in_joined, *tokenize(tokens.texts).in_joined, -1):
            is_edge[places] = True
        self.edges: list[int] = np.flatnonzero(is_edge).tolist()
        self.by_opening: dict[str, list[int]] = defaultdict(list)
        """The numbers of the edges, by the first characters before the next edge."""
        for number, start in enumerate(self.edges[:-1]):
            piece = self.caseless[start : self.edges[number + 1]]
            if not piece.isspace():
                self.by_opening[piece[:_OPENING]].append(number)


class WordList:
    """Finds entries by binary search, so a long list needs no compiling."""

    def __init__(self, words: Iterable[str]) -> None:
        self._any_case, self._cased = _spellings(words)
        self._keys = sorted({_caseless(entry) for entry in self._any_case | self._cased})
        self._any_case_keys = {_caseless(entry) for entry in self._any_case}
        self._openings = {key[:size] for key in self._keys for size in range(1, _OPENING + 1)}

    def spans(self, phrases: Phrases) -> Indices:
        """Starts and ends, as `[2, matches]`. Matches don't overlap: the earliest wins, then one
        that is spelt with a capital, then the longest."""
        spans, covered = [], 0
        for start, ends in self._candidates(phrases):
            if start < covered:
                continue
            cased = [end for end in ends if phrases.text[start:end] in self._cased]
            any_case = [end for end in ends if phrases.caseless[start:end] in self._any_case_keys]
            if cased or any_case:
                covered = max(cased or any_case)
                spans.append((start, covered))
        return np.array(spans, np.int64).reshape(-1, 2).T

    def narrowed(self, phrases: Phrases) -> list[str]:
        """The entries that the corpus has, in whatever case."""
        candidates = self._candidates(phrases)
        found = {phrases.caseless[start:end] for start, ends in candidates for end in ends}
        return [entry for entry in self._any_case | self._cased if _caseless(entry) in found]

    def _candidates(self, phrases: Phrases) -> Iterator[tuple[int, list[int]]]:
        """In order, each place where entries start if case is ignored, and where they end."""
        keys, edges = self._keys, phrases.edges
        openings = phrases.by_opening.keys() & self._openings
        for first in sorted(edge for opening in openings for edge in phrases.by_opening[opening]):
            ends = []
            for last in range(first + 1, len(edges)):
                phrase = phrases.caseless[edges[first] : edges[last]]
                nearest = bisect_left(keys, phrase)
                if nearest == len(keys) or not keys[nearest].startswith(phrase):
                    break
                if keys[nearest] == phrase:
                    ends.append(edges[last])
            if ends:
                yield edges[first], ends


def words_pattern(words: Iterable[str], tokens: str = DEFAULT_PATTERN) -> str:
    """A regex for whole entries, where `tokens` is the regex for a token."""
    entries = _entries(words)
    return _between_edges(_choice(entries), entries, tokens)


def named_list_pattern(words: Iterable[str], tokens: str) -> str:
    """As `words_pattern`, but a long list stays a list until there is a corpus to narrow it."""
    entries = _entries(words)
    if len(entries) <= _MOST_COMPILED:
        return words_pattern(entries, tokens)
    quoted = "|".join(entry.translate(_QUOTED_IN_LISTS) for entry in sorted(entries))
    return _between_edges(rf"\L<{quoted}>", entries, tokens)


def with_lists_narrowed(pattern: str, phrases: Phrases) -> str:
    """Replaces each long list with a regex for just those entries that the corpus has."""
    lists = set(LONG_LIST.findall(pattern))
    choices = {quoted: _choice(_unquoted(quoted).narrowed(phrases)) for quoted in lists}
    return LONG_LIST.sub(lambda found: choices[found[1]], pattern)


@lru_cache(maxsize=8)
def _unquoted(quoted: str) -> WordList:
    return WordList(map(unquote, quoted.split("|")))


def _entries(words: Iterable[str]) -> set[str]:
    return {" ".join(fold(word).split()) for word in words} - {""}


def _spellings(words: Iterable[str]) -> tuple[set[str], set[str]]:
    """The entries that match any case, and the spellings of those that don't."""
    entries = _entries(words)
    any_case = {entry for entry in entries if entry == entry.lower()}
    cased = entries - any_case
    return any_case, cased | {entry.upper() for entry in cased}


def _caseless(text: str) -> str:
    """One character for each, so that places stay the same."""
    return text.replace("İ", "i").lower().replace("ı", "i").replace("ς", "σ")


def _between_edges(choice: str, entries: set[str], tokens: str) -> str:
    start, end = r"(?<!\w)|(?!\w)", r"(?!\w)|(?<!\w)"
    if inside_words := _token_edges_inside_words(tokens):
        return f"(?:(?:{start}|{inside_words}){choice}(?:{end}|{inside_words}))"
    if all(map(_WORD.match, {entry[0] for entry in entries})):
        return rf"(?:\b{choice}(?:{end}))"  # the same before a letter, and much faster to scan for
    return f"(?:(?:{start}){choice}(?:{end}))"


@lru_cache
def _token_edges_inside_words(tokens: str) -> str:
    """A regex can't see tokens, so it looks for the kinds of character that `tokens` parts."""
    pairs = list(product(_CHARACTER_KINDS, repeat=2))
    pieces = tokenize([left + right for left, right in pairs], tokens)
    parted = defaultdict(list)
    for number, (left, right) in enumerate(pairs):
        if any(len(word) == 1 for word in pieces.words[pieces.rows(number)]):
            parted[_CHARACTER_KINDS[left]].append(_CHARACTER_KINDS[right])
    lefts = defaultdict(list)
    for left, rights in parted.items():
        lefts["|".join(rights)].append(left)
    return "|".join(f"(?<={'|'.join(kinds)})(?={right})" for right, kinds in lefts.items())


def _choice(words: Iterable[str]) -> str:
    """A regex for any entry, the longest first."""
    any_case, cased = _spellings(words)
    branches = []
    if cased:
        branches.append(_trie(sorted(cased)))
    if any_case:
        branches.append(f"(?i:{_trie(sorted(any_case))})")
    return f"(?:{'|'.join(branches) or '(?!)'})"


def _trie(entries: list[str]) -> str:
    """Factor out shared prefixes, so that the time doesn't grow with the list."""
    branches = []
    for _, group in groupby(filter(None, entries), key=lambda entry: entry[0]):
        members = list(group)
        prefix = commonprefix(members)
        rest = _trie([member[len(prefix) :] for member in members]) if len(members) > 1 else ""
        branches.append(regex.escape(prefix) + rest)
    choice = f"(?:{'|'.join(branches)})"
    return f"{choice}?" if "" in entries else choice
