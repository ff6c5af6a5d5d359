"""`sgspen parse` beside CRFsuite, start-up included. `--scale` adds very long inputs."""

import argparse
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import NamedTuple

from common import workload

from sgspen.cli.parsing.writers import FORMATS
from sgspen.errors import InputError

LARGE, FOR_WORKERS, SCALES = 50_000, 150_000, (100_000, 1_000_000)
# A child's peak memory starts from its parent's, so a small process stands between.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
BYTES_IN_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def command(path: Path, format: str, workers: int = 1) -> Cost:
    arguments = [str(path), f"--format={format}", f"--workers={workers}", "-o", f"{path}.out"]
    started = time.perf_counter()
    printed = subprocess.check_output(
        [sys.executable, "-c", METER, sys.executable, "-m", "sgspen", "parse", *arguments]
    )
    processor, peak = map(float, printed.split())
    return Cost(time.perf_counter() - started, processor, peak * BYTES_IN_RSS_UNIT / 1e6)


def distinct(texts: list[str], count: int) -> Iterator[str]:
    """Each further lap changes a first long word, mostly a surname, so keys differ too."""
    for i, text in enumerate(islice(cycle(texts), count)):
        words = text.split(" ")
        if lap := i // len(texts):
            at = next((j for j, word in enumerate(words) if word[:3].isalpha()), 0)
            words[at] = words[at][:2] + ascii_lowercase[lap] + words[at][2:]
        yield " ".join(words) + "\n"


def main(scale: bool) -> None:
    crf, _, texts = workload(LARGE)

    def crf_rate() -> float:
        started = time.process_time()
        crf(texts[:10_000])
        return 10_000 / (time.process_time() - started)

    baseline = max(crf_rate(), crf_rate())
    print(f"{'CRFsuite, text to labels':<34}{baseline:9,.0f} a second of processor time")

    with TemporaryDirectory() as folder:

        def written(count: int) -> Path:
            with Path(folder, "list.txt").open("w", encoding="utf-8") as stream:
                stream.writelines(distinct(texts, count))
            return Path(stream.name)

        def report(path: Path, count: int, format: str) -> None:
            cost = command(path, format)
            rate = count / cost.processor_seconds
            print(
                f"{f'sgspen parse, {count:,}, {format}':<34}{rate:9,.0f} a second "
                f"{rate / baseline:6.2f}x CRFsuite {cost.megabytes:6.0f} MB"
            )

        path = written(LARGE)
        for format in FORMATS:
            report(path, LARGE, format)

        path = written(1)
        start_up = min(command(path, "table").seconds for _ in range(3))
        print(f"{'sgspen parse, 1, with start-up':<34}{start_up:9.2f} s")

        path = written(FOR_WORKERS)
        one, two = (command(path, "csl", workers) for workers in (1, 2))
        for name, cost in (("1 worker", one), ("2 workers", two)):
            print(
                f"{f'{name}, {FOR_WORKERS:,}, csl':<34}{FOR_WORKERS / cost.seconds:9,.0f} a second "
                f"by the clock {one.seconds / cost.seconds:5.2f}x, "
                f"{cost.processor_seconds:.1f} processor seconds"
            )

        for count in SCALES if scale else ():
            report(written(count), count, "csl")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true", help="add 100,000 and 1,000,000 lines")
    try:
        main(parser.parse_args().scale)
    except InputError as error:
        print(f"The command line benchmark was skipped, since it needs Cora: {error}")
