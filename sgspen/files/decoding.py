"""Turns the bytes of users' files into text."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from sgspen.errors import InputError

_CHUNK_SIZE = 2**20
_DECLARATION = re.compile(rb"""(?i)<(?:\?xml|meta)[^>]*(?:encoding|charset)=["']?([\w.-]+)""")


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """The decoded contents of a file. A missing, unreadable or binary one is an `InputError`."""
    try:
        with Path(path).open("rb") as stream:
            chunks = iter(partial(stream.read, _CHUNK_SIZE), b"")
            return "".join(decoded(chunks, str(path), encoding))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def decoded(
    chunks: Iterable[bytes],
    name: str,
    encoding: str | None = None,
    on_guess: Callable[[str], None] | None = None,
) -> Iterator[str]:
    """The text of a file called `name`, with `\\n` for every line ending and no byte order mark.

    Unless `encoding` is given, the first chunk that isn't plain ASCII settles it. If that takes a
    guess, `on_guess` is told.
    """
    decoder = _decoder(encoding or "ascii")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line, is_first = 1, True
    for chunk in chain(filter(None, chunks), [b""]):
        if encoding is None and (not chunk.isascii() or (is_first and b"\0" in chunk)):
            encoding = _detected(chunk, name)
            decoder = _decoder(encoding)
            if on_guess and not encoding.lower().startswith("utf"):
                on_guess(encoding)
        state = decoder.getstate()
        try:
            text = newlines.decode(decoder.decode(chunk, final=not chunk), final=not chunk)
        except UnicodeError as error:
            decoder.setstate(state)
            line += newlines.decode(_sound_start(decoder, chunk), final=True).count("\n")
            raise InputError(
                f"{name}, line {line}: a byte here is not valid {str(encoding).upper()}; mend it, "
                "or name the file's encoding with --encoding"
            ) from error
        if is_first:
            text, is_first = text.lstrip("\ufeff"), False
            if text.startswith("%PDF-"):
                raise _not_text(name)
        if "\0" in text:
            line += text.count("\n", 0, text.index("\0"))
            raise _not_text(f"{name}, line {line}")
        line += text.count("\n")
        yield text


def declared_encoding(data: bytes) -> str | None:
    """What XML or HTML says of itself. Unicode is left to detection: its claim is often stale."""
    found = _DECLARATION.search(data[:2048])
    try:
        name = codecs.lookup(found[1].decode()).name if found else "utf"
    except LookupError:
        return None
    if name.startswith("utf") or _is_mostly_utf8(data):
        return None
    return "cp1252" if name in ("iso8859-1", "ascii") else name  # as browsers read them


def _detected(data: bytes, name: str) -> str:
    if b"\0" not in data and _is_mostly_utf8(data):
        return "utf-8"
    import chardet

    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        max_bytes=len(data),
        prefer_superset=True,
    )
    if found["encoding"] is None:
        raise _not_text(name)
    return found["encoding"]


def _is_mostly_utf8(data: bytes) -> bool:
    """One stray byte makes chardet choose another encoding, which would garble every letter."""
    sound = data.decode("utf-8", "ignore")
    stray_bytes = len(data) - len(sound.encode())
    return len(sound) - len(sound.encode("ascii", "ignore")) >= stray_bytes


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs that aren't for text, such as zlib
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError):
        raise InputError(
            f"unknown encoding {encoding!r}; give a name such as utf-8, cp1252 or shift_jis"
        ) from None


def _sound_start(decoder: codecs.IncrementalDecoder, chunk: bytes) -> str:
    """The text before the first bad byte."""
    pieces = []
    for position in range(len(chunk)):
        try:
            pieces.append(decoder.decode(chunk[position : position + 1]))
        except UnicodeError:
            break
    return "".join(pieces)


def _not_text(place: str) -> InputError:
    return InputError(f"{place}: not plain text but a binary file; save it as UTF-8 text")
