"""Parsing speed on one core beside CRFsuite, on distinct references that no model trained on."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import sgspen
from sgspen.citations.restyling import restyle
from sgspen.data import Cora
from sgspen.errors import InputError
from sgspen.reports.baselines import gold_crf

LARGE = 50_000


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    best = float("inf")
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        best = min(best, time.perf_counter() - started)
    return best


def main() -> None:
    data = Cora(rules="citations-plain", num_labeled=300, wide=True)
    crf, tagger = gold_crf(data), sgspen.load()
    real = [example.text for name in data.split_names("val") for example in data.examples(name)]
    texts = list(dict.fromkeys(e.text for e in restyle(tagger.parse(real), LARGE, seed=1)))

    baseline = 10_000 / seconds(partial(crf, texts[:10_000]), 2)
    print(f"{'CRFsuite, text to labels':<34}{baseline:9,.0f} a second")

    def report(name: str, rate: float, against: float = baseline) -> None:
        print(f"{name:<34}{rate:9,.0f} a second {rate / against:6.2f}x CRFsuite")

    cold = min(seconds(partial(sgspen.load().parse, real)) for _ in range(3))
    report(
        f"parse(), {len(real)} real, new tagger",
        len(real) / cold,
        len(real) / seconds(partial(crf, real), 3),
    )
    report(f"parse(), {len(texts):,}", len(texts) / seconds(partial(tagger.parse, texts), 2))
    hundreds = [texts[start : start + 100] for start in range(0, 5000, 100)]
    report("parse(), 100 at a time", 5000 / seconds(lambda: list(map(tagger.parse, hundreds)), 2))
    report(
        "parse(), 1 at a time", 1000 / seconds(lambda: [tagger.parse([t]) for t in texts[:1000]], 2)
    )

    with TemporaryDirectory() as folder:
        many, one = Path(folder, "many.txt"), Path(folder, "one.txt")
        many.write_text("\n".join(texts), encoding="utf-8")
        one.write_text(real[0], encoding="utf-8")

        def command(path: Path, form: str) -> None:
            arguments = ["parse", path, "--layout=lines", f"--format={form}", "-o", f"{folder}/out"]
            subprocess.run([sys.executable, "-m", "sgspen", *arguments], check=True)

        for form in ("jsonl", "csl", "bibtex"):
            report(
                f"sgspen parse, {len(texts):,}, {form}",
                len(texts) / seconds(partial(command, many, form)),
            )
        start_up = seconds(partial(command, one, "table"), 3)
        print(f"{'sgspen parse, 1, with start-up':<34}{start_up:9.2f} s")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        print(f"The parsing benchmark was skipped, since it needs Cora: {error}")
