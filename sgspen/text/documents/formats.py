"""Tells a document's format, and calls its reader. Each reader's library is imported on use."""

from pathlib import Path

from sgspen.errors import InputError
from sgspen.files.archives import is_zip
from sgspen.files.lines import Line
from sgspen.files.sources import Source
from sgspen.files.workbooks import is_workbook
from sgspen.text.other_formats import markup_format

_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"


def document_format(source: Source) -> str | None:
    """`PDF`, `Word` or `HTML`, or None for plain text and tables."""
    opening = source.opening()
    if opening.lstrip().startswith(b"%PDF-"):
        return "PDF"
    if opening.startswith(_OLD_OFFICE_FILE):
        raise InputError(
            f"{source.name}: an older Office file, or one with a password; save it as .docx or "
            ".xlsx, with no password"
        )
    if is_zip(source):
        return None if is_workbook(source) else "Word"
    suffix = Path(source.name).suffix.lower()
    if suffix == ".pdf" and b"%PDF-" in opening[:1024]:
        return "PDF"
    if (
        suffix in _HTML_SUFFIXES
        or markup_format(opening[:4096].decode("utf-8-sig", "ignore")) == "HTML"
    ):
        return "HTML"
    return None


def document_lines(source: Source, format: str) -> list[Line]:
    """The lines that aren't blank, in reading order. A document with none is an `InputError`."""
    if format == "PDF":
        from sgspen.text.documents.pdf import pdf_lines as read
    elif format == "Word":
        from sgspen.text.documents.word import word_lines as read
    else:
        from sgspen.text.documents.html import html_lines as read
    if not (lines := read(source)):
        raise InputError(f"{source.name}: this {format} file holds no text")
    return lines
