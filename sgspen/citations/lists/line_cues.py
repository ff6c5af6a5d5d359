"""What one line of a bibliography says about where references begin and end.

Patterns see only the ends of a line, or run in one pass, so a huge line costs little.
"""

import re
import unicodedata

WIDEST_WRAPPED_LINE = 135

_HEADING = re.compile(
    r"[#*_=\s]*(?:(?:\d{1,2}|[IVX]{1,4})[.)]?\s+)?"
    r"(?:(?:selected?|cited|additional|supplementary|list of)\s)?"
    r"(?:references?(?:\s(?:cited|list|and notes))?|notes and references|bibliograph(?:y|ie)"
    r"|(?:works|literature|sources)\s(?:cited|consulted)|literature?|further reading|citations"
    r"|(?:(?:primary|secondary)\s)?sources|publications|literaturverzeichnis|quellen(?:verzeichnis)?"
    r"|r[ée]f[ée]rences(?:\sbibliographiques)?|refer[eê]ncias(?:\sbibliogr[áa]ficas)?"
    r"|bibliograf[ií][ae]|literatura|literatuur|referenties|kaynakça"
    r"|(?:список\s)?литератур[аы]|参考文献|참고문헌)"
    r"(?:\s\(continued\))?[*_=:.\s]*",
    re.IGNORECASE,
)
_FURNITURE = re.compile(r"[-=_*~]{3,}|(?i:page)\s\d{1,4}(?:\sof\s\d{1,4})?|-\s\d{1,4}\s-")
_YEAR = re.compile(r"(?<![\d./–-])(?:1[5-9]|20)\d\d(?!\d)|\bn\.\s?d\.|[Ii]n press|[Ff]orthcoming")
_CAPITAL = "[A-ZÀ-ÞĀ-ſΑ-ΩА-Я]"
_SURNAME = rf"(?:(?:[dv][aeio][nrls]?|la|le|ter)\s){{0,2}}{_CAPITAL}[\w'’-]+"
_AUTHOR = re.compile(
    r"[—–_-]{2,}|—[.,]"
    rf"|{_SURNAME}(?:\s{_SURNAME})?,\s?{_CAPITAL}(?:[.,]|\s\(|[^\W\d_A-Z]+(?:\.|,\sand|\s[A-Z]\.|\s\())"
    rf"|{_SURNAME}\s(?:{_CAPITAL}\.?-?){{1,3}}(?:[.,:]\s|\s\(?\d{{4}}|\set al|\sand\s)"
    rf"|(?:{_CAPITAL}\.[\s-]?){{1,3}}{_SURNAME}(?:[,:]\s\D|\sand\s|\set al|\s\(\d|\.\s\w+\s[a-z])"
    rf"|{_SURNAME}\s(?:[A-Z]\.\s)?{_SURNAME}(?:,|\sand)\s{_SURNAME}\s(?:[A-Z]\.\s)?{_SURNAME}[,.]"
)
_NAME_THEN_YEAR = re.compile(
    rf"{_CAPITAL}\D{{2,80}}(?:\(\d{{4}}[a-z]?\)[.:]|\.\s\d{{4}}[a-z]?\.)\s\D"
)
_INSIDE_REFERENCE = re.compile(
    r"(?:In|Proc|Proceedings|Journal|Retrieved|Accessed|Available|Edited|Eds?|Translated"
    r"|Reprinted|Paper|Vol|Pp|URL|DOI|ISBN|PMID)\b"
)
_DANGLING = re.compile(r"(?:[,;:&(\u00ad‐–-]|\b(?:and|of|the|[Ii]n|for|on|with|by|to|pp?\.))$")
_LINK = re.compile(r"://|www\.|\b10\.\d{4,9}/")


def is_heading(line: str) -> bool:
    return len(line) < 80 and bool(_HEADING.fullmatch(unicodedata.normalize("NFKC", line)))


def is_page_furniture(line: str) -> bool:
    """A rule, or a page number that says it is one."""
    return bool(_FURNITURE.fullmatch(line.strip()))


def has_year(line: str) -> bool:
    return bool(_YEAR.search(line))


def years(line: str) -> list[str]:
    return _YEAR.findall(line)


def opens_with_author(line: str) -> bool:
    start = unicodedata.normalize("NFKC", line.lstrip()[:120])
    return not _INSIDE_REFERENCE.match(start) and bool(
        _AUTHOR.match(start) or _NAME_THEN_YEAR.match(start)
    )


def could_be_whole(line: str) -> bool:
    """Weaker than an author and a year: references also open with a title or an organisation."""
    start = line.lstrip()[:200]
    return (
        has_year(line)
        and len(start.split()) >= 6
        and not (start[0].islower() or start[0].isdigit() or _INSIDE_REFERENCE.match(start))
    )


def dangles(line: str) -> bool:
    """Whether the line stops where no reference would."""
    return bool(_DANGLING.search(line.rstrip()[-12:]))


def ends_in_link(line: str) -> bool:
    return bool(_LINK.search(line.rsplit(None, 1)[-1]))


def closes(line: str) -> bool:
    """Whether the line stops where a reference could."""
    last = line.rstrip()[-1]
    return not dangles(line) and (last in '.)]>"”»。' or last.isdigit() or ends_in_link(line))


def stands_alone(previous: str, line: str) -> bool:
    """Whether `line` is a reference of its own, and no continuation."""
    if dangles(previous):
        return False
    if len(previous) > WIDEST_WRAPPED_LINE:
        return could_be_whole(line) or opens_with_author(line)
    if opens_with_author(line):
        return has_year(previous) and has_year(line)
    return has_year(previous) and could_be_whole(line) and too_long(previous, line)


def too_long(previous: str, line: str) -> bool:
    """Wrapping never leaves a line much shorter than the next."""
    return len(line) > max(1.3 * len(previous), 80) or len(line) > WIDEST_WRAPPED_LINE
