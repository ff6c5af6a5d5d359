"""Parsing speed on one core beside CRFsuite, on real references that no model trained on."""

import gc
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from common import AVX2_ALONE, IS_X86, Parser, Workload, rate, workload

import sgspen
from sgspen.cli.main import run
from sgspen.errors import InputError
from sgspen.tagger.tagger import Tagger

STEPS = 150
"""Enough for labels that look like a finished model's, which is all that speed depends on."""


def report(name: str, folder: Path | None, crf: Parser, texts: list[str], at_once: int) -> None:
    """The best of a few turns each. Every turn has a newly loaded tagger."""
    sgspen.load(folder).parse(texts[:1])  # the process loads its compiled code once
    turns = [
        (rate(sgspen.load(folder).parse, texts, at_once), rate(crf, texts, at_once))
        for _ in range(3 if folder else 5)
    ]
    ours, baseline = map(max, zip(*turns, strict=True))
    calls = "in one call" if at_once == len(texts) else f"{at_once} at a time"
    print(
        f"{f'{name}, {calls}':<52}{ours:9,.0f}{baseline:10,.0f}{ours / baseline:7.2f}", flush=True
    )


def report_networks(title: str, work: Workload, folder: Path) -> None:
    crf, real, _ = work
    print(f"{f'{len(real)} references a second, {title}':<52}  parse()  CRFsuite  Ratio")
    for at_once in (len(real), 1):
        report("Bundled", None, crf, real, at_once)
    for at_once in (len(real), 1):
        report("Default backbone, no rules", folder / "alone", crf, real, at_once)


def train(work: Workload, folder: Path) -> list[str]:
    """Saves three models as a user would train them, and returns the starter's texts."""
    trained = sgspen.fit("citations-plain", work.training, steps=STEPS)
    trained.save(folder / "plain")
    Tagger(trained.model._replace(rule_search=None)).save(folder / "alone")
    run(["init", str(folder / "task")])
    lines = (folder / "task/sample.txt").read_text(encoding="utf-8").splitlines()
    sgspen.fit(folder / "task/rules.yaml", lines, steps=STEPS).save(folder / "starter")
    return lines


def main(folder: Path) -> None:
    work = workload()
    lines = train(work, folder)
    gc.freeze()  # or each collection would search all of torch
    report_networks("this processor", work, folder)
    report("With citations-plain", folder / "plain", work.crf, work.real, len(work.real))
    report("With citations-plain", folder / "plain", work.crf, work.real[::5], 1)
    for at_once in (len(lines), 1):
        report(
            "With init's rules, on its short lines", folder / "starter", work.crf, lines, at_once
        )
    if IS_X86:
        subprocess.run([sys.executable, __file__, folder], env=os.environ | AVX2_ALONE, check=True)


if __name__ == "__main__":
    try:
        if sys.argv[1:]:  # the run that `main` starts
            references = workload()
            gc.freeze()
            report_networks("AVX2 alone", references, Path(sys.argv[1]))
        else:
            with TemporaryDirectory() as scratch:
                main(Path(scratch))
    except InputError as error:
        print(f"The parsing benchmark was skipped, since it needs Cora: {error}")
