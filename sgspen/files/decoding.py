"""Turns the bytes of users' files into text."""

import re
from pathlib import Path

from ftfy import fix_encoding, guess_bytes

from sgspen.errors import InputError

_MOJIBAKE = re.compile("[Â-ÅÎ-Ñâã-é][\x80-¿ŒœŠšŸŽžƒˆ˜–—‘-•…‰‹›€™]")


def decode(data: bytes, name: str) -> str:
    """The text of a file called `name`, with `\\n` for every line ending and no BOM."""
    try:
        text, _ = guess_bytes(data)
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: damaged UTF-16 text at byte {error.start}") from error
    if "\0" in text or text.startswith("%PDF-"):
        raise InputError(
            f"{name}: not plain text (a binary file, or UTF-16 with no byte order mark); "
            "save it as UTF-8 text"
        )
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | Path) -> str:
    """The decoded contents of a file. A missing, unreadable or binary one is an `InputError`."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    return decode(data, str(path))


def ungarbled(text: str) -> str:
    """Undoes a reading of UTF-8 as Windows-1252: `MÃ¼ller` becomes `Müller`."""
    return fix_encoding(text) if not text.isascii() and _MOJIBAKE.search(text) else text
