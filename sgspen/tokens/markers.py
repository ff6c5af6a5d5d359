"""The markers that open the items of a list: `[12]`, `12.`, `(3)`, `[Smi97]` and bullets."""

import re

# Years are left alone: `(1999)` and `2003.` open references whose author is left out.
_NUMBER = r"(?!(?:1[5-9]|20)\d\d)\d{1,5}"
# A key holds a digit or is in capitals; `[Anonymous]` and `[A translated title]` are not keys.
_KEY = (
    r"(?:[^\W\d_][^\[\]\d\n]{0,40}\d{1,4}[a-z]?|[A-Z][A-Z+]{0,5}"
    r"|[A-Z][a-z]?[A-Z][A-Za-z+]{0,4})"
)

LIST_MARKER = re.compile(
    r"\s*(?:"
    rf"\[ ?(?:\d{{1,5}}[a-z]?|{_KEY}) ?\][.:]?"
    rf"|\({_NUMBER}[a-z]?\)\.?"
    rf"|{_NUMBER}(?:\.\)|[.)])(?!\d)"
    rf"|{_NUMBER}(?=\t)|{_NUMBER} ?[-–](?= +[^\W\d])"
    r"|[•◦▪▫■□●○‣⁃∙·►▸➢\uf0b7\uf0a7]"
    r"|[-*–](?=\s+\w)"
    r")"
)
"""Use with `match`, which takes in leading white space, and none after the marker."""


def marker_end(text: str) -> int:
    """Where a text's leading list marker ends, or 0 if it has none."""
    found = LIST_MARKER.match(text)
    return found.end() if found else 0


def without_marker(text: str) -> str:
    """A marker gives way to spaces, so that offsets still index the text as typed."""
    end = marker_end(text)
    return " " * end + text[end:] if end else text
