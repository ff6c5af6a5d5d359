"""One string to tag, and where it came from."""

from typing import Any, NamedTuple


class Entry(NamedTuple):
    """`line` is where the entry starts, from 1. `columns` holds the rest of its table row.

    An entry from a PDF has the `page` on which it starts, and its `line` is of that page.
    """

    text: str
    line: int
    columns: dict[str, Any]
    page: int | None = None
