"""Reads JSON Lines: one value a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from sgspen.errors import InputError


def json_values(lines: Iterable[tuple[int, str]], name: str) -> Iterator[tuple[int, Any]]:
    """The number and value of each line that isn't blank. NaN, as pandas writes it, is null."""
    for number, line in lines:
        if not line.strip():
            continue
        try:
            yield number, json.loads(line, strict=False, parse_constant=lambda _: None)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too large a value")
            raise InputError(
                f"{name}, line {number}: not valid JSON ({cause}); expected one object a line"
            ) from error
