"""CSL-JSON, which Zotero, pandoc and citation processors read."""

from typing import Any

from sgspen.citations.record import Name, Record

_NAME_KEYS = ("family", "given", "non-dropping-particle", "suffix", "literal")


def to_csl(record: Record, key: str, columns: dict[str, Any] | None = None) -> dict[str, Any]:
    """One item. What CSL has no variable for, such as carried `columns`, is under `custom`."""
    container = record.booktitle or record.journal
    arxiv = f"arXiv:{record.arxiv}" if record.arxiv else ""
    custom: dict[str, Any] = {"confidence": round(record.confidence, 4)}
    if record.et_al:
        custom["et-al"] = record.et_al
    if columns:
        custom["columns"] = columns
    item: dict[str, Any] = {
        "id": key,
        "type": record.type,
        "author": list(map(_name, record.author)),
        "editor": list(map(_name, record.editor)),
        "translator": list(map(_name, record.translator)),
        "title": record.title,
        "container-title": container,
        "collection-title": record.journal if record.booktitle else "",
        "issued": record.date and {"date-parts": [record.date.parts()]},
        "accessed": record.accessed and {"date-parts": [record.accessed.parts()]},
        "volume": record.volume,
        "issue": record.issue,
        "page": record.pages,
        "edition": record.edition,
        "publisher": ", ".join(filter(None, (record.institution, record.publisher))),
        "publisher-place": record.location,
        "genre": record.genre,
        "number": record.number or arxiv,
        "DOI": record.doi,
        "URL": record.url or (record.arxiv and f"https://arxiv.org/abs/{record.arxiv}"),
        "ISBN": record.isbn,
        "PMID": record.pmid,
        "note": "; ".join([*record.notes, arxiv] if record.number and arxiv else record.notes),
        "custom": custom,
    }
    return {name: value for name, value in item.items() if value}


def _name(name: Name) -> dict[str, str]:
    family, given, particle, suffix, literal = name
    if family and given and not (particle or suffix or literal):
        return {"family": family, "given": given}
    return {part: value for part, value in zip(_NAME_KEYS, name, strict=True) if value}
