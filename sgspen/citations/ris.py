"""RIS, which EndNote, Mendeley and Zotero import."""

from typing import Any

from sgspen.citations.numbering import page_bounds
from sgspen.citations.record import Date, Record
from sgspen.citations.trimming import clean

_TYPES = {
    "article-journal": "JOUR",
    "paper-conference": "CPAPER",
    "chapter": "CHAP",
    "book": "BOOK",
    "report": "RPRT",
    "thesis": "THES",
    "manuscript": "UNPB",
    "webpage": "ELEC",
}
_ROLE_TAGS = {"author": "AU", "editor": "A2", "translator": "A4"}


def to_ris(record: Record, key: str, columns: dict[str, Any] | None = None) -> str:
    """One record, ending in a newline. What RIS has no tag for is in `N1` notes."""
    first_page, last_page = page_bounds(record.pages)
    # A whole book's A2 is its series editor.
    tags = {**_ROLE_TAGS, "editor": "A3"} if record.type == "book" else _ROLE_TAGS
    notes = [
        *record.notes,
        *(f"The list of {role}s ends with et al." for role in record.et_al),
        record.arxiv and f"arXiv:{record.arxiv}",
        record.pmid and f"PMID: {record.pmid}",
        *(f"{name}: {value}" for name, value in (columns or {}).items()),
    ]
    fields = [
        ("TY", _TYPES.get(record.type, "GEN")),
        ("ID", key),
        *((tags[role], n.inverted()) for role, names in record.roles().items() for n in names),
        ("TI", record.title),
        ("T2", record.booktitle or record.journal),
        ("T3", record.journal if record.booktitle else ""),
        ("PY", str(record.date.year) if record.date else ""),
        ("DA", _date(record.date) if record.date and record.date.month else ""),
        ("VL", record.volume),
        ("IS", record.issue),
        ("SP", first_page),
        ("EP", last_page),
        ("ET", record.edition),
        ("PB", ", ".join(filter(None, (record.institution, record.publisher)))),
        ("CY", record.location),
        ("M3", record.genre),
        ("M1", record.number),
        ("SN", record.isbn),
        ("DO", record.doi),
        ("UR", record.url or (record.arxiv and f"https://arxiv.org/abs/{record.arxiv}")),
        ("Y2", _date(record.accessed) if record.accessed else ""),
        *(("N1", note) for note in notes),
    ]
    # A line break in a value would start a tag of its own.
    return "".join(f"{tag}  - {clean(value)}\n" for tag, value in fields if value) + "ER  - \n"


def _date(date: Date) -> str:
    return "/".join(f"{part:02d}" if part else "" for part in date) + "/"
