"""Writes a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from sgspen.errors import InputError


class WriteError(InputError, OSError):
    """Is reported like bad input, and is still the system's error to code that cleans up."""


@contextmanager
def atomic_write(path: str | Path) -> Iterator[TextIO]:
    """A UTF-8 stream whose contents replace `path` only if the block ends without an error."""
    with naming_failed_writes(path):
        if Path(path).is_dir():
            raise InputError(f"{path}: cannot write, since it is a folder")
        if Path(path).exists() and not Path(path).is_file():
            # A device or a named pipe must be written to, never replaced.
            with Path(path).open("w", encoding="utf-8", newline="") as stream:
                yield stream
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("x", encoding="utf-8", newline="") as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):  # it is gone, or was never made
                draft.unlink()


@contextmanager
def naming_failed_writes(path: str | Path) -> Iterator[None]:
    """The system's error for a full disk names no file."""
    try:
        yield
    except (BrokenPipeError, WriteError):
        raise
    except OSError as error:
        raise WriteError(f"{path}: cannot write: {error.strerror or error}") from error
