"""Writes a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from sgspen.errors import InputError


@contextmanager
def atomic_write(path: str | Path) -> Iterator[TextIO]:
    """A UTF-8 stream whose contents replace `path` only if the block ends without an error."""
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
        try:
            stream = draft.open("x", encoding="utf-8", newline="")
        except OSError as error:
            raise InputError(f"{path}: cannot write: {error.strerror}") from error
        with stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):  # it is gone, or was never made
            draft.unlink()
