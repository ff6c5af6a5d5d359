"""Reads the dates of references."""

import re
from calendar import monthrange
from functools import lru_cache

from sgspen.citations.record import Date

_MONTH_NAMES = (
    "january jan janvier janv januar enero gennaio janeiro",
    "february feb février févr fév februar febrero febbraio fevereiro fev",
    "march mar mars märz marzo março",
    "april apr avril avr abril abr aprile",
    "may mai mayo maggio maio",
    "june jun juin juni junio giugno junho",
    "july jul juillet juil juli julio luglio julho",
    "august aug août agosto ago",
    "september sep sept septembre septiembre settembre setembro set",
    "october oct octobre oktober okt octubre ottobre outubro out",
    "november nov novembre noviembre novembro",
    "december dec décembre déc dezember dez diciembre dicembre dezembro",
)
_MONTHS = {name: i for i, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_FILLERS = {"de", "st", "nd", "rd", "th", "er", "of", "on", "le"}
_YEAR = re.compile(r"(?<!\d)(?:1[0-9]|20)\d\d(?!\d)")
_YEAR_FIRST = re.compile(r"\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)\b|\b(\d{4})-(0[1-9])\b")
_YEAR_LAST = re.compile(r"\b(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})\b")
_WORD = re.compile(r"\d+|[^\W\d_]+")


@lru_cache(maxsize=4096)
def read_date(text: str) -> tuple[Date | None, bool]:
    """The date in `text`, and whether it tells all: it doesn't for `Spring 2003` or `1990-94`.

    A day and month that could be swapped, as in `01/02/2024`, are left out.
    """
    if numeric := _numeric_date(text):
        return numeric, len(_WORD.findall(text)) == len(numeric.parts())
    years = list(_YEAR.finditer(text))
    if not years:
        return None, not _WORD.search(text)
    # In `[1867] 1976` the first year is that of the original.
    year = years[1] if len(years) > 1 and text[years[0].end()] == "]" else years[0]
    after = re.sub(r"^[a-z]\b", "", text[year.end() :])  # the letter of `2003a`
    words = [
        word
        for word in _WORD.findall(f"{text[: year.start()]} {after}".lower())
        if word not in _FILLERS
    ]
    months = [i for i, word in enumerate(words) if word in _MONTHS]
    if not months:
        return Date(int(year[0])), not words
    month = _MONTHS[words[months[0]]]
    # `2012 Mar;40` has a volume after the month.
    beside = [] if re.search(r"; ?\d", text) else words[max(months[0] - 2, 0) : months[0] + 2]
    day = next((int(word) for word in beside if word.isdecimal() and len(word) <= 2), None)
    date = _valid(int(year[0]), month, day) or Date(int(year[0]), month)
    return date, len(words) == len(date.parts()) - 1


def _numeric_date(text: str) -> Date | None:
    if match := _YEAR_FIRST.search(text):
        return _valid(*(int(group) for group in match.groups() if group))
    if match := _YEAR_LAST.search(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if match[2] == "." or first > 12 or first == second:
            return _valid(year, second, first)
        if second > 12:
            return _valid(year, first, second)
    return None


def _valid(year: int, month: int, day: int | None = None) -> Date | None:
    if not (1000 <= year < 2100 and 1 <= month <= 12):
        return None
    return Date(year, month, day) if day is None or 1 <= day <= monthrange(year, month)[1] else None
