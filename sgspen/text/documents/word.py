"""Reads the paragraphs of a Word file, with those in tables, citation fields and endnotes."""

from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from sgspen.files.archives import opened_archive
from sgspen.files.lines import Line, placed
from sgspen.files.sources import Source

_PARAGRAPH, _ROW, _CELL, _RUN = qn("w:p"), qn("w:tr"), qn("w:tc"), qn("w:r")
# Text that tracked changes took away, and second copies of text boxes for older programs.
_UNSEEN = (
    qn("w:del"),
    qn("w:moveFrom"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)


def word_lines(source: Source) -> list[Line]:
    """A line's number is that of its paragraph."""
    with opened_archive(source, "a Word file (.docx)") as stream:
        document = docx.Document(stream)
        parts = [document.element.body]
        for link in document.part.rels.values():
            if link.reltype == RELATIONSHIP_TYPE.ENDNOTES:
                parts.append(parse_xml(link.target_part.blob))
        paragraphs = [text for part in parts for text in _paragraphs(part)]
    numbered = enumerate(paragraphs, 1)
    return placed((number, line) for number, text in numbered for line in text.split("\n"))


def _paragraphs(element: Any) -> Iterator[str]:
    """Word's own numbered bibliography is a table, so a row of simple cells is one paragraph."""
    for child in element:
        if child.tag == _PARAGRAPH:
            yield _text(child)
            yield from _paragraphs(child)  # in text boxes
        elif child.tag == _ROW and _is_simple(child):
            yield " ".join(filter(None, map(str.strip, _paragraphs(child))))
        elif child.tag not in _UNSEEN:
            yield from _paragraphs(child)


def _is_simple(row: Any) -> bool:
    return len(list(row.iter(_PARAGRAPH))) <= len(list(row.iter(_CELL)))


def _text(element: Any) -> str:
    """Runs may stand within links, insertions and content controls."""
    parts = (child for child in element if child.tag not in _UNSEEN)
    return "".join(part.text if part.tag == _RUN else _text(part) for part in parts)
