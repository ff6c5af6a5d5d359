"""Where the output goes, and in which format by default."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from sgspen.errors import InputError
from sgspen.files.writing import atomic_write, naming_failed_writes

FORMAT_OF_SUFFIX = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tagged": "tagged",
    ".txt": "tagged",
    ".conll": "conll",
    ".json": "csl",
    ".csl": "csl",
    ".bib": "bibtex",
    ".bibtex": "bibtex",
    ".ris": "ris",
}


def default_format(output: str | None) -> str:
    if output is None:
        return "table" if sys.stdout.isatty() else "jsonl"
    if format := FORMAT_OF_SUFFIX.get(Path(output).suffix.lower()):
        return format
    raise InputError(
        f"{output}: the extension names no format; use one of {', '.join(FORMAT_OF_SUFFIX)}, "
        "or pass --format"
    )


def refuse_to_overwrite(output: str, inputs: list[str]) -> None:
    if not Path(output).is_file():
        return
    target = Path(output).stat()
    for name in inputs:
        try:
            source = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
        except OSError:
            continue  # a string, or a file that reading will report
        if os.path.samestat(source, target):
            raise InputError(f"{output}: this is also an input; give -o another name")


@contextmanager
def destination(output: str | None) -> Iterator[TextIO]:
    """A file that is replaced only on success, or standard output."""
    if output is None and isinstance(sys.stdout, io.TextIOWrapper):
        # Files are UTF-8 in any locale; a terminal shows what it can.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    if output is None:
        with naming_failed_writes("standard output"):
            yield sys.stdout
    else:
        with atomic_write(output) as stream:
            yield stream
