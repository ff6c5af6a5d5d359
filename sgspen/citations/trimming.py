"""Cleans a field's text and takes off the punctuation that set it apart."""

import re
import unicodedata

from ftfy.fixes import fix_latin_ligatures

from sgspen.text.files import ungarbled

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CLOSER_OF = dict(zip("([<\"“„«»‘'`‹「《", ")]>\"”“»«’''›」》", strict=True))
_BRACKETS = (("(", ")"), ("[", "]"), ("“", "”"), ("«", "»"))
_ABBREVIATION = re.compile(
    r"(?:\b[^\W\d_]\.[^\W\d_]|\b(?:Inc|Ltd|Co|Corp|Univ|Dept|Jr|Sr|etc|Mass|Calif|eds?)|\.\.)\.$"
)
_SHORTENED_WORD = re.compile(r"\b[A-Z]\w{0,11}\. ")
_EDGE = " ,;:/|，；：。"


def clean(text: str) -> str:
    """One line of composed characters, with no ligatures, controls or odd spaces."""
    if not text.isascii():
        text = _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", ungarbled(text)))
        text = fix_latin_ligatures(unicodedata.normalize("NFC", text))
        text = text.replace("‑", "-").replace("‐", "-")
    return " ".join(_CONTROL.sub(" ", _COLOUR_CODE.sub("", text)).split())


def trim(text: str, abbreviated: bool = False) -> str:
    """Removes separators, enclosing quotes and brackets, and a full stop that ends no abbreviation.

    With `abbreviated`, the stop stays if other words are shortened too, as in `J. Appl. Phys.`
    """
    if text.startswith("``"):
        text = text.replace("``", "“").replace("''", "”")
    while True:
        before = text
        text = text.strip(_EDGE).removeprefix(". ").removeprefix("– ").removeprefix("- ")
        text = text.removesuffix(" –").removesuffix(" -").removesuffix(" —")
        if text.endswith(".") and not _keeps_stop(text, abbreviated):
            text = text[:-1]
        text = _unwrapped(text)
        if text == before:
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
        if closer == left and "„" not in text or (closer == right and surplus < 0):
            return text[:-1]
        if opener == right and left != "«" or (opener == left and surplus > 0):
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
