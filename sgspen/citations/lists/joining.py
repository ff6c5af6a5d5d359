"""Joins the wrapped lines of a reference."""

import re
from collections.abc import Container

from sgspen.citations.lists.hyphens import CONJUNCTIONS, only_breaks_the_line
from sgspen.citations.lists.patterns import ends_in_link

_LINK_TAIL = re.compile(
    r"(?!https?:|www\.|doi|\(|arXiv|PMID)(?:[A-Za-z\d]*[/_=#%]|[\w-]+\.\w|[\w()-]*\d[\w()-]*[.,]?$)"
)
_LINK_OPENING = re.compile(r"(?i)(?:https?:/?|www\.|(?:doi:|doi\.org/)10\.\d*)$")
_DOI_OPENING = re.compile(r"10\.\d*")
_DOI_REST = re.compile(r"\d*/\w")


def join_lines(lines: list[str], compounds: Container[str]) -> str:
    """One line is left as typed. Words, ranges and links that a break split are mended."""
    if len(lines) == 1:
        return lines[0]
    parts = [lines[0].strip()]
    in_link = ends_in_link(parts[0])
    for line in map(str.strip, lines[1:]):
        before, after = parts[-1].rsplit(None, 1)[-1], line.split(None, 1)[0]
        is_one_link = _opens_link(before, after) or (in_link and _continues_link(before, after))
        if is_one_link:
            glue = ""
        elif before[-1] == "\u00ad" or (
            before[-1] in "-‐" and only_breaks_the_line(before, after, compounds)
        ):
            parts[-1], glue = parts[-1][:-1], ""
        elif len(before) > 1 and before[-1] in "-‐‑–" and after not in CONJUNCTIONS:
            glue = ""
        else:
            glue = " "
        in_link = ends_in_link(line) or (is_one_link and after == line)
        parts += [glue, line]
    return "".join(parts)


def _opens_link(before: str, after: str) -> bool:
    """The break comes before the link can be known by its look."""
    is_doi = _DOI_OPENING.fullmatch(before) and _DOI_REST.match(after)
    return bool(is_doi or _LINK_OPENING.search(before[-30:]))


def _continues_link(before: str, after: str) -> bool:
    if before[-1] in "-_=" or before.endswith("//") or re.match(r"[./_-]\w", after):
        return True
    if before[-1] == "/" and re.fullmatch(r"[a-z\d][\w-]*\.?", after) and after[-1] == ".":
        return True
    if re.search(r"10\.\d{4,9}/$", before[-20:]):
        return True
    is_year = re.fullmatch(r"(?:19|20)\d\d[a-z]?[.,]?", after)
    return before[-1] in "/.?&" and not is_year and bool(_LINK_TAIL.match(after[:200]))
