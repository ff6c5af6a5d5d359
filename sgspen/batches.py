"""Cuts a stream into lists that fit in memory, and takes even samples."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def batches(
    items: Iterable[T], size_of: Callable[[T], int], characters: int, count: int | None = None
) -> Iterator[list[T]]:
    """A batch ends once it has `count` items, or more than so many `characters`."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size > characters or len(batch) == count:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def spread(items: Sequence[T], count: int) -> list[T]:
    """At most `count` items, evenly spaced, since files are often sorted."""
    steps = min(count, len(items))
    return [items[step * len(items) // steps] for step in range(steps)]
