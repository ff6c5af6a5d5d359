"""Parsing speed on one core beside CRFsuite, on real references that no model trained on."""

import gc
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from common import AVX2_ALONE, IS_X86, Parser, Workload, rate, workload
from publishing import publish

import sgspen
from sgspen.cli.main import run
from sgspen.errors import InputError
from sgspen.tagger.tagger import Tagger

STEPS = 150
"""Enough for labels that look like a finished model's, which is all that speed depends on."""


def speeds(folder: Path | None, crf: Parser, texts: list[str], at_once: int) -> list[str]:
    """Texts a second, and times CRFsuite: the best of a few turns, each with a new tagger."""
    sgspen.load(folder).parse(texts[:1])  # the process loads its compiled code once
    turns = [
        (rate(sgspen.load(folder).parse, texts, at_once), rate(crf, texts, at_once))
        for _ in range(3 if folder else 5)
    ]
    ours, baseline = map(max, zip(*turns, strict=True))
    return [f"{ours:,.0f}", f"{ours / baseline:.2g}"]


def network_rows(work: Workload, folder: Path) -> list[list[str]]:
    models = {"The bundled model": None, "Your own, `with_rules: false`": folder / "alone"}
    calls = {"all in one call": len(work.real), "one at a time": 1}
    return [
        [f"{name}, {call}", *speeds(model, work.crf, work.real, at_once)]
        for name, model in models.items()
        for call, at_once in calls.items()
    ]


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
    rows = network_rows(work, folder)
    headings = ["`tagger.parse`", "References a second", "Times CRFsuite"]
    if IS_X86:
        command = [sys.executable, __file__, str(folder)]
        narrow = json.loads(subprocess.check_output(command, env=os.environ | AVX2_ALONE))
        rows = [[*row, ratio] for row, (*_, ratio) in zip(rows, narrow, strict=True)]
        headings.append("The same with AVX2 alone")
    publish("parsing", headings, rows)

    with_rules = {
        "`citations-plain`, on the references": (folder / "plain", work.real),
        "`sgspen init`'s rules, on its recipe lines": (folder / "starter", lines),
    }
    rows = [
        [
            name,
            *speeds(model, work.crf, texts, len(texts)),
            speeds(model, work.crf, texts[::5], 1)[0],
        ]
        for name, (model, texts) in with_rules.items()
    ]
    headings = ["With the rules", "Texts a second, in one call", "Times CRFsuite", "One at a time"]
    publish("parsing-with-rules", headings, rows)


if __name__ == "__main__":
    try:
        if sys.argv[1:]:  # the run that `main` starts
            references = workload()
            gc.freeze()
            print(json.dumps(network_rows(references, Path(sys.argv[1]))))
        else:
            with TemporaryDirectory() as scratch:
                main(Path(scratch))
    except InputError as error:
        print(f"The parsing benchmark was skipped, since it needs Cora: {error}")
