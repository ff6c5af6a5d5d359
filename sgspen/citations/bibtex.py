"""BibTeX entries in UTF-8, in which every character of a field stays text."""

import re
from typing import Any

from sgspen.citations.memo import memoised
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
_INNER_CAPITAL = re.compile(r"\b(?=[^\W_]+?[A-Z])[^\W_]+")
_CAPITAL_HINT = re.compile(r"[A-Z](?<=[^\W_].)")  # the same test, many times faster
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
        "title": _title(record.title),
        "booktitle": _escape(record.booktitle),
        "series" if record.booktitle else "journal": _escape(record.journal),
        "year": str(date.year) if date else "",
        "month": _MONTHS[date.month - 1] if date and date.month else "",
        "date": date.iso() if date and date.day else "",
        "volume": _escape(record.volume),
        "number": _escape(", ".join(filter(None, (record.issue, record.number)))),
        "pages": _escape(record.pages).replace("-", "--"),
        "edition": _escape(record.edition),
        "type": _escape(record.genre),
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


def _title(text: str) -> str:
    """Braces keep styles from lowering `DNA` or `tideLog`."""
    escaped = _escape(text)
    if text.isupper() or not _CAPITAL_HINT.search(escaped):
        return escaped
    return _INNER_CAPITAL.sub(r"{\g<0>}", escaped)


def _names(names: list[Name], et_al: bool) -> str:
    return " and ".join([*map(_name, names), *(["others"] if et_al and names else [])])


def _name(name: Name) -> str:
    if name.literal:
        return f"{{{_escape(name.literal)}}}"
    family, given, suffix = map(_name_part, (name.family, name.given, name.suffix))
    if " " in family and not given:
        family = f"{{{family}}}"
    family = f"{name.particle} {family}".lstrip()
    if suffix:
        return f"{family}, {suffix}, {given or '{}'}"
    return f"{family}, {given}" if given else family


@memoised
def _name_part(text: str) -> str:
    return f"{{{_escape(text)}}}" if _SPLITS_NAME.search(text) else _escape(text)
