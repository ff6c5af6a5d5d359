"""Runs functions of a model, in this process or in several others."""

import gc
import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, TypeVar

import sgspen
from sgspen.errors import InputError
from sgspen.signals import handling

T = TypeVar("T")
R = TypeVar("R")
_OBJECTS_BETWEEN_COLLECTIONS = 500_000
_AHEAD = 2
"""For each worker, how many items may be under way or waiting for their turn."""


class Workers(Protocol):
    def __call__(self, function: Callable[[Any, T], R], items: Iterable[T], /) -> Iterator[R]:
        """`function(model, item)` for each item, in order. Only the model is never pickled."""


def workers(folder: str | None, count: int) -> AbstractContextManager[Workers]:
    """One worker is this process. With more, this one never loads the model."""
    return _this_process(folder) if count == 1 else _other_processes(folder, count)


@contextmanager
def _this_process(folder: str | None) -> Iterator[Workers]:
    with ExitStack() as undo:
        # By default the collector would search libraries and each chunk again and again, in vain.
        undo.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        model = sgspen.load(folder)
        if torch := sys.modules.get("torch"):  # only some networks load it
            # The batches are too small to share out, and threads stall on a busy machine.
            undo.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(1)
        yield lambda function, items: (function(model, item) for item in items)


@contextmanager
def _other_processes(folder: str | None, count: int) -> Iterator[Workers]:
    """Each has a pipe of its own, so either end sees at once when the other dies.

    `ProcessPoolExecutor` shares one: it can hang when a worker is killed, and leaves orphans.
    """
    context = multiprocessing.get_context("spawn")  # the one method that every platform has
    processes: dict[Connection, BaseProcess] = {}
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, folder), daemon=True)
            # Inherited, so that Ctrl-C draws no traceback from a worker that is still starting.
            with theirs, handling(signal.SIG_IGN, "SIGINT"):
                process.start()
                processes[ours] = process
        yield lambda function, items: _in_order(processes, function, items)
    finally:
        for connection, started in processes.items():
            started.kill()
            connection.close()
        for started in processes.values():
            started.join()


def _serve(connection: Connection, folder: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows doesn't hand this down
    with suppress(EOFError, OSError):  # the command is gone
        try:
            with _this_process(folder) as run:
                while True:
                    function, item = connection.recv()
                    _send(connection, next(run(function, [item])))
        except InputError as error:
            connection.send(error)
            while True:  # to leave now would look like a crash
                connection.recv()


def _in_order(
    processes: dict[Connection, BaseProcess], function: Callable[[Any, T], R], items: Iterable[T]
) -> Iterator[R]:
    """A worker is sent an item only when idle, so the two ends never wait on each other."""
    idle = list(processes)
    busy: dict[Connection, int] = {}
    done: dict[int, R] = {}
    oldest = 0

    def collect(timeout: float | None) -> None:
        ready = wait(list(processes), timeout)
        for connection in filter(ready.__contains__, processes):
            with _talking_to(processes[connection]):
                result = connection.recv()
            if isinstance(result, InputError):
                raise result
            done[busy.pop(connection)] = result
            idle.append(connection)

    def finished() -> Iterator[R]:
        nonlocal oldest
        while oldest in done:
            oldest += 1
            yield done.pop(oldest - 1)

    for number, item in enumerate(items):
        collect(timeout=0)
        while not idle or number - oldest >= _AHEAD * len(processes):
            if idle and oldest in done:
                yield from finished()
            else:
                collect(timeout=None)
        connection = idle.pop()
        busy[connection] = number
        with _talking_to(processes[connection]):
            _send(connection, (function, item))
        yield from finished()
    while busy:
        collect(timeout=None)
        yield from finished()


def _send(connection: Connection, value: Any) -> None:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(3 * limit)  # pickling nested JSON goes deeper than reading it did
    try:
        connection.send(value)
    finally:
        sys.setrecursionlimit(limit)


@contextmanager
def _talking_to(process: BaseProcess) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        process.join(timeout=1)
        raise InputError(
            f"a worker ended early, with status {process.exitcode}; "
            "if memory ran out, use fewer --workers"
        ) from error
