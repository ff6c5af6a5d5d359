"""Recognises files that are text, but hold something else than strings to read line by line."""

import re
from itertools import islice
from pathlib import Path

_RECORD_SUFFIXES = (".bib", ".bibtex", ".ris", ".nbib", ".enw", ".ciw")
_PREAMBLE_LINES = 30
_RECORD = re.compile(
    r"^[ \t]*(?:(?P<BibTeX>@[A-Za-z]+ ?[{(]\s*+[^\s,=]*+(?:,\s*+(?:[\w-]+\s*=|\})|\s*=))"
    r"|(?P<RIS>TY {1,2}- ?[A-Z]+ *$)|(?P<MEDLINE>PMID- ?\d)|(?P<EndNote>%0 [A-Z])"
    r"|(?P<Web_of_Science>PT [A-Z] *\nAU ))",
    re.MULTILINE,
)
_MARKUP = re.compile(
    r"\s*(?:(?P<RTF>\{\\rtf)|"
    r"(?P<HTML>(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*(?i:<!doctype html|<html))"
    r"|(?P<XML><\?xml)"
    r'|(?P<JSON>\[\s*(?:\{|"[^\n]*",?\n))|(?P<ARFF>(?:%.*\n\s*)*(?i:@relation)\s))'
)


def record_format(text: str, name: str) -> str | None:
    """The bibliographic format that the text is in. Comments or a preamble may come first."""
    if Path(name).suffix.lower() not in _RECORD_SUFFIXES:  # a paper may quote a record
        lines = text[:100_000].split("\n")
        telling = (line for line in lines if line.strip() and not line.startswith(("% ", "%%")))
        text = "\n".join(islice(telling, _PREAMBLE_LINES))
    found = _RECORD.search(text)
    return str(found.lastgroup).replace("_", " ") if found else None


def markup_format(text: str) -> str | None:
    found = _MARKUP.match(text)
    return found.lastgroup if found else None
