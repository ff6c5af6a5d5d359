"""BibTeX entries in UTF-8, in which every character of a field stays text."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from sgspen.citations.record import Name, Record
from sgspen.citations.trimming import clean

_TYPES = {
    "article-journal": "article",
    "paper-conference": "inproceedings",
    "chapter": "incollection",
    "book": "book",
    "report": "techreport",
    "thesis": "phdthesis",
    "manuscript": "unpublished",
}
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_"},
        # BibTeX counts even escaped braces, so `\{` alone would break the entry.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
    }
)
_SPECIAL = re.compile(r"[&%$#_{}\\~^]")
_LINK_ESCAPES = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})
_WORD = re.compile(r"[^\W_]+")
_WIDE_INITIAL = re.compile(r"(?:^|(?<=[ -]))[^\x00-\x7f]")
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0307\u0308", "`'^~=.\"", strict=True))
_ACCENTS |= {"\u0306": "u ", "\u030a": "r ", "\u030b": "H ", "\u030c": "v ", "\u0327": "c "}
_LETTERS = {"Ø": "O", "Ł": "L", "Æ": "AE", "Œ": "OE", "Å": "AA"}
_SPLITS_NAME = re.compile(r",|(?:^| )and(?: |$)|^others$", re.IGNORECASE)
_MASTERS = re.compile(r"master|\bM\.? ?(?:A|Sc?)\b", re.IGNORECASE)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def to_bibtex(record: Record, key: str, columns: dict[str, Any] | None = None) -> str:
    """One entry, ending in a newline. Carried `columns` go in `annote`."""
    kind = _TYPES.get(record.type, "misc")
    if kind == "phdthesis" and _MASTERS.search(record.genre):
        kind = "mastersthesis"
    institution, publisher = record.institution, record.publisher
    if record.type in ("thesis", "report") and not institution:
        institution, publisher = publisher, ""
    date = record.date
    carried = "; ".join(f"{name}: {value}" for name, value in (columns or {}).items())
    fields = {
        **{role: _names(names, role in record.et_al) for role, names in record.roles().items()},
        "title": _with_capitals_kept(record.title),
        "booktitle": _escape(record.booktitle),
        "series" if record.booktitle else "journal": _escape(record.journal),
        "year": str(date.year) if date else "",
        "month": _MONTHS[date.month - 1] if date and date.month else "",
        "date": date.iso() if date and date.day else "",
        "volume": _escape(record.volume),
        "number": _escape(", ".join(filter(None, (record.issue, record.number)))),
        "pages": _escape(record.pages).replace("-", "--"),
        "edition": _escape(record.edition),
        "type": _with_capitals_kept(record.genre),
        "school" if record.type == "thesis" else "institution": _escape(institution),
        "publisher": _escape(publisher),
        "address": _escape(record.location),
        # Styles print these two verbatim, so a backslash would show.
        "doi": record.doi.translate(_LINK_ESCAPES),
        "url": record.url.translate(_LINK_ESCAPES),
        "urldate": record.accessed.iso() if record.accessed else "",
        "eprint": record.arxiv,
        "archiveprefix": record.arxiv and "arXiv",
        "isbn": record.isbn,
        "pmid": record.pmid,
        "note": _escape("; ".join(record.notes)),
        "annote": carried and _escape(clean(carried)),
    }
    lines = "".join(
        f"  {name} = {value},\n" if name == "month" else f"  {name} = {{{value}}},\n"
        for name, value in fields.items()
        if value
    )
    return f"@{kind}{{{key},\n{lines}}}\n"


def _escape(text: str) -> str:
    return text.translate(_ESCAPES) if text and _SPECIAL.search(text) else text


def _with_capitals_kept(text: str) -> str:
    """Styles lower every capital after the first that is not in braces, `Africa` and `DNA` too."""
    escaped = _escape(text)
    if escaped[1:].islower():
        return escaped
    return _WORD.sub(_braced_if_capitalised, escaped)


def _braced_if_capitalised(word: re.Match[str]) -> str:
    at_risk = word[0] if word.start() else word[0][1:]
    return word[0] if at_risk == at_risk.lower() else f"{{{word[0]}}}"


def _names(names: list[Name], et_al: bool) -> str:
    written = list(map(_name, names))
    if et_al and names:
        written.append("others")
    return " and ".join(written)


def _name(name: Name) -> str:
    if name.literal:
        return f"{{{_escape(name.literal)}}}"
    family, given, suffix = map(_name_part, (name.family, name.given, name.suffix))
    if not given.isascii():
        given = _WIDE_INITIAL.sub(_as_one_letter, given)
    if " " in family and not given:
        family = f"{{{family}}}"
    family = f"{name.particle} {family}".lstrip()
    if suffix:
        return f"{family}, {suffix}, {given or '{}'}"
    return f"{family}, {given}" if given else family


def _as_one_letter(initial: re.Match[str]) -> str:
    """BibTeX shortens a name to its first byte, unless it opens with a command in braces."""
    letter = initial[0]
    if letter in _LETTERS:
        return f"{{\\{_LETTERS[letter]}}}"
    parts = unicodedata.normalize("NFD", letter)
    if parts[0].isascii() and parts[1:] in _ACCENTS:
        return f"{{\\{_ACCENTS[parts[1:]]}{parts[0]}}}"
    return f"{{\\relax {letter}}}"


@lru_cache(maxsize=4096)
def _name_part(text: str) -> str:
    return f"{{{_escape(text)}}}" if _SPLITS_NAME.search(text) else _escape(text)
