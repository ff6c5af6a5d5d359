"""Pauses the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_PAUSING = Lock()


@contextmanager
def collector_paused() -> Iterator[None]:
    """For making many objects that all stay: it would search them again and again, in vain."""
    if not (gc.isenabled() and _PAUSING.acquire(blocking=False)):  # another thread has it in hand
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        _PAUSING.release()
