"""`sgspen parse` beside CRFsuite, start-up included. `--scale` times very long inputs."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import NamedTuple

from common import AVX2_ALONE, IS_X86, rate, workload

from sgspen.errors import InputError

LARGE, SCALES = 50_000, (50_000, 1_000_000)
FORMATS = ("tagged", "jsonl", "bibtex", "csl")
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


def command(path: Path, format: str, workers: int = 1, settings: Mapping[str, str] = {}) -> Cost:
    arguments = [str(path), f"--format={format}", f"--workers={workers}", "-o", f"{path}.out"]
    started = time.perf_counter()
    printed = subprocess.check_output(
        [sys.executable, "-c", METER, sys.executable, "-m", "sgspen", "parse", *arguments],
        env=os.environ | settings,
    )
    processor, peak = map(float, printed.split())
    return Cost(time.perf_counter() - started, processor, peak * BYTES_IN_RSS_UNIT / 1e6)


def distinct(texts: list[str]) -> Iterator[str]:
    """Laps of the texts. Each changes a first long word, mostly a surname, so keys differ too."""
    for letters in product(ascii_lowercase, repeat=3):
        for text in texts:
            words = text.split(" ")
            at = next((j for j, word in enumerate(words) if word[:3].isalpha()), 0)
            words[at] = words[at][:2] + "".join(letters) + words[at][2:]
            yield " ".join(words) + "\n"


def main(folder: Path, scale: bool) -> None:
    crf, real, _ = workload()
    baseline = max(rate(crf, real, len(real)) for _ in range(5))
    print(f"{'CRFsuite, text to labels':<34}{baseline:9,.0f} a second of processor time")

    def written(count: int) -> Path:
        path = folder / f"{count}.txt"
        with path.open("w", encoding="utf-8") as stream:
            stream.writelines(islice(distinct(real), count))
        return path

    def report(name: str, count: int, cost: Cost) -> None:
        speed = count / cost.processor_seconds
        print(
            f"{f'{count:,} lines, {name}':<34}{speed:9,.0f} a second "
            f"{speed / baseline:6.2f}x CRFsuite {cost.megabytes:6.0f} MB",
            flush=True,
        )

    def report_wait(name: str, cost: Cost) -> None:
        print(f"{name:<34}{cost.seconds:9.2f} s, {cost.processor_seconds:.2f} of processor time")

    if scale:
        for count in SCALES:
            report("csl", count, command(written(count), "csl"))
        return

    one, many = written(1), written(LARGE)
    empty_cache = {"NUMBA_CACHE_DIR": str(folder / "compiled")}
    report_wait("One reference, the first time", command(one, "csl", settings=empty_cache))
    report_wait("One reference", min(command(one, "csl") for _ in range(4)))
    costs = {format: command(many, format) for format in FORMATS}
    for format, cost in costs.items():
        report(format, LARGE, cost)
    speed_up = costs["csl"].seconds / command(many, "csl", workers=2).seconds
    print(f"{'2 workers, csl':<34}{speed_up:9.2f}x one worker, by the clock")
    if IS_X86:
        command(one, "csl", settings=AVX2_ALONE)  # compiles
        report("csl, AVX2 alone", LARGE, command(many, "csl", settings=AVX2_ALONE))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true", help="time 50,000 and 1,000,000 lines")
    try:
        with TemporaryDirectory() as scratch:
            main(Path(scratch), parser.parse_args().scale)
    except InputError as error:
        print(f"The command line benchmark was skipped, since it needs Cora: {error}")
