"""Parts the works that physicists and chemists cite under one number: `[3] A, 1998; B, 2001.`"""

import re

from sgspen.citations.lists.patterns import has_year

_LETTER = r"\(?[b-z] ?\) ?(?=[^\W\d])"
_INITIALS_FIRST = (
    r"(?:[A-ZÀ-Þ]\.[ -]{0,2}){1,3}(?:[a-z]{2,3} ){0,2}[A-ZÀ-Þ][^\W\d]+\b(?!\. ?[A-Z\d])"
)
_SURNAME_FIRST = r"[A-ZÀ-Þ][^\W\d]+(?:-[^\W\d]+)?,? [A-Z]\.?[ ,.]"
_AUTHOR = rf"(?:[Ss]ee also )?(?:{_INITIALS_FIRST}|{_SURNAME_FIRST})"
_JOINT = re.compile(
    rf"(?<=[;.])\s{{0,3}}(?={_LETTER})"
    rf"|(?:(?<=[\d)\]];)|(?<=[\d)\]] ;))\s{{1,3}}(?={_AUTHOR})"
)
_PREPRINT = re.compile(r"arXiv|[a-z]/\d{7}")
_NUMBERED = re.compile(r"\s*[\[(]?\d")
_LONGEST = 20_000


def separate_works(text: str) -> list[str]:
    """Each part must have a date of its own."""
    if len(text) > _LONGEST or not _NUMBERED.match(text):
        return [text]
    works: list[str] = []
    start = 0
    for joint in _JOINT.finditer(text):
        if _is_dated(text[start : joint.start()]) and _is_dated(text[joint.end() :]):
            works.append(text[start : joint.start()])
            start = joint.end()
    return [*works, text[start:]]


def _is_dated(text: str) -> bool:
    return has_year(text) or bool(_PREPRINT.search(text))
