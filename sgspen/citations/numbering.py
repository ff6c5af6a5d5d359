"""Reads volumes, issues, pages and report numbers."""

import re
from functools import lru_cache
from typing import NamedTuple

from sgspen.citations.trimming import trim

_DASH = re.compile(r" ?[-–—−‒―]+ ?")
_NUMBER = r"(?:[A-Z]{0,2} ?\d+[A-Za-z]?|[IVXLC]+|(?!v\.)[ivxlc]+)\b(?:[-/]\d+\b)?"
_VOLUME = re.compile(rf"\b(?i:vol(?:ume|s)?|v|tome|t|bd|band|jg|jahrgang|том|т|卷)[. ]*({_NUMBER})")
_ISSUE = re.compile(
    r"(?:\b(?i:nos?|nr|n|num|núm|number|numéro|issue|iss|heft|h|fasc|вып|ausgabe|nᵒ)"
    rf"[. ]*[°º]?|№|#) ?({_NUMBER})"
)
_BRACKETED = re.compile(r"\(([^()]+)\)?")
_BARE = re.compile(rf"\b{_NUMBER}")
_VOLUME_COUNT = re.compile(r"^\W*(\d+ (?:vols|volumes|Bde|Bände)\b)")
_LEADING_YEAR = re.compile(r"((?:19|20)\d\d) ?; ?(?=\w)")
_SUPPLEMENT = re.compile(r"\b(?i:suppl(?:ement)?|pt|part)\b\.?(?: ?\w{1,3}\b)?")
_CLOSING_PAGES = re.compile(r": ?(\w{1,8}-\w{1,8})\W*$")
# After a comma, a small number is more likely an issue.
_CLOSING_PAGE = re.compile(r"(?:: ?|(?<=\d), (?=1[3-9]|[2-9]\d|\d{3}))([A-Za-z]?\d+)\W*$")
_PAGE_WORD = re.compile(
    r"^(?:(?i:art(?:icle)?\.?(?: (?:no|number|id))?|pages?|pp|págs?|pgs?|seiten?|стр|с)\b"
    r"|pp?(?=\d)|[pP](?=[. ])|[Ss]\.)[.: ]*"
)
_PAGE = r"[A-Za-z]{0,3}\d+(?:\.e\d+|[A-Za-z])?|[ivxlc]+"
_PAGE_RANGE = re.compile(rf"({_PAGE})(?:-({_PAGE}))?")
_PAGE_LIST = re.compile(rf"(?:{_PAGE})(?:-(?:{_PAGE}))?(?:, ?(?:{_PAGE})(?:-(?:{_PAGE}))?)*")
_ONLINE_RANGE = re.compile(r"(\d+\.e)(\d+)-e?(\d+)")
"""Pages that follow a printed one online, as in `120.e1-9`."""
_NUMBER_RANGE = re.compile(r"([A-Za-z]*)(\d+)-(\d+)")
_USUAL_PAGES = re.compile(r"(?:pp?\. ?|pages )?(\d+)[-–](\d+)[.,]?")
_RANGE_IN_TEXT = re.compile(r"(?<![\w-])[A-Za-z]?\d+-[A-Za-z]?\d+(?![\w-])")
_PAGE_COUNT = re.compile(r"\d ?(?:pp?|pages|[Ssсf])\b")
_REPORT_NUMBER = re.compile(r"(?:\b(?i:nos?|nr|number)\b\.?:?|#|№)? ?(?<![^ .#№])([\w/–.-]*\d\S*)$")


class Numbering(NamedTuple):
    """`rest` is whatever was not understood."""

    volume: str = ""
    issue: str = ""
    pages: str = ""
    year: str = ""
    rest: str = ""


@lru_cache(maxsize=4096)
def read_volume(text: str, dated: bool = False, paged: bool = False) -> Numbering:
    """Reads `12(3)`, `vol. 12, no. 3`, `12.3` or `2017;12(3):45-9`.

    In a reference that is `dated` elsewhere, the `1994` of `263(1994)` is an issue. In one that is
    `paged` elsewhere, so is the `3` of `12:3`.
    """
    text = _DASH.sub("-", text.replace("（", "(").replace("）", ")"))

    def take(pattern: re.Pattern[str]) -> str:
        nonlocal text
        if not (match := pattern.search(text)):
            return ""
        text = f"{text[: match.start()]} {text[match.end() :]}"
        return match[match.lastindex or 0].strip()

    extent = take(_VOLUME_COUNT)
    year = take(_LEADING_YEAR)
    volume, issue = take(_VOLUME), take(_ISSUE)
    pages = take(_CLOSING_PAGES) or ("" if paged else take(_CLOSING_PAGE))
    if not issue and (volume or not text.lstrip().startswith("(")):
        issue = take(_BRACKETED)
        if not dated and re.fullmatch(r"(?:1[89]|20)\d\d", issue):
            year, issue = issue, ""
    issue = issue or take(_SUPPLEMENT)
    volume = volume or take(_BARE)
    if not issue and "/" in volume:
        first, _, second = volume.partition("/")
        is_double_volume = first.isdecimal() and len(first) < 5 and second == str(int(first) + 1)
        if not is_double_volume:
            volume, issue = first, second
    issue = issue or take(_BARE)
    text = f"{extent} {text}"
    rest = trim(" ".join(text.split())) if re.search(r"\w", text) else ""
    return Numbering(volume, issue, read_pages(pages)[0], year, rest)


def read_pages(text: str) -> tuple[str, str]:
    """The pages, with ranges in full (`1666-72` is `1666-1672`), and any text that says more."""
    if usual := _USUAL_PAGES.fullmatch(text):
        return _in_full(f"{usual[1]}-{usual[2]}"), ""
    whole = trim(text)
    text = _DASH.sub("-", trim(_PAGE_WORD.sub("", whole)))
    if _PAGE_LIST.fullmatch(text) and not _PAGE_COUNT.search(text):
        return ", ".join(_in_full(part.strip()) for part in text.split(",")), ""
    if match := _RANGE_IN_TEXT.search(text):
        return _in_full(match[0]), whole
    if _PAGE_COUNT.search(text) or not re.search(r"\d", text):
        return "", whole if text else ""
    return text, ""


def _in_full(pages: str) -> str:
    if online := _ONLINE_RANGE.fullmatch(pages):
        return f"{online[1]}{online[2]}-{online[1]}{online[3]}"
    match = _NUMBER_RANGE.fullmatch(pages)
    if not match:
        return pages
    prefix, first, last = match.groups()
    if len(last) < len(first):
        last = first[: -len(last)] + last
        if last < first:
            return pages
    return f"{prefix}{first}-{prefix}{last}"


def page_bounds(pages: str) -> tuple[str, str]:
    """The first and last page of a single range. Anything else is all in the first."""
    match = _PAGE_RANGE.fullmatch(pages)
    return (match[1], match[2] or "") if match else (pages, "")


def read_report(text: str) -> tuple[str, str]:
    """`Technical Report TR-12` is a genre and a number."""
    match = _REPORT_NUMBER.search(text) if len(text) < 200 else None
    if not match:
        return text, ""
    return trim(text[: match.start()], abbreviated=True), match[1]
