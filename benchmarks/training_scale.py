"""Memory and step time of `sgspen fit` as the pool grows, on one core. Needs no download.

python benchmarks/training_scale.py [SIZE ...]
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lightning import Callback, Trainer
from publishing import publish

import sgspen
from sgspen.cli.main import run
from sgspen.data import Sample, TextFile
from sgspen.data.batching import TrainingBatches
from sgspen.data.restyling import restyle
from sgspen.search import tagging_reward
from sgspen.tokens.splitting import MAX_TOKENS, tokenize

SIZES = (10_000, 100_000)
STEPS, WARM_UP = 300, 20


class StepClock(Callback):
    ends: list[float] = []

    def on_train_batch_end(self, trainer: Trainer, *_: Any) -> None:
        self.ends.append(time.process_time())


def distinct_references(count: int) -> list[str]:
    """The last is as long as a text may be."""
    parses = sgspen.load().parse(example.text for example in Sample().read()["train"])
    texts = {TextFile.identity(e.text): e.text for e in restyle(parses, count * 11 // 10, seed=0)}
    some = list(texts.values())[: count - 1]
    return [*some, " ".join(tokenize(some[:200]).words[:MAX_TOKENS])]


def measure(file: Path) -> None:
    """Runs in a process of its own, so that the peak of memory is this run's."""
    figures: dict[str, float] = {}
    compile_rules, one_pass = tagging_reward.compile_rules, TrainingBatches._one_pass

    def timed(rules: Any, labels: Any, matcher: Any) -> Any:
        started = time.process_time()
        tables = compile_rules(rules, labels, matcher)
        rate = len(matcher.tokens.texts) / (time.process_time() - started)
        figures.setdefault("texts compiled a second", rate)
        return tables

    def longest_first(self: TrainingBatches, number: int) -> list[list[int]]:
        """So that the peak includes the long text's batch, and the step time doesn't."""
        longest = self.lengths.argmax()
        return sorted(one_pass(self, number), key=lambda batch: longest not in batch)

    tagging_reward.compile_rules, TrainingBatches._one_pass = timed, longest_first
    options = ["--model=SGSPEN", "--data=TextFile", f"--data.train={file}", "--data.layout=plain"]
    options += [f"--trainer.max_steps={STEPS}", f"--trainer.default_root_dir={file.parent}"]
    options += ["--trainer.accelerator=cpu", "--trainer.callbacks+=__main__.StepClock"]
    if status := run(["fit", *options, "--trainer.logger=false"]):
        sys.exit(status)
    ends = StepClock.ends
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    figures["seconds to the first step"] = ends[0]
    figures["milliseconds a step"] = 1000 * (ends[-1] - ends[WARM_UP]) / (len(ends) - 1 - WARM_UP)
    figures["peak megabytes"] = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    file.with_suffix(".json").write_text(json.dumps(figures))


def main(sizes: list[int]) -> None:
    texts = distinct_references(max(sizes))
    rows = []
    for size in sizes:
        with TemporaryDirectory() as folder:
            file = Path(folder, "references.txt")
            file.write_text("\n".join(texts[-size:]), encoding="utf-8")
            command = [sys.executable, __file__, "--measure", file]
            empty_cache = os.environ | {"SGSPEN_CACHE": folder}
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=empty_cache)
            figures = json.loads(file.with_suffix(".json").read_bytes())
        rows.append(
            [f"{len(texts[-size:]):,} references", *(f"{v:,.0f}" for v in figures.values())]
        )
    headings = ["`sgspen fit`", *map(str.capitalize, figures)]
    publish("training-scale", headings, rows, keep=sizes == list(SIZES))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(Path(sys.argv[2]))
    else:
        main(list(map(int, sys.argv[1:] or SIZES)))
