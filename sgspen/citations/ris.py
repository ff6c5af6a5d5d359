"""RIS, which EndNote, Mendeley and Zotero import."""

from typing import Any

from sgspen.citations.numbering import page_bounds
from sgspen.citations.record import Date, Name, Record
from sgspen.citations.trimming import clean

_TYPES = {
    "article-journal": "JOUR",
    "paper-conference": "CPAPER",
    "chapter": "CHAP",
    "book": "BOOK",
    "report": "RPRT",
    "thesis": "THES",
    "manuscript": "MANSCPT",
    "webpage": "ELEC",
}
_ROLE_TAGS = {"author": "AU", "editor": "A2", "translator": "A4"}
_WHOLE_WORKS = ("book", "thesis", "manuscript")
"""Their SP is read as the number of pages."""


def to_ris(record: Record, key: str, columns: dict[str, Any] | None = None) -> str:
    """One record, with CRLF line ends. What its type has no tag for is in `N1` notes."""
    notes = record.notes + record.et_al_notes()
    pages, issue, standard_number, other_number = record.pages, record.issue, record.isbn, ""
    if pages and record.type in _WHOLE_WORKS:
        notes.append(f"Pages: {pages}")
        pages = ""
    if issue and record.type == "chapter":  # its IS is the number of volumes
        notes.append(f"Issue: {issue}")
        issue = ""
    if record.type == "report":
        standard_number = record.number
        notes.append(record.isbn and f"ISBN: {record.isbn}")
    else:
        other_number = record.number
    notes += [record.arxiv and f"arXiv:{record.arxiv}", record.pmid and f"PMID: {record.pmid}"]
    notes += [f"{name}: {value}" for name, value in (columns or {}).items()]

    first_page, last_page = page_bounds(pages)
    # A whole book's A2 is its series editor.
    tags = {**_ROLE_TAGS, "editor": "A3"} if record.type == "book" else _ROLE_TAGS
    fields = [
        ("TY", _TYPES.get(record.type, "GEN")),
        ("ID", key),
        *((tags[role], _name(name)) for role, names in record.roles().items() for name in names),
        ("TI", record.title),
        ("T2", record.booktitle or record.journal),
        # Zotero takes a paper's T2 for the meeting's name, and C3 for the proceedings.
        ("C3", record.booktitle if record.type == "paper-conference" else ""),
        ("T3", record.journal if record.booktitle else ""),
        ("PY", str(record.date.year) if record.date else ""),
        ("DA", _date(record.date) if record.date and record.date.month else ""),
        ("VL", record.volume),
        ("IS", issue),
        ("SP", first_page),
        ("EP", last_page),
        ("ET", record.edition),
        ("PB", ", ".join(filter(None, (record.institution, record.publisher)))),
        ("CY", record.location),
        ("M3", record.genre),
        ("M1", other_number),
        ("SN", standard_number),
        ("DO", record.doi),
        ("UR", record.url or (record.arxiv and f"https://arxiv.org/abs/{record.arxiv}")),
        ("Y2", _date(record.accessed) if record.accessed else ""),
        *(("N1", note) for note in notes),
    ]
    # A line break in a value would start a tag of its own.
    return "".join(f"{tag}  - {clean(value)}\r\n" for tag, value in fields if value) + "ER  - \r\n"


def _name(name: Name) -> str:
    """Readers split any name at its first comma, so an organisation's become dashes."""
    return name.literal.replace(",", " - ") or name.inverted()


def _date(date: Date) -> str:
    return "/".join(f"{part:02d}" if part else "" for part in date) + "/"
