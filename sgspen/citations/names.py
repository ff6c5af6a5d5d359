"""Splits one person's name into family, given, particle and suffix."""

import re
from collections.abc import Callable
from functools import lru_cache

import regex

from sgspen.citations.record import Name

PARTICLES = frozenset(
    [
        "van",
        "von",
        "vom",
        "der",
        "den",
        "de",
        "del",
        "della",
        "delle",
        "degli",
        "dei",
        "di",
        "da",
        "do",
        "dos",
        "das",
        "du",
        "des",
        "la",
        "le",
        "las",
        "los",
        "el",
        "al",
        "ten",
        "ter",
        "te",
        "zu",
        "zur",
        "af",
        "av",
        "bin",
        "ibn",
        "ben",
        "op",
        "'t",
        "d'",
        "d’",
    ]
)
_LOWER_PARTICLES = frozenset(["van", "von", "der", "den", "de", "da", "do", "dos", "das", "ter"])
_AFTER_MC = re.compile(r"(?<=\bMc)\w")
_SUFFIX = re.compile(r"(?:[JS]n?r|II|III|IV|2nd|3rd|[4-6]th|Filho|Júnior|FILHO|JÚNIOR)\.?")

# `J`, `J.R.`, `J-P`, `J.-p.`, and the two-letter initials of transliterated names.
_INITIALS = regex.compile(
    r"(?:(?:\p{Lu}|Th|Ch|Ph|Yu|Ya|Zh|Sh|Kh)\.-?|\p{Lu}-|(?<=-)\p{Ll}\.){0,5}"
    r"(?:\p{Lu}\.?|(?:Th|Ch|Ph|Yu|Ya|Zh|Sh|Kh|\p{Ll})\.|(?<=-)\p{Ll})"
)
_ONE_INITIAL = regex.compile(r"(-?)(\p{L}\p{Ll}?)")


@lru_cache(maxsize=4096)
def is_suffix(word: str) -> bool:
    return bool(_SUFFIX.fullmatch(word))


@lru_cache(maxsize=4096)
def is_initials(word: str) -> bool:
    """`J.`, `J.-P.` or `J`. A run of capitals such as `KW` may also be a short surname."""
    return (len(word) < 3 or "." in word or "-" in word) and bool(_INITIALS.fullmatch(word))


@lru_cache(maxsize=4096)
def could_be_initials(word: str) -> bool:
    if is_initials(word):
        return True
    word = word.rstrip(".")
    if not (word.isupper() and word.replace("-", "").isalpha()):
        return False
    return len(word) <= 3 or (len(word) == 4 and word.isascii() and _vowels(word) < 1)


def _vowels(word: str) -> int:
    return sum(letter in "AEIOUY" for letter in word)


def inverted_name(family: list[str], given: list[str], suffix: str = "") -> Name:
    """From the words on each side of the comma in `van Dalen, K.` or `Dalen, K. van`."""
    if len(given) > 1 and is_suffix(given[-1]):
        given, suffix = given[:-1], given[-1]
    if len(family) > 1 and (is_suffix(family[-1]) or family[-1].rstrip(".") == "JR"):
        family, suffix = family[:-1], family[-1]
    end = len(given)
    while end > 1 and given[end - 1].rstrip(".") in PARTICLES:
        end -= 1
    spell: Callable[[str], str] = _given_word
    if family[-1].isupper() and (given or len(family) > 1):
        # In `SMITH, IAN` the capitals say nothing.
        family, spell = _in_ordinary_case(family), _shouted_given_word
    start = 0
    while start < len(family) - 1 and family[start] in PARTICLES:
        start += 1
    return Name(
        " ".join(family[start:]).rstrip("."),
        " ".join(map(spell, given[:end])),
        " ".join(given[end:] + family[:start]).rstrip("."),
        suffix and suffix_text(suffix),
    )


def _in_ordinary_case(family: list[str]) -> list[str]:
    """`VAN DER MCKAY-O'NEIL` is `van der McKay-O'Neil`."""
    words = [word.lower() if word.lower() in _LOWER_PARTICLES else word for word in family[:-1]]
    words = [word.title() if word.isupper() else word for word in [*words, family[-1]]]
    return [_AFTER_MC.sub(lambda letter: letter[0].upper(), word) for word in words]


def suffix_text(word: str) -> str:
    word = word.rstrip(".")
    if word in ("JR", "FILHO", "JÚNIOR"):
        word = word.title()
    return f"{word}." if word in ("Jr", "Sr") else word


def plain_name(words: list[str]) -> Name:
    """From a name with no comma: `K. van Dalen`, `van Dalen KW` or `DALEN Karin`."""
    suffix = ""
    if (
        len(words) > 1
        and is_suffix(words[-1])
        and (len(words) > 2 or not could_be_initials(words[-1]))
    ):
        words, suffix = words[:-1], words[-1]
    if len(words) == 1:
        return inverted_name(words, [], suffix)

    last = len(words)  # `Dalen K van` has its particle after the initials
    while last > 2 and words[last - 1].rstrip(".") in PARTICLES:
        last -= 1
    end = last
    while end > 1 and could_be_initials(words[end - 1]):
        end -= 1
    first_is_initials = is_initials(words[0]) or (
        could_be_initials(words[0]) and len(words[0]) < len(words[-1].rstrip("."))
    )
    if end < last and (not first_is_initials or is_initials(words[last - 1])):
        return inverted_name(words[:end], words[end:], suffix)

    if not is_initials(words[0]) and 0 < sum(map(_is_capitalised_surname, words)) < len(words):
        capitals = [i for i, word in enumerate(words) if _is_capitalised_surname(word)]
        if capitals[-1] < len(words) - 1 and all(
            word.isupper() or word in PARTICLES for word in words[: capitals[-1]]
        ):
            return inverted_name(words[: capitals[-1] + 1], words[capitals[-1] + 1 :], suffix)
        if capitals[0] > 0 and words[capitals[0] - 1].lower() not in PARTICLES:
            return inverted_name(words[capitals[0] :], words[: capitals[0]], suffix)
    start = _family_start(words)
    return inverted_name(words[start:], words[:start], suffix)


@lru_cache(maxsize=4096)
def _is_capitalised_surname(word: str) -> bool:
    if not word.isupper() or is_initials(word):
        return False
    return not could_be_initials(word) or (len(word) == 3 and _vowels(word[1:]) > 0)


def _family_start(words: list[str]) -> int:
    if words[0] in PARTICLES:
        return 0
    if len(words) == 2:
        return 1
    for i, word in enumerate(words[1:-1], 1):
        if word.lower() in PARTICLES and word != "Ben":
            return i
        if word == "y" and i > 1:
            return i - 1
    # After nothing but initials, `G. Arriaga Lemos` has a double surname.
    initials = next((i for i, word in enumerate(words) if not is_initials(word)), 0)
    if initials and not any(map(is_initials, words[initials:])) and initials > 1:
        return initials
    return len(words) - 1


@lru_cache(maxsize=4096)
def _given_word(word: str) -> str:
    """Spells out initials, or citation styles would shorten `KW` to `K.`"""
    if len(word) == 2 and word[1] == ".":
        return word
    if not could_be_initials(word):
        return word.rstrip(".")
    letters = _ONE_INITIAL.findall(word)
    return "".join(f"{hyphen or ' '}{letter}." for hyphen, letter in letters).lstrip()


def _shouted_given_word(word: str) -> str:
    is_name = len(word) > 2 and not is_initials(word) and _vowels(word)
    if not is_name:
        return _given_word(word)
    return word.rstrip(".").title() if word.isupper() else word.rstrip(".")
