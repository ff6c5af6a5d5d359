"""The folder for results that are dear to compute, and are filed under a hash of their inputs."""

import hashlib
import json
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import platformdirs
from filelock import FileLock

from sgspen.files.writing import atomic_write


def cached_file(kind: str, inputs: Any, write: Callable[[BinaryIO], None]) -> Path:
    """A file that `write` has filled, now or in an earlier run with the same `inputs`."""
    path = _folder(kind) / hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:32]
    with FileLock(path.with_suffix(".lock")):  # DDP's processes all ask at once
        if not path.exists():
            with atomic_write(path) as stream:
                write(stream.buffer)
    return path


def _folder(kind: str) -> Path:
    root = os.environ.get("SGSPEN_CACHE") or platformdirs.user_cache_dir("sgspen")
    folder = Path(root, kind).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it tells of users' texts
    except OSError:
        return Path(_scratch().name)
    return folder if os.access(folder, os.W_OK) else Path(_scratch().name)


@cache
def _scratch() -> TemporaryDirectory[str]:
    """Stands in for a cache that can't be written, until the process ends."""
    return TemporaryDirectory(prefix="sgspen-")
