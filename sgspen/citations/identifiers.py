"""Finds DOIs, links, arXiv ids, ISBNs, PMIDs and access dates, whatever they were tagged as."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from sgspen.citations.trimming import clean

_AVAILABLE = (
    r"(?:\b(?:(?:available|retrieved)(?:\sonline)?(?:\s(?:at|from|on))?|disponível\sem"
    r"|disponible\s(?:sur|en)|url|from)\s?:?\s{0,3})?<?"
)
_ARXIV_ID = r"(?:\d{4}\.\d{4,5}|[a-z-]{2,10}(?:\.[a-z]{2})?/\d{7})(?:v\d{1,2})?"
# What follows a space that a line break left in a DOI. After a full stop, which may also end the
# DOI, it has to look like neither a word nor a year nor a number that counts something.
_REST_OF_DOI = (
    r"(?<=[-/_])\s[^\s\"“”:]+(?!\S)"
    r"|(?<=\.)\s(?!(?:19|20)\d\d[a-z]?\W*(?:\s|$)|www\.|pp?\.|\d+\W*\s|\d+pp?\b)"
    r"(?=(?-i:[a-z\d])[\w.()-]*\d|\d)[\w./()-]+(?!\S)"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th|er)?"
_MONTH = r"[^\W\d]{3,10}\.?"
_IDENTIFIER = re.compile(
    rf"{_AVAILABLE}(?:\bdoi\s?:?\s{{0,3}})?(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/\s?)?"
    r"(?:(?<![\w.])|(?<=doi))(?P<doi>10\.\d{4,9}(?:/\s?|%2F)[^\s\"“”]+"
    rf"(?:{_REST_OF_DOI}){{0,2}})"
    rf"|(?:\barxiv\s(?:preprint|e-prints?),?\s)?"
    rf"(?:\barxiv\s?:?\s?|{_AVAILABLE}(?:https?://)?arxiv\.org/(?:abs|pdf)/|\babs/|\b(?=[a-z-]{{2,10}}/\d{{7}}\b))"
    rf"(?P<arxiv>{_ARXIV_ID})(?:\.pdf)?(?:\s?\[[\w.-]{{2,20}}\])?"
    rf"|{_AVAILABLE}(?P<url>(?:\b(?:https?|ftp)://|\bwww\.)[^\s<>\"“”]+)"
    r"|\b(?:e-?)?isbn(?:-?1[03])?\s?:?\s?(?P<isbn>(?:97[89][-‐‑– ]?)?(?:\d[-‐‑– ]?){9}[\dx])\b"
    r"|\b(?P<bare_isbn>97[89](?:-?\d){10})\b"
    r"|\b(?:pubmed\s)?(?:pmid|pubmed(?:\sid)?)\s?:?\s?(?P<pmid>\d{1,9})\b"
    r"|\b(?:(?:last|date)\s)?(?:accessed|retrieved|visited|viewed|cited|consulté|acesso|abgerufen)"
    r"(?:\s(?:on|le|em|am))?\s?:?\s(?P<accessed>"
    rf"(?:{_DAY}\.?\s)?{_MONTH}(?:\s{_DAY})?,?\s\d{{4}}|\d{{4}},?\s{_MONTH}(?:\s{_DAY})?\b"
    r"|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4})",
    re.IGNORECASE,
)
# Most references have no identifier, and this is many times faster than the full pattern.
_HINT = re.compile(
    r"10\.\d{4}|://|www\.|arxiv|abs/|/\d{7}|isbn|97[89]-?\d|pmid|pubmed"
    r"|accessed|retrieved|visited|viewed|cited|consulté|acesso|abgerufen"
)
_LONGEST_LEAD_IN = len("available online from :   <doi :   dx.doi.org/ ")
_DOI_IN_URL = re.compile(r"/doi/(?:[a-z]+/)?(10\.\d{4,9}/[^?#]+)")
_ARXIV_LINK = re.compile(r"https?://\S+")
BARE_ARXIV_ID = re.compile(r"\d{4}\.\d{4,5}(?:v\d{1,2})?")


class Identifier(NamedTuple):
    """`start` and `end` also take in the words that announce it, such as `doi:`."""

    kind: str
    value: str
    start: int
    end: int


def find_identifiers(text: str) -> Iterator[Identifier]:
    """In order. A kind is `doi`, `url`, `arxiv`, `isbn`, `pmid` or `accessed`."""
    lower = text.lower()
    if not (hint := _HINT.search(lower)):
        return
    start = hint.start() - (len(lower) - len(text)) - _LONGEST_LEAD_IN  # `İ` lowers to two
    for match in _IDENTIFIER.finditer(text, max(start, 0)):
        kind = str(match.lastgroup)
        value, end = match[kind], match.end()
        if kind in ("doi", "url"):
            value = _without_closing_punctuation(value)
            end = match.start(kind) + len(value)
            if text.startswith(">", end):
                end += 1
        value = clean(value)
        if kind == "doi":
            value = clean(unquote(value)).replace(" ", "").replace("–", "-")
        elif kind == "url" and (doi := _DOI_IN_URL.search(value)):
            yield Identifier("doi", clean(unquote(doi[1])), match.start(), match.start())
        elif kind == "arxiv" and (link := _ARXIV_LINK.search(match[0])):
            yield Identifier("url", clean(link[0]), match.start(), match.start())
        yield Identifier(kind.removeprefix("bare_"), value, match.start(), end)


def _without_closing_punctuation(link: str) -> str:
    """Brackets that opened inside the link are part of it, as in `10.5555/a(12)`."""
    surplus = {
        right: link.count(right) - link.count(left) for left, right in ("()", "[]", "<>", "{}")
    }
    end = len(link)
    while link[end - 1] in ".,;:'’»" or surplus.get(link[end - 1], 0) > 0:
        end -= 1
        if link[end] in surplus:
            surplus[link[end]] -= 1
    return link[:end]
