"""Turns a request to stop into an exception, so that temporary files and workers are removed."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType
from typing import Any, NoReturn

Handler = Callable[[int, FrameType | None], None] | signal.Handlers
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


class Stopped(SystemExit):
    """A signal asked the process to stop. The exit status is 128 plus its number."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number
        super().__init__(self.status)


def stop(number: int, frame: FrameType | None) -> NoReturn:
    raise Stopped(number)


def stopping_cleanly() -> AbstractContextManager[None]:
    return handling(stop, *STOP_SIGNALS)


def handle(handler: Handler, *names: str) -> dict[int, Any]:
    """Returns the handlers that it replaced. A signal that the platform lacks, or that is ignored
    as under `nohup`, is left alone."""
    if threading.current_thread() is not threading.main_thread():
        return {}
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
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
