"""Joins the wrapped lines of a reference."""

import re
from collections.abc import Container, Iterable

from sgspen.batches import batches
from sgspen.citations.lists.line_cues import ends_in_link
from sgspen.files.sources import BLOCK_SIZE, Source

# Words that are far more often half of a compound than a syllable.
_COMPOUND_OPENERS = frozenset(
    [
        "self",
        "non",
        "well",
        "cross",
        "high",
        "low",
        "long",
        "short",
        "large",
        "small",
        "real",
        "two",
        "three",
        "semi",
        "quasi",
    ]
)
_COMPOUND_CLOSERS = frozenset(
    [
        "based",
        "driven",
        "specific",
        "related",
        "dependent",
        "induced",
        "free",
        "scale",
        "term",
        "aware",
        "oriented",
        "level",
        "order",
        "like",
        "time",
        "dimensional",
    ]
)
_COMPOUND = re.compile(r"\b\w+-\w+")
_AT_A_NUMBER = re.compile(r"\d-|-\d")
_MOST_COMPOUNDS = 500_000
_LINK_TAIL = re.compile(r"(?!https?:|www\.|doi|\()(?:[a-z\d]*[/_=#%]|[\w-]+\.\w|[\d-]+\.?$)")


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


def join_lines(lines: list[str], compounds: Container[str]) -> str:
    """One line is left as typed. Words, ranges and links that a break split are mended."""
    if len(lines) == 1:
        return lines[0]
    parts = [lines[0].strip()]
    in_link = ends_in_link(parts[0])
    for line in map(str.strip, lines[1:]):
        before, after = parts[-1].rsplit(None, 1)[-1], line.split(None, 1)[0]
        glue = ""
        if in_link and (
            before[-1] in "-_=" or before.endswith("//") or _continues_link(before, after)
        ):
            pass
        elif before[-1] == "\u00ad" or _is_split_word(before, after, compounds):
            parts[-1] = parts[-1][:-1]
        elif not (len(before) > 1 and before[-1] in "-‐‑–" and after not in ("and", "or", "und")):
            glue = " "
        in_link = ends_in_link(line) or (in_link and not glue and after == line)
        parts += [glue, line]
    return "".join(parts)


def _continues_link(before: str, after: str) -> bool:
    if before[-1] == "/" and re.fullmatch(r"[a-z\d][\w-]*\.?", after) and after[-1] == ".":
        return True
    is_year = re.fullmatch(r"(?:19|20)\d\d[.,]?", after)
    return before[-1] in "/.?&" and not is_year and bool(_LINK_TAIL.match(after))


def _is_split_word(before: str, after: str, compounds: Container[str]) -> bool:
    if before[-1] not in "-‐" or not before[-2:-1].islower() or not after[0].islower():
        return False
    left, right = before[:-1].lstrip("\"“‘'(").lower(), re.split(r"\W", after)[0]
    return not (
        "-" in left
        or left in _COMPOUND_OPENERS
        or right in _COMPOUND_CLOSERS
        or after in ("and", "or", "und")
        or after.startswith(("of-", "to-", "the-", "and-"))
        or f"{left}-{right}" in compounds
    )
