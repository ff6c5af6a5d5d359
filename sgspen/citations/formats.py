"""Writes records as a bibliography, or as the rows of a spreadsheet."""

from collections.abc import Iterable, Iterator
from typing import Any

from sgspen.citations.bibtex import to_bibtex
from sgspen.citations.csl import to_csl
from sgspen.citations.keys import Keys
from sgspen.citations.record import Record
from sgspen.citations.ris import to_ris
from sgspen.errors import InputError
from sgspen.text.escaping import json_text

BIBLIOGRAPHY_FORMATS = ("csl", "bibtex", "ris")


def dumps(records: Iterable[Record], format: str) -> str:
    """A whole bibliography as `csl`, `bibtex` or `ris` text, with unique keys."""
    return "".join(bibliography(((record, {}) for record in records), format))


def bibliography(rows: Iterable[tuple[Record, dict[str, Any]]], format: str) -> Iterator[str]:
    """The text, piece by piece, of records and their carried columns. Empty rows are left out."""
    if format not in BIBLIOGRAPHY_FORMATS:
        raise InputError(f"format must be one of {', '.join(BIBLIOGRAPHY_FORMATS)}, not {format!r}")
    keys = Keys()
    keyed = (
        (record, keys.next(record), columns)
        for record, columns in rows
        if record.text.strip() or columns
    )
    if format == "csl":
        yield "["
        for i, row in enumerate(keyed):
            yield (",\n" if i else "\n") + json_text(to_csl(*row))
        yield "\n]\n"
    else:
        write = to_bibtex if format == "bibtex" else to_ris
        for row in keyed:
            yield write(*row) + "\n"


def to_row(record: Record) -> dict[str, str]:
    """Flat strings under the same keys for every record, for a spreadsheet or a data frame."""
    return {
        "marker": record.marker,
        "type": record.type if record.text.strip() else "",
        **{
            role: "; ".join(
                [name.inverted() for name in names] + ["et al."] * (role in record.et_al)
            )
            for role, names in record.roles().items()
        },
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
