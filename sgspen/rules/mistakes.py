"""Mistakes in a rule file: their exception, and the nearest valid name."""

from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from sgspen.errors import InputError


class RuleFileError(InputError):
    """The message starts with `path:line`. `path` may be a file that the user's file extends.

    Either is None where it doesn't apply, as for a rule that was made in Python.
    """

    path: Path | None = None
    line: int | None = None
    """Counted from 1."""

    @classmethod
    def at(cls, path: Path | None, line: int | None, problem: str) -> "RuleFileError":
        place = f"{path}:{line}" if line else path
        error = cls(f"{place}: {problem}" if path else problem)
        error.path, error.line = path, line
        return error


def suggest(wrong: str, valid: Collection[str]) -> str:
    """The nearest valid name, as the end of an error message."""
    nearest = get_close_matches(wrong, list(valid), n=1, cutoff=0.5)
    return f"did you mean {nearest[0]!r}?" if nearest else f"expected one of {', '.join(valid)}"
