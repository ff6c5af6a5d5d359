"""More unlabeled text, made by rewording the user's own with the rule file's word lists.

A network learns only from what it meets: if no training text says `Wyoming`, the rules' list of
states can't teach it. Copies carry no labels, and the rules score them like any other text.
"""

import random
import string
from collections.abc import Sequence
from typing import NamedTuple

import regex

from sgspen.rules.kinds import RuleSet
from sgspen.rules.word_lists import Phrases, WordList, words_pattern
from sgspen.tokens.splitting import tokenize

# The chance of each change in a copy.
_SPLICE, _SWAP, _DROP, _RECASE, _UNPUNCTUATE, _RENUMBER = 0.4, 0.3, 0.15, 0.4, 0.3, 0.6
# And for each word that is in no list.
_RENAME, _LENGTHEN = 0.25, 0.15
_FROM_A_LIST = 0.7
_LONG_LIST = 2000  # a regex for more entries would be slow to compile
_NUMBER = regex.compile(r"[0-9]+")
_WORD = regex.compile(r"\b\p{L}{4,}\b")


class _WordList(NamedTuple):
    words: Sequence[str]
    finder: "regex.Pattern[str]"
    holders: list[str]
    """The texts that have one of the words."""


def reworded(texts: Sequence[str], rules: RuleSet, count: int, seed: int = 0) -> list[str]:
    """`count` changed copies of random texts. The texts' words must be set apart by spaces."""
    rewriter = _Rewriter(texts, rules, seed)
    return [rewriter.copy() for _ in range(count)]


class _Rewriter:
    def __init__(self, texts: Sequence[str], rules: RuleSet, seed: int) -> None:
        self.texts, self.random = texts, random.Random(seed)
        self.lists: list[_WordList] = []
        listed: set[str] = set()
        phrases = Phrases(tokenize(texts, rules.tokens).folded())
        for words in rules.all_word_lists():
            met = WordList(words).narrowed(phrases) if len(words) > _LONG_LIST else words
            finder = regex.compile(rf"(?<![\w'.-]){words_pattern(met)}(?![\w'-]|\.\w)")
            if holders := [text for text in texts if finder.search(text)]:
                self.lists.append(_WordList(words, finder, holders))
            listed |= set(" ".join(words).lower().split())
        self.names = sorted(set(_WORD.findall(" ".join(texts).lower())) - listed)
        self.listed = listed

    def copy(self) -> str:
        text = self.random.choice(self.texts)
        if self.lists and self._happens(_FROM_A_LIST):
            # Each list is as likely to choose the text, so rare constructions gain most.
            chosen = self.random.choice(self.lists)
            text = self._swapped(self.random.choice(chosen.holders), chosen)
        held = [words for words in self.lists if words.finder.search(text)]
        if held and self._happens(_SPLICE):
            text = self._spliced(text, self.random.choice(held))
        for words in held:
            if self._happens(_SWAP):
                text = self._swapped(text, words)
        if held and self._happens(_DROP):
            text = self._dropped(text, self.random.choice(held))
        text = _WORD.sub(self._renamed, text)
        if self._happens(_RENUMBER):
            text = _NUMBER.sub(self._renumbered, text)
        if self._happens(_RECASE):
            text = self.random.choice([text.upper(), text.lower(), string.capwords(text)])
        return text.replace(", ", " ") if self._happens(_UNPUNCTUATE) else text

    def _happens(self, chance: float) -> bool:
        return self.random.random() < chance

    def _around(self, text: str, words: _WordList) -> tuple[str, str, str]:
        """The text before a listed word, the word and the text after; no word if it has none."""
        if not (matches := list(words.finder.finditer(text))):
            return text, "", ""
        found = self.random.choice(matches)
        return text[: found.start()], found[0], text[found.end() :]

    def _swapped(self, text: str, words: _WordList) -> str:
        before, old, after = self._around(text, words)
        return before + _cased(self.random.choice(words.words), old, text) + after if old else text

    def _spliced(self, text: str, words: _WordList) -> str:
        """This text up to a listed word, and another from a word of the same list."""
        before, old, _ = self._around(text, words)
        return before + old + self._around(self.random.choice(words.holders), words)[2]

    def _dropped(self, text: str, words: _WordList) -> str:
        before, _, after = self._around(text, words)
        return (before + after.lstrip(".,; ")).strip() or text

    def _renumbered(self, found: "regex.Match[str]") -> str:
        return "".join(self.random.choices(string.digits, k=len(found[0])))

    def _renamed(self, found: "regex.Match[str]") -> str:
        """A word in no list may give way to an invented one, or gain a neighbour."""
        word = found[0]
        if word.lower() in self.listed:
            return word
        if self._happens(_RENAME):
            first, second = self.random.choices(self.names or [word], k=2)
            word = _cased(first[: len(first) // 2] + second[len(second) // 2 :], word, found.string)
        if self._happens(_LENGTHEN):
            word += " " + _cased(self.random.choice(self.names or [word]), word, found.string)
        return word


def _cased(new: str, old: str, text: str) -> str:
    if not new.islower() or old.islower():
        return new
    return new.upper() if text.isupper() or old.isupper() and len(new) < 3 else new.title()
