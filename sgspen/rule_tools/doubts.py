"""Chooses the texts that are most worth labelling."""

from collections.abc import Sequence
from typing import Any

import numpy as np

_CANDIDATES = 4
"""For each text that is asked for, this many of the most doubted are considered."""


def most_worth_labelling(results: Sequence[Any], count: int) -> list[int]:
    """Positions in `results`, which are what `parse` returned, with the best first.

    Among the least confident texts it takes, each time, the one whose doubt falls most on words
    that no chosen text has, so that the labels teach different things.
    """
    usable = [i for i, result in enumerate(results) if result.text.strip() and not result.error]
    distinct = {" ".join(results[i].text.lower().split()): i for i in reversed(usable)}
    doubted = sorted(distinct.values(), key=lambda i: (results[i].confidence, i))
    words = {i: set(results[i].text.lower().split()) for i in doubted[: _CANDIDATES * count]}
    unseen = {i: len(own) for i, own in words.items()}
    holders: dict[str, list[int]] = {}
    for i, own in words.items():
        for word in own:
            holders.setdefault(word, []).append(i)

    chosen: list[int] = []
    while unseen and len(chosen) < count:
        best = max(
            unseen,
            key=lambda i: (1.01 - results[i].confidence) * np.sqrt(unseen[i] / len(words[i])),
        )
        chosen.append(best)
        del unseen[best]
        for word in words[best]:
            for other in unseen.keys() & holders.pop(word, ()):
                unseen[other] -= 1
    return chosen
