"""Keeps a training corpus's cost tables on disk, since its regexes can take many seconds."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile

import numpy as np
import regex

from sgspen.compiling import digest_of_sources
from sgspen.files.cache import cached_file
from sgspen.files.writing import WriteError
from sgspen.rules.kinds import RuleSet
from sgspen.rules.tables import Tables
from sgspen.tokens.splitting import Tokens

FEWEST_TOKENS = 50_000
FILES_KEPT = 20
_PACKAGE = Path(__file__).parents[1]


def stored_tables(rules: RuleSet, tokens: Tokens, compute: Callable[[], Tables]) -> Tables:
    """What `compute` returns, now or in an earlier run with the same rules, texts and code."""
    if len(tokens.starts) < FEWEST_TOKENS:
        return compute()
    computed: list[Tables] = []

    def write(stream: BinaryIO) -> None:
        computed.append(compute())
        np.savez_compressed(stream, **computed[0]._asdict())

    code = [digest_of_sources(_PACKAGE / folder) for folder in ("rules", "tokens")]
    libraries = [regex.__version__, unicodedata.unidata_version]
    inputs = [code, libraries, rules.to_dict(), list(tokens.texts)]
    with suppress(WriteError):  # a full disk is no reason not to train
        path = cached_file("tables", inputs, write)
        if computed:
            _remove_oldest(path.parent)
        elif stored := _read(path):
            return stored
    return computed[0] if computed else compute()


def _read(path: Path) -> Tables | None:
    """A damaged file fails the archive's checksums, and is removed."""
    try:
        with path.open("rb") as stream, np.load(stream) as archive:
            if member := archive.zip.testzip():  # NumPy may stop reading short of a checksum
                raise BadZipFile(member)
            tables = Tables(**archive)
    except Exception:  # damage can raise anything
        path.unlink(missing_ok=True)
        return None
    with suppress(OSError):
        path.touch()
    return tables


def _remove_oldest(folder: Path) -> None:
    with suppress(OSError):  # another run may be doing the same
        files = sorted(folder.glob("[0-9a-f]" * 32), key=lambda path: -path.stat().st_mtime)
        for path in files[FILES_KEPT:]:
            path.unlink()
            path.with_suffix(".lock").unlink(missing_ok=True)
