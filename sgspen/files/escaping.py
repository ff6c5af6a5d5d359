"""Keeps users' text from acting as commands in a terminal or a spreadsheet."""

import json
import re
from typing import Any

# Controls other than tab and newline, overrides of text direction, and unpaired surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMBER = re.compile(r"[-+]\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


def visible(text: str) -> str:
    """Control characters are spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    """As `visible`, with a space for each run of white space."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return visible(" ".join(text.split()))


def json_text(value: Any) -> str:
    """JSON that is safe to print, and reads back unchanged."""
    text = _ENCODER.encode(value)
    if (text.isascii() and "\x7f" not in text) or text.isprintable():
        return text
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def spreadsheet_cell(value: Any) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if not isinstance(value, str):
        return "" if value is None else json_text(value)
    text = visible(value)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text
