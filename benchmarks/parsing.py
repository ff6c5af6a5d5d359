"""Parsing speed on one core beside CRFsuite, on distinct references that no model trained on."""

import gc
import time
from collections.abc import Callable, Sequence
from itertools import pairwise

from common import workload

import sgspen
from sgspen.errors import InputError
from sgspen.tokens.splitting import tokenize

LARGE = 100_000
Parser = Callable[[Sequence[str]], object]


def seconds(make: Callable[[], Parser], texts: list[str], at_once: int, repeats: int) -> float:
    """The best processor time. Each repeat has a new parser, so that no text is seen twice."""
    times = []
    for _ in range(repeats):
        parse = make()
        gc.collect()
        started = time.process_time()
        for first in range(0, len(texts), at_once):
            results = parse(texts[first : first + at_once])
        gc.collect(0)  # the collection that is due for what the last call made
        times.append(time.process_time() - started)
        del results
    return min(times)


def ours() -> Parser:
    return sgspen.load().parse


def cut(texts: list[str], length: int, count: int) -> list[str]:
    """The texts run together, and cut into `count` pieces of `length` tokens."""
    whole = " ".join(texts)
    starts = tokenize([whole]).starts[::length][: count + 1]
    return [whole[a:b] for a, b in pairwise(starts)]


def main() -> None:
    crf, real, texts = workload(LARGE + LARGE // 10)
    texts = texts[:LARGE]

    print(f"{'References a second':<30}{'parse()':>9}{'CRFsuite':>10}{'Ratio':>7}{'ms a call':>11}")
    for name, some, at_once, repeats in (
        (f"{len(texts):,} in one call", texts, LARGE, 2),
        (f"{len(real)} real, in one call", real, LARGE, 5),
        ("100 at a time", texts[:10_000], 100, 3),
        ("1 at a time", texts[:1000], 1, 3),
    ):
        rate = len(some) / seconds(ours, some, at_once, repeats)
        fewer = some[:10_000]
        baseline = len(fewer) / seconds(lambda: crf, fewer, at_once, repeats)
        call = 1000 * min(at_once, len(some)) / rate
        print(f"{name:<30}{rate:9,.0f}{baseline:10,.0f}{rate / baseline:7.2f}{call:11.2f}")

    print(f"\n{'Microseconds a token':<30}{'together':>9}{'1 at a time':>13}")
    for length in (40, 100, 200, 500, 1000, 2000):
        pieces = cut(texts[:10_000], length, 200_000 // length)
        together = seconds(ours, pieces, LARGE, 3) / len(pieces)
        fewer = pieces[: len(pieces) // 5]
        alone = seconds(ours, fewer, 1, 3) / len(fewer)
        name = f"texts of {length:,} tokens"
        print(f"{name:<30}{1e6 * together / length:9.2f}{1e6 * alone / length:13.2f}")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        print(f"The parsing benchmark was skipped, since it needs Cora: {error}")
