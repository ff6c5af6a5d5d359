"""Reads the text of a web page, a line for each block of it."""

import re
from collections.abc import Iterator
from typing import Any

import lxml.etree
import lxml.html
from lxml.html import defs

from sgspen.errors import InputError
from sgspen.files.decoding import declared_encoding, decoded
from sgspen.files.lines import Line, placed
from sgspen.files.sources import Source

LARGEST_PAGE = 50 * 10**6

_UNSEEN = "//head|//script|//style|//noscript|//template|//nav|//button|//select|//svg"
_BACKLINKS = "//*[contains(@class, 'backlink')]"
_BLOCKS = (defs.block_tags | defs.html5_tags | {"body", "br"}) - {
    *("ins", "del", "time", "mark", "math", "ruby", "rt", "rp", "wbr"),
}
_ITEMS = "self::li or self::tr or @role='listitem' or contains(@class, 'csl-entry')"
_IS_ITEM = lxml.etree.XPath(f"boolean(self::*[{_ITEMS}])")
_LONGEST_ITEM = 2000
_XML_DECLARATION = re.compile(r"\s*<\?xml[^>\n]*>")

Piece = tuple[int, str]
"""Some text, and the line of the file on which its element starts."""


def html_lines(source: Source) -> list[Line]:
    data = source.contents(LARGEST_PAGE)
    text = "".join(decoded([data], source.name, source.encoding or declared_encoding(data)))
    parser = lxml.html.HTMLParser(remove_comments=True, remove_pis=True)
    try:
        root = lxml.html.document_fromstring(_XML_DECLARATION.sub("", text, count=1), parser)
    except (lxml.etree.LxmlError, ValueError):  # it has no element
        return []
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError(f"{source.name}: damaged HTML, or nested too deeply; save it as text")
    for element in root.xpath(f"{_UNSEEN}|{_BACKLINKS}"):
        if element.getparent() is not None:
            element.drop_tree()
    return placed(_lines(_pieces(root, is_in_item=False)))


def _pieces(element: Any, is_in_item: bool) -> Iterator[Piece]:
    """Sites set a reference's parts in blocks of their own, so a list's item is one line."""
    number = element.sourceline or 1
    if element.tag == "pre":
        yield number, f"\n{element.text_content()}\n"
        return
    is_item = _IS_ITEM(element)
    edge = ""
    if is_item or element.tag in _BLOCKS:
        edge = " " if is_in_item and not is_item else "\n"
    if is_item:  # unless it only lays the page out
        is_in_item = len(_one_line(element.text_content())) < _LONGEST_ITEM
    yield number, edge + _one_line(element.text)
    for child in element:
        yield from _pieces(child, is_in_item)
        yield child.sourceline or number, _one_line(child.tail)
    yield number, edge


def _one_line(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")


def _lines(pieces: Iterator[Piece]) -> Iterator[tuple[int, str]]:
    start = 1
    parts: list[str] = []
    for number, text in pieces:
        for position, part in enumerate(text.split("\n")):
            if position and parts:
                yield start, " ".join("".join(parts).split())
                parts = []
            if parts:
                parts.append(part)
            elif part.strip():
                start, parts = number, [part]
