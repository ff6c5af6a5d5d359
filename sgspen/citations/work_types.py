"""Tells what kind of work a record is, as a CSL type."""

import re

from sgspen.citations.record import Record
from sgspen.citations.titles import TYPE_OF_CODE

_THESIS = re.compile(
    r"thes[ie]s|th[èe]se|\btes(?:e|is?)\b|\bdiss|\bph\.? ?d|master|doctora|doutorado|mestrado"
    r"|mémoire|habilitation|diplom|bachelor|conclusão de curso|\bдис",
    re.IGNORECASE,
)
_UNPUBLISHED = re.compile(r"unpublished|manuscript", re.IGNORECASE)
_GATHERING = re.compile(r"\bconf\b|confer[eê]nc|symp|simp[oó]s|workshop", re.IGNORECASE)
_PROCEEDINGS = re.compile(
    r"(?i:\bproc\b|proceedings|congr[eè]s|meeting|colloqu|actes|\banais\b|\bactas\b|tagung"
    r"|advances in neural)|\b[A-Z]{3,}[ -]?['’]?\d\d"
)


def settle_container(record: Record) -> None:
    """Journals and proceedings have like names, so the other fields get the last word."""
    if record.journal and not record.booktitle:
        if not record.volume and not record.issue and _GATHERING.search(record.journal):
            record.booktitle, record.journal = record.journal, ""
    elif record.booktitle and not record.journal:
        is_numbered = record.volume and record.issue and not record.editor
        if is_numbered and not _GATHERING.search(record.booktitle):
            record.booktitle, record.journal = "", record.booktitle


def type_of(record: Record, medium_code: str = "") -> str:
    """`medium_code` is the reference's own word on it, such as the `M` of `[M]`."""
    if kind := TYPE_OF_CODE.get(medium_code):
        return "chapter" if kind == "book" and record.booktitle else kind
    if record.genre and _THESIS.search(record.genre):
        return "thesis"
    if record.booktitle:
        return "paper-conference" if _is_proceedings(record) else "chapter"
    if record.journal:
        return "article-journal"
    if _UNPUBLISHED.search(record.genre):
        return "manuscript"
    if record.arxiv and not record.url:
        return "article"
    if record.genre or record.number or (record.institution and not record.publisher):
        return "report"
    if record.publisher or record.location or record.isbn or record.edition:
        return "book"
    return "webpage" if record.url else "document"


def _is_proceedings(record: Record) -> bool:
    if _GATHERING.search(record.booktitle) or _PROCEEDINGS.search(record.booktitle):
        return True
    # A chapter is cited with its book's editors or imprint; `In CVPR, 2016` has neither.
    return not (
        record.editor or record.publisher or record.location or record.volume or record.edition
    )
