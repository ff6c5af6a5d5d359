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
from publishing import publish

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

    def written(count: int) -> Path:
        path = folder / f"{count}.txt"
        with path.open("w", encoding="utf-8") as stream:
            stream.writelines(islice(distinct(real), count))
        return path

    def row(name: str, count: int, cost: Cost) -> list[str]:
        speed = count / cost.processor_seconds
        return [name, f"{speed:,.0f}", f"{speed / baseline:.1f}", f"{cost.megabytes:.0f}"]

    headings = ["References a second", "Times CRFsuite", "Peak memory (MB)"]
    if scale:
        rows = [row(f"{n:,} lines", n, command(written(n), "csl")) for n in SCALES]
        publish("parsing-scale", ["`sgspen parse` to CSL-JSON", *headings], rows)
        return

    one, many = written(1), written(LARGE)
    empty_cache = {"NUMBA_CACHE_DIR": str(folder / "compiled")}
    waits = {
        "The first time on a machine": command(one, "csl", settings=empty_cache),
        "After that": min(command(one, "csl") for _ in range(4)),
    }
    rows = [[name, f"{cost.seconds:.2f}"] for name, cost in waits.items()]
    publish("start-up", ["One reference to CSL-JSON", "Seconds"], rows)

    costs = {f"`{format}`": command(many, format) for format in FORMATS}
    if IS_X86:
        command(one, "csl", settings=AVX2_ALONE)  # compiles
        costs["`csl`, with AVX2 alone"] = command(many, "csl", settings=AVX2_ALONE)
    shared = command(many, "csl", workers=2)
    costs["`csl`, `--workers 2`, by the clock"] = shared._replace(processor_seconds=shared.seconds)
    rows = [row(name, LARGE, cost) for name, cost in costs.items()]
    publish("command-line", ["`sgspen parse`", *headings], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true", help="time 50,000 and 1,000,000 lines")
    try:
        with TemporaryDirectory() as scratch:
            main(Path(scratch), parser.parse_args().scale)
    except InputError as error:
        print(f"The command line benchmark was skipped, since it needs Cora: {error}")
