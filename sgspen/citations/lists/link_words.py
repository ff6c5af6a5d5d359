"""Removes the words of links and buttons, which come along with a list from a web page."""

import re
import string
from typing import Any

_WEB_ONLY = (
    r"Google\s?Scholar|(?:View|Go to|Free PMC|PMC free|Free)\s?(?:Article|PDF|in Scopus|Citation)"
    r"|PubMed/NCBI|PubMed\s(?:Central|Abstract)|(?:(?:CrossRef|Publisher|Free|Abstract/Free)\s)?"
    r"Full[\s-]?Text|Web of Science®?|Open\s?URL|Search in|Find it|Ref list|Back to text"
)
_ALSO_PRINTED = r"Cross\s?Ref|PubMed|Medline|MathSciNet|zbMATH|SPIRES|INSPIRE"
_ORDINARY = r"Article|Chapter|Book|CAS|ADS|MATH|DOI|PDF|Scopus|ISI|Links?|Abstract|Digital Library"
_BETWEEN = r"[\s|,·]*"
_WORD = rf"(?:\[\s?)?(?:{_WEB_ONLY}|{_ALSO_PRINTED}|{_ORDINARY})(?:\s?\])?"
_RUN = re.compile(rf"(?<![^\W\d])(?:{_WORD}{_BETWEEN}){{1,12}}$", re.IGNORECASE)
_IS_FROM_THE_WEB = re.compile(rf"{_WEB_ONLY}|\[\s?(?:DOI|Links)", re.IGNORECASE)
_IS_LINK = re.compile(rf"{_IS_FROM_THE_WEB.pattern}|{_ALSO_PRINTED}", re.IGNORECASE)
_BACKLINK = re.compile(r"( {0,8}(?:\d{1,4}\.\s?)?)[\^↑]\s*(?:Jump up(?: to:)?\s*)?")
_SPELLINGS = _WORD.lower()
_TAIL = 200


def without_link_words(text: str) -> str:
    """For a whole reference: Wikipedia's `^ a b c` before it, and `[PubMed]` after it."""
    return _without_run(_without_backlinks(text), _IS_LINK)


def without_web_words(text: str) -> str:
    """For a line that may be part of a reference. It keeps the link words that journals print."""
    return _without_run(_without_backlinks(text), _IS_FROM_THE_WEB)


def parsed_without_link_words(model: Any, texts: list[str]) -> list[Any]:
    """Link words that a text still ends in stay in it, but get no span and so reach no record."""
    parses = model.parse([_without_run(text, _IS_LINK) or text for text in texts])
    for parse, text in zip(parses, texts, strict=True):
        parse.text = text
    return parses


def is_only_link_words(text: str) -> bool:
    return len(text) < _TAIL and bool(_RUN.match(text.strip()))


def _without_run(text: str, evidence: re.Pattern[str]) -> str:
    if text.rstrip(" \t]|®")[-3:].lower() not in _SPELLINGS:  # which spares most texts the search
        return text
    run = _RUN.search(text, max(len(text) - _TAIL, 0))
    if not run or not evidence.search(run[0]):
        return text
    before = text[: run.start()].rstrip(" |\t")
    ends_a_title = before[-1:].isalpha() and not run[0].startswith("[") and "/" not in before[-40:]
    return text if ends_a_title else before


def _without_backlinks(text: str) -> str:
    found = _BACKLINK.match(text)
    if not found:
        return text
    rest = text[found.end() :]
    # The links run a, b, c... Any other short word is a name's, as in `de Vries`.
    for letter in string.ascii_lowercase:
        if not rest.startswith(f"{letter} "):
            break
        rest = rest[2:]
    return found[1] + rest
