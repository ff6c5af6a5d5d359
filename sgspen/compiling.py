"""Compiles Numba functions, and keeps the result on disk where that is possible."""

from typing import Any

from numba import njit


def compiled(**options: Any) -> Any:
    def decorate(function: Any) -> Any:
        try:
            return njit(cache=True, **options)(function)
        except RuntimeError:  # neither the install nor the user's cache folder is writable
            return njit(**options)(function)

    return decorate
