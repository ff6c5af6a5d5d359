"""Cleans a field's text and takes off the punctuation that set it apart."""

import re
import unicodedata

TERMINAL_CODE = re.compile(r"\x1b(?:\[[\d;:?]*[A-Za-z]|\(B|\]8;[^\x07\x1b\s]*(?:\x07|\x1b\\))")
"""Colours, the erasing that `grep --color` adds, and the wrappers of links."""
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06ĲĳŉǄ-ǌǱ-ǳ]")
_CLOSER_OF = dict(zip("([<\"“„«»‘'`‹「『《（", ")]>\"”“»«’''›」』》）", strict=True))
_BRACKETS = (("(", ")"), ("[", "]"), ("“", "”"), ("«", "»"))
_ABBREVIATION = re.compile(
    r"(?:\b[^\W\d_]\.[^\W\d_]|\b(?:Inc|Ltd|Co|Corp|Univ|Dept|Jr|Sr|etc|Mass|Calif|eds?)|\.\.)\.$"
)
_SHORTENED_WORD = re.compile(r"\b[A-Z]\w{0,11}\. ")
_EDGE = " ,;:/|，；：。．、"


def clean(text: str) -> str:
    """One line of composed characters, with no ligatures, controls or odd spaces."""
    if not text.isascii():
        if not text.isprintable():
            text = _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", text))
        text = _LIGATURE.sub(_spelled_out, unicodedata.normalize("NFC", text))
        text = text.replace("‑", "-").replace("‐", "-")
    if not text.isprintable():
        text = _CONTROL.sub(" ", TERMINAL_CODE.sub("", text))
    elif "  " not in text:
        return text.strip()
    return " ".join(text.split())


def _spelled_out(ligature: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", ligature[0])


def trim(text: str, abbreviated: bool = False) -> str:
    """Removes separators, enclosing quotes and brackets, and a full stop that ends no abbreviation.

    With `abbreviated`, the stop stays if other words are shortened too, as in `J. Appl. Phys.`
    """
    if text.startswith("``"):
        text = text.replace("``", "“").replace("''", "”")
    while not (text[:1].isalnum() and text[-1:].isalnum()):
        before = text
        text = text.strip(_EDGE)
        if text.startswith((".", "–", "-")):
            text = text.removeprefix(". ").removeprefix("– ").removeprefix("- ")
        if text.endswith(("–", "-", "—")):
            text = text.removesuffix(" –").removesuffix(" -").removesuffix(" —")
        if text.endswith(".") and not _keeps_stop(text, abbreviated):
            text = text[:-1]
        text = _unwrapped(text)
        if text == before:
            break
    return text


def _keeps_stop(text: str, abbreviated: bool) -> bool:
    if _ABBREVIATION.search(text[-8:]):
        return True
    last_word = text.rpartition(" ")[2][:-1]
    return (
        abbreviated
        and last_word.isalpha()
        and len(last_word) < 8
        and bool(_SHORTENED_WORD.search(text))
    )


def _unwrapped(text: str) -> str:
    if not text or (text[0].isalnum() and text[-1].isalnum()):
        return text
    opener, closer, inside = text[0], text[-1], text[1:-1]
    if len(text) > 1 and _CLOSER_OF.get(opener) == closer and _encloses(inside, opener, closer):
        return inside
    if opener in '"“„' and closer in '"”' and not re.search('["“”]', inside):
        return inside
    # A bracket or quote whose partner stands in the next field.
    for left, right in _BRACKETS:
        surplus = text.count(left) - text.count(right)
        if (closer == left and "„" not in text) or (closer == right and surplus < 0):
            return text[:-1]
        if (opener == right and left != "«") or (opener == left and surplus > 0):
            return text[1:]
    return text.strip('"') if text.count('"') == 1 else text


def _encloses(inside: str, opener: str, closer: str) -> bool:
    """False for `"Up" and "down"`, whose first quote closes early."""
    position = inside.find(closer)
    if position < 0 or closer in "'’":
        return True
    if opener == closer:
        return position == 0 or inside[position - 1] == " "
    return opener in inside[:position]
