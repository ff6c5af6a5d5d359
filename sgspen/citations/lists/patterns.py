"""What a line of a bibliography may hold.

Patterns see only the ends of a line, or run in one pass, so a huge line costs little.
"""

import re
import unicodedata

_HEADING = re.compile(
    r"[#*_=\s]*(?:(?:(?:chapter|appendix)\s)?(?:\d{1,2}(?:\.\d{1,2})?|[IVX]{1,4}|[A-H])[.):]?\s+)?"
    r"(?:(?:selected?|cited|additional|supplementa(?:ry|l)|list of|notes and)\s)?"
    r"(?:references?(?:\s(?:cited|list|and notes))?|bibliograph(?:y|ie)"
    r"|(?:works|literature|sources)\s(?:cited|consulted)|literature?|citations"
    r"|(?:further|suggested|recommended)\sreadings?"
    r"|(?:(?:primary|secondary)\s)?sources|publications|literaturverzeichnis|quellen(?:verzeichnis)?"
    r"|r[ée]f[ée]rences(?:\sbibliographiques)?|refer[eê]ncias(?:\sbibliogr[áa]ficas)?"
    r"|bibliograf[ií][ae]|literatura|literatuur|referenties|kaynakça"
    r"|(?:список\s)?литератур[аы]|参考文献|참고문헌)"
    r"(?:\s\(continued\)|\s?\[edit\])?[*_=:.\s]*",
    re.IGNORECASE,
)
_LETTER_SPACING = re.compile(r"(?<=\b[A-Z]) (?=[A-Z])")
# The look behind comes second, since a pattern that opens with a digit is found much faster.
_YEAR = re.compile(r"[12](?<![\d./–-].)(?:(?<=1)[5-9]|(?<=2)0)\d\d(?!\d)")
_NO_YEAR_YET = re.compile(r"\bn\.\s?d\.|[Ii]n press|[Ff]orthcoming")
_DANGLING = re.compile(
    r"(?:[,;:&(\u00ad‐–-]|\b(?:and|of|the|[Ii]n|for|on|with|by|to)|(?<!\d )\bpp?\.)$"
)
_LINK = re.compile(r"://|www\.|\b10\.\d{4,9}/")


def is_heading(text: str) -> bool:
    """Of a list of references, as `References` or `7. Bibliography`."""
    if len(text) >= 80:
        return False
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if text[:1].islower() and text.endswith("."):  # the last word of a wrapped title
        return False
    return bool(_HEADING.fullmatch(text) or _HEADING.fullmatch(_LETTER_SPACING.sub("", text)))


def has_year(text: str) -> bool:
    return bool(_YEAR.search(text) or _NO_YEAR_YET.search(text))


def dangles(text: str) -> bool:
    """Whether the line stops where no reference would."""
    return bool(_DANGLING.search(text.rstrip()[-12:]))


def ends_in_link(text: str) -> bool:
    return bool(_LINK.search(text.rsplit(None, 1)[-1]))
