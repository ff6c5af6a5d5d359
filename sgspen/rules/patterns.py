"""Turns word lists and users' regexes into patterns for folded text."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from os.path import commonprefix

import regex

from sgspen.tokens.splitting import LOOKALIKES, fold

_ESCAPED_LOOKALIKES = {char: regex.escape(plain) for char, plain in LOOKALIKES.items()}
_WORD = regex.compile(r"\w")
_ESCAPE_OR_FOREIGN = regex.compile(r"\\[\x00-\x7f]|\\?([^\x00-\x7f])")


def fold_pattern(pattern: str) -> str:
    """Rules see folded text, where a curly quote or a long dash in a regex would never match."""
    return _ESCAPE_OR_FOREIGN.sub(lambda m: _ESCAPED_LOOKALIKES.get(m[1], m[0]), pattern)


@lru_cache(maxsize=2048)
def compiled(pattern: str) -> "regex.Pattern[str]":
    """A rule's regex. A large rule file would overflow the library's own cache."""
    try:
        return regex.compile(fold_pattern(pattern))
    except (ValueError, KeyError):  # how the library reports these
        raise regex.error("its flags contradict each other") from None
    except RecursionError:
        raise regex.error("nested too deeply") from None


def fault(error: regex.error) -> str:
    """The message without its position, which counts in the expanded pattern."""
    return str(error).partition(" at position")[0]


def words_pattern(words: Iterable[str]) -> str:
    """Match whole words or phrases, the longest first.

    An entry in lower case matches any case. One with a capital matches as written or in capitals.
    """
    entries = {" ".join(fold(word).split()) for word in words} - {""}
    any_case = {entry for entry in entries if entry == entry.lower()}
    cased = entries - any_case
    cased |= {entry.upper() for entry in cased}
    branches = [_trie(sorted(cased))] * bool(cased)
    branches += [f"(?i:{_trie(sorted(any_case))})"] * bool(any_case)
    # Before a letter the two mean the same, and the engine scans for \b much faster.
    start = r"\b" if all(map(_WORD.match, entries)) else r"(?:(?<!\w)|(?!\w))"
    return rf"(?:{start}(?:{'|'.join(branches) or '(?!)'})(?:(?!\w)|(?<!\w)))"


def _trie(entries: list[str]) -> str:
    """Factor out shared prefixes, so that the time doesn't grow with the list."""
    branches = []
    for _, group in groupby(filter(None, entries), key=lambda entry: entry[0]):
        members = list(group)
        prefix = commonprefix(members)
        rest = _trie([member[len(prefix) :] for member in members]) if members[1:] else ""
        branches.append(regex.escape(prefix) + rest)
    return f"(?:{'|'.join(branches)})" + "?" * ("" in entries)
