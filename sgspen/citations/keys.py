"""Citation keys such as `hallam2003waiting`."""

import re
import unicodedata
from itertools import filterfalse

from sgspen.citations.record import Record

_ARTICLES = frozenset(
    [
        "a",
        "an",
        "the",
        "on",
        "of",
        "in",
        "le",
        "la",
        "les",
        "l",
        "el",
        "der",
        "die",
        "das",
        "un",
        "une",
    ]
)
_ACCENT, _WORD = re.compile("[\u0300-\u036f]"), re.compile("[a-z0-9]+")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})


class Keys:
    """Makes a key of its own from each stem; a repeat ends in `-2`, `-3` and so on."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def next(self, stem: str) -> str:
        uses = self._uses[stem] = self._uses.get(stem, 0) + 1
        return stem if uses == 1 else f"{stem}-{uses}"


def key_stem(record: Record) -> str:
    names = record.author or record.editor
    name = "".join(_words(names[0].family or names[0].literal)[:3]) if names else ""
    word = next(filterfalse(_ARTICLES.__contains__, _words(record.title[:60])), "")
    return f"{name[:30] or 'ref'}{record.date.year if record.date else ''}{word}"


def _words(text: str) -> list[str]:
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_UNACCENTED))
        text = _ACCENT.sub("", text)
    return _WORD.findall(text)
