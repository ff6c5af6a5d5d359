"""What `parse` accepts, and how much of it goes through a network at once."""

from collections.abc import Iterable
from typing import Any

from sgspen.batches import batches

_CHARACTERS_AT_ONCE, _TEXTS_AT_ONCE = 400_000, 50_000


def as_texts(values: Iterable[str | None]) -> list[str]:
    """None and NaN count as blank."""
    if isinstance(values, str | bytes):
        raise TypeError("parse() takes a list of strings; for one, call parse([text])[0]")
    if hasattr(values, "columns"):  # a table would yield its column names
        raise TypeError("pass one column of the table, such as table['text']")
    return [value if type(value) is str else _as_text(value) for value in values]


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or str(value) in ("nan", "<NA>"):  # pandas' blanks
        return ""
    raise TypeError(f"parse() takes strings, got {type(value).__name__}: {value!r:.60}")


def chunks(texts: list[str]) -> Iterable[list[str]]:
    """Runs of texts that are small enough for their arrays to stay in the processor's cache."""
    if 0 < len(texts) <= _TEXTS_AT_ONCE and sum(map(len, texts)) <= _CHARACTERS_AT_ONCE:
        return [texts]
    return batches(texts, len, _CHARACTERS_AT_ONCE, _TEXTS_AT_ONCE)
