"""CSL-JSON, which Zotero, pandoc and citation processors read."""

from typing import Any

from sgspen.citations.record import Name, Record


def to_csl(record: Record, key: str, columns: dict[str, Any] | None = None) -> dict[str, Any]:
    """One item. What CSL has no variable for, such as carried `columns`, is under `custom`."""
    container = record.booktitle or record.journal
    arxiv = f"arXiv:{record.arxiv}" if record.arxiv else ""
    notes = record.notes + record.et_al_notes()
    if arxiv and record.number:
        notes.append(arxiv)
    custom: dict[str, Any] = {"confidence": round(record.confidence, 4)}
    if record.et_al:
        custom["et-al"] = record.et_al
    if columns:
        custom["columns"] = columns
    item: dict[str, Any] = {
        "id": key,
        "type": record.type,
        **{role: _names(names, role in record.et_al) for role, names in record.roles().items()},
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
        "note": "; ".join(notes),
        "custom": custom,
    }
    return {name: value for name, value in item.items() if value}


def _names(names: list[Name], et_al: bool) -> list[dict[str, str]]:
    written = list(map(_name, names))
    if et_al and names:
        # CSL has no mark for it, and one more name would be imported as a person.
        last = written[-1]
        if "literal" in last:
            last["literal"] += " et al."
        else:
            last["suffix"] = "et al."
    return written


def _name(name: Name) -> dict[str, str]:
    """Zotero reads only these keys. Citation processors find the particle and suffix in them."""
    if name.literal:
        return {"literal": name.literal}
    if not name.given:
        return {"family": f"{name.surname()} {name.suffix}".rstrip()}
    given = f"{name.given}, {name.suffix}" if name.suffix else name.given
    return {"family": name.surname(), "given": given}
