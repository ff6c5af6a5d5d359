"""Remembers what a function makes of short texts: initials, years and volumes recur endlessly."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_LONGEST, _MOST = 24, 2**14


class _Answers(dict[str, T]):
    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, text: str) -> T:
        answer = self._function(text)
        if len(text) <= _LONGEST:
            if len(self) >= _MOST:
                self.clear()
            self[text] = answer
        return answer


def memoised(function: Callable[[str], T]) -> Callable[[str], T]:
    """Unlike `lru_cache`, it keeps no long text, so its memory is bounded. Answers are shared."""
    return _Answers(function).__getitem__
