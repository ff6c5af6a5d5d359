"""Turns a request to stop into an exception, so that temporary files and workers are removed."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType
from typing import Any

Handler = Callable[[int, FrameType | None], None] | signal.Handlers


class Stopped(BaseException):
    """As `KeyboardInterrupt`, for other signals."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


def stopping_cleanly() -> AbstractContextManager[None]:
    def stop(number: int, frame: FrameType | None) -> None:
        raise Stopped(number)

    return handling(stop, "SIGTERM", "SIGHUP")


def handle(handler: Handler, *names: str) -> dict[int, Any]:
    """Returns the handlers that it replaced. A signal that the platform lacks, or that is ignored
    as under `nohup`, is left alone."""
    allowed = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in names if allowed and hasattr(signal, name)]
    return {
        number: signal.signal(number, handler)
        for number in numbers
        if signal.getsignal(number) not in (signal.SIG_IGN, None)
    }


@contextmanager
def handling(handler: Handler, *names: str) -> Iterator[None]:
    replaced = handle(handler, *names)
    try:
        yield
    finally:
        for number, former in replaced.items():
            signal.signal(number, former)
