"""Takes out of a title what is not part of it: "In", a medium tag and an edition."""

import re

_IN = re.compile(
    r"^(?:(?:[Ii]n|IN|[Dd]ans|[Ee]n|[Ee]m) ?: ?|(?:[Ii]n|[Dd]ans)(?: (?![Vv]i[tv]r?o)|$)"
    r"|(?:Paper p|P)resented at (?:the )?)"
)
_MEDIUM = re.compile(
    r" ?[\[［](?:(?P<code>[A-Z]|EB|DB|CP)(?:/(?:OL|CD|DK|MT))?"
    r"|(?i:(?:\w+ on (?:the )?)?internet|(?:serial )?online|www document|en ligne|en línea"
    r"|электронный ресурс|текст|dataset|data set|preprint|abstract|letter|editorial"
    r"|recurso eletrônico)"
    r"|(?P<genre>(?i:[^\[\]]{0,30}(?:thesis|dissertation|report))))[\]］]"
)
TYPE_OF_CODE = {
    "J": "article-journal",
    "M": "book",
    "C": "paper-conference",
    "D": "thesis",
    "R": "report",
    "EB": "webpage",
}
"""The letters that GB/T 7714 puts in brackets after a title."""
_ORDINAL = (
    r"\d{1,2}(?:st|nd|rd|th|d|e|ème|a|\.?ª|\.|-е)?|first|second|third|fourth|fifth|sixth|seventh"
    r"|eighth|ninth|tenth|rev(?:ised|\.)"
)
_EDITION = re.compile(
    rf"(?:^|[(\[]|(?<=[.,;] ))(?:({_ORDINAL}) ?"
    r"(?:[eé]d(?:ition|n|ición|ição)?|aufl(?:age)?|изд|版)\b"
    r"|(?:edition|ed\.|вып\.) ?(\d{1,2})\b)\.?[)\]]?",
    re.IGNORECASE,
)
_EDITION_HINT = re.compile("[eé]d|aufl|изд|вып|版")
_LONGEST_EDITION = 30
_WORD = re.compile(r"\w")


def without_in(text: str) -> str:
    """A container's title without the word or the slashes that lead to it."""
    return _IN.sub("", text.lstrip(" ,.(/–"))


def take_medium(text: str) -> tuple[str, str, str]:
    """The text without a closing tag such as `[Internet]`, its GB/T code, and a genre in it."""
    if "[" not in text and "［" not in text:
        return text, "", ""
    for match in _MEDIUM.finditer(text, 1):
        if not _WORD.search(text, match.end()):
            return text[: match.start()], match["code"] or "", match["genre"] or ""
    return text, "", ""


def take_edition(text: str, only_at_end: bool = False) -> tuple[str, str]:
    """The text without `2nd ed.` or `6. Aufl.`, and that edition."""
    start = max(len(text) - _LONGEST_EDITION, 0) if only_at_end else 0
    match = _EDITION_HINT.search(text[start:].lower()) and _EDITION.search(text, start)
    if not match or (only_at_end and _WORD.search(text, match.end())):
        return text, ""
    edition = match[1] or match[2]
    number = re.match(r"\d+", edition)
    return text[: match.start()] + text[match.end() :].lstrip(" .,"), number[
        0
    ] if number else edition
