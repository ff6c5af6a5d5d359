"""Compiles Numba functions, and keeps the result on disk where that is possible."""

import inspect
import logging
import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache

config: Any = numba.core.config  # its settings are made at run time
# With no allocation and no exception for a division, the code needs nothing of Numba's runtime.
_BARE: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(**options: Any) -> Any:
    return lambda function: _cached(numba.njit(**options)(function), FunctionCache)


def bare_kernel(function: Any) -> Any:
    """For parsing, where start-up counts. The function can't allocate or return an array."""
    return _cached(numba.njit(nogil=True, **_BARE)(function), _BareCache)


def bare_helper(inline: bool = False) -> Any:
    """For a function that only a `bare_kernel` in the same folder calls."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "forceinline": inline}
    return numba.njit(**options, **_BARE)


def _cached(dispatcher: Any, kind: type[FunctionCache]) -> Any:
    """Numba tries the install and then the user's cache folder. `SGSPEN_CACHE` comes last."""
    folders, chosen = [config.CACHE_DIR], config.CACHE_DIR
    if root := os.environ.get("SGSPEN_CACHE"):
        folders.append(str(Path(root, "compiled").expanduser()))
    for folder in folders:
        config.CACHE_DIR = folder
        try:
            dispatcher._cache = kind(dispatcher.py_func)
            break
        except RuntimeError:  # nothing is writable
            continue
        finally:
            config.CACHE_DIR = chosen
    else:
        if kind is _BareCache:
            _tell("can't write a cache, so parsing is compiled in every run; set SGSPEN_CACHE")
    return dispatcher


class _BareCache(FunctionCache):
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Numba's own first imports all that it can compile, which takes a quarter of a second."""
        try:
            if found := self._load_overload(sig, target_context):
                return found
        except Exception:  # a damaged file can raise anything
            with suppress(OSError):
                self.flush()
        _tell("compiling for this processor, which takes a few seconds, the first time only")
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # a full disk is no reason not to parse
            super().save_overload(sig, data)

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        """Numba notices a change to the function's own file, but not to its helpers'."""
        folder = Path(inspect.getfile(self._py_func)).parent
        return super()._index_key(sig, codegen), digest_of_sources(folder)


@cache
def digest_of_sources(folder: Path) -> str:
    return sha256(b"".join(map(Path.read_bytes, sorted(folder.glob("*.py"))))).hexdigest()


@cache
def _tell(message: str) -> None:
    """Once in a process."""
    logging.getLogger(__name__).warning("sgspen: %s", message)
