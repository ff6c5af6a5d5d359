"""Writes records as a bibliography, or as the rows of a spreadsheet."""

from collections.abc import Iterable, Iterator
from typing import Any

from sgspen.citations.bibtex import to_bibtex
from sgspen.citations.csl import to_csl
from sgspen.citations.keys import Keys, key_stem
from sgspen.citations.record import Name, Record
from sgspen.citations.ris import to_ris
from sgspen.errors import InputError
from sgspen.files.escaping import json_text

BIBLIOGRAPHY_FORMATS = ("csl", "bibtex", "ris")
_KEY = "KEY"  # Every format puts the key before any of the user's text.

Unkeyed = tuple[str, str] | None
"""The stem of an entry's key, and its text. Only the whole list can make the key unique."""


def dumps(records: Iterable[Record], format: str) -> str:
    """A whole bibliography as `csl`, `bibtex` or `ris` text, with unique keys."""
    if format not in BIBLIOGRAPHY_FORMATS:
        raise InputError(f"format must be one of {', '.join(BIBLIOGRAPHY_FORMATS)}, not {format!r}")
    return "".join(bibliography([(unkeyed(record, {}, format) for record in records)], format))


def unkeyed(record: Record, columns: dict[str, Any], format: str) -> Unkeyed:
    """The entry for a record and its carried columns. An empty row has none."""
    if not (record.text.strip() or columns):
        return None
    if format == "csl":
        return key_stem(record), json_text(to_csl(record, _KEY, columns))
    if format == "bibtex":
        return key_stem(record), to_bibtex(record, _KEY, columns) + "\n"
    return key_stem(record), to_ris(record, _KEY, columns) + "\r\n"


def bibliography(batches: Iterable[Iterable[Unkeyed]], format: str) -> Iterator[str]:
    """The text of a whole list, a batch of entries at a time."""
    keys = Keys()
    keyed = (
        [text.replace(_KEY, keys.next(stem), 1) for stem, text in filter(None, batch)]
        for batch in batches
    )
    if format == "csl":
        yield "["
        for i, items in enumerate(filter(None, keyed)):
            yield (",\n" if i else "\n") + ",\n".join(items)
        yield "\n]\n"
    else:
        yield from map("".join, keyed)


def to_row(record: Record) -> dict[str, str]:
    """Flat strings under the same keys for every record, for a spreadsheet or a data frame."""
    return {
        "marker": record.marker,
        "type": record.type if record.text.strip() else "",
        **{role: _listed(names, role in record.et_al) for role, names in record.roles().items()},
        "title": record.title,
        "journal": record.journal,
        "booktitle": record.booktitle,
        "year": str(record.date.year) if record.date else "",
        "date": record.date.iso() if record.date else "",
        "volume": record.volume,
        "issue": record.issue,
        "pages": record.pages,
        "edition": record.edition,
        "publisher": record.publisher,
        "institution": record.institution,
        "location": record.location,
        "tech": f"{record.genre} {record.number}".strip(),
        "doi": record.doi,
        "url": record.url,
        "accessed": record.accessed.iso() if record.accessed else "",
        "arxiv": record.arxiv,
        "isbn": record.isbn,
        "pmid": record.pmid,
        "note": "; ".join(record.notes),
    }


def _listed(names: list[Name], et_al: bool) -> str:
    written = [name.inverted() for name in names]
    if et_al:
        written.append("et al.")
    return "; ".join(written)
