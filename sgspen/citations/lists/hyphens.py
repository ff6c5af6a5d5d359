"""Tells a word's own hyphen, as in `double-` `blind`, from one that only breaks a line."""

import re
from collections.abc import Container, Iterable
from functools import cache

from sgspen.batches import batches
from sgspen.files.sources import BLOCK_SIZE, Source

CONJUNCTIONS = ("and", "or", "und", "oder")
"""After `pre-`, they show that the hyphen waits for a later word."""

# The dictionary has these as words, but they are far more often the start or end of a longer one.
_PREFIXES = re.compile(
    r"auto|bio|con|dis|electro|geo|hydro|hyper|inter|intra|iso|macro|micro|mono|multi|nano|over"
    r"|para|photo|poly|pre|pro|sub|super|thermo|trans|tri|ultra|under"
)
_SUFFIXES = re.compile(r"ability|able|ally|ate[ds]?|ings?|ions?|isms?|less|ness|ships?|ted|tics?")
_ALWAYS_HYPHENATED = ("self", "non", "quasi", "semi")
_QUALIFIERS = ("based", "driven", "specific", "dependent", "like", "free")
_ARXIV_ARCHIVES = re.compile(r"(?:hep|nucl|astro|quant|math)-(?:ph|th|ex|lat)|gr-qc|cond-mat")
_COMPOUND = re.compile(r"\b\w+-\w+")
_AT_A_NUMBER = re.compile(r"\d-|-\d")
_MOST_COMPOUNDS = 500_000


def only_breaks_the_line(before: str, after: str, compounds: Container[str]) -> bool:
    """`before` is a line's last word, with its hyphen, and `after` the next line's first."""
    if not before[-2:-1].isalpha() or after in CONJUNCTIONS:
        return False
    left = re.split(r"[\W\d_]", before[-80:-1])[-1]
    right = re.split(r"[\W\d_]", after[:80])[0]
    in_capitals = left.isupper() and right.isupper()
    if not in_capitals and not (left[-1:].islower() and right[:1].islower()):
        return False
    left, right = left.lower(), right.lower()
    if f"{left}-{right}" in compounds or _ARXIV_ARCHIVES.fullmatch(f"{left}-{right}"):
        return False
    english = _english_words()
    if left + right in english:
        return True
    if in_capitals or left in _ALWAYS_HYPHENATED or right in _QUALIFIERS:
        return False
    if min(len(left), len(right)) < 3:  # as in `state-of-` `the-art`
        is_in_a_phrase = "-" in before[:-1] or "-" in after[:-1]
        return not (is_in_a_phrase and left in english and right in english)
    is_participle = len(right) > 5 and right.endswith("ed") and right in english
    if is_participle and len(left) > 6 and not _PREFIXES.fullmatch(left):  # as `bioassay-guided`
        return False
    is_affix = _PREFIXES.fullmatch(left) or _SUFFIXES.fullmatch(right)
    return bool(is_affix) or left not in english or right not in english


@cache
def _english_words() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language="en").word_frequency.dictionary


class Compounds:
    """Words that an input hyphenates in mid-line, and so keep their hyphen at a line's end.

    A file is searched whole, when first asked. A long pipe is known as far as `notice` saw it.
    """

    def __init__(self, source: Source) -> None:
        self._words: set[str] = set()
        self._is_pipe = not source.is_rereadable()
        self._unsearched = iter(()) if self._is_pipe else source.lines()

    def __contains__(self, word: object) -> bool:
        for lines in batches(self._unsearched, lambda line: len(line[1]) + 1, BLOCK_SIZE):
            self._search(text for _, text in lines)
        return word in self._words

    def notice(self, lines: Iterable[str]) -> None:
        if self._is_pipe:
            self._search(lines)

    def _search(self, lines: Iterable[str]) -> None:
        if len(self._words) < _MOST_COMPOUNDS:
            words = " ".join(line for line in lines if "-" in line).lower().split()
            found = _COMPOUND.findall(" ".join({word for word in words if "-" in word}))
            self._words.update(word for word in found if not _AT_A_NUMBER.search(word))
