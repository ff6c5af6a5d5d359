"""Runs `sgspen fit` in a process of its own, on copies of the draft, the texts and corrections."""

import os
import re
import subprocess
import sys
import time
import zlib
from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp
from textwrap import shorten
from threading import Thread
from typing import Any

import yaml

import sgspen
from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.rule_tools.disagreement import SUGGESTIONS
from sgspen.rules.kinds import RuleSet
from sgspen.tagger.results import Labelling, Parse
from sgspen.text.examples import Example
from sgspen.tokens.markers import without_marker
from sgspen.tokens.splitting import fold
from sgspen.web.studio.corrections import row_of, write_rows
from sgspen.web.studio.rule_file import self_contained

_PROGRESS = re.compile(r"step (\d+) of (\d+)")
_ONE_KEPT_BACK_IN = 3
_LONGEST_COMPLAINT = 300


def identity(text: str) -> str:
    """What copies of a text share, whatever their case, spacing or list marker."""
    return "".join(fold(without_marker(text)).casefold().split())


def kept_back(corrections: Sequence[Example]) -> list[Example]:
    """A third, whatever order they were made in."""
    shuffled = sorted(corrections, key=lambda example: zlib.crc32(ascii(example.text).encode()))
    return shuffled[_ONE_KEPT_BACK_IN - 1 :: _ONE_KEPT_BACK_IN]


def _complaint(lines: list[str]) -> str:
    """The command's own message, which may run over several lines, or else a traceback's end."""
    for number, line in enumerate(lines):
        if line.startswith("sgspen: ") and not line.startswith("sgspen: warning"):
            return shorten(" ".join(lines[number:]).removeprefix("sgspen: "), _LONGEST_COMPLAINT)
    return lines[-1] if lines else "the process was ended"


class Training:
    """One run, which starts at once. `state` is `running`, then `done`, `stopped` or `failed`.

    Args:
        home: It gets the folder `runs`. Its `config.yaml`, if it has one, gives the settings.
        unseen: Texts that the model must not meet, with or without their labels.
    """

    def __init__(
        self,
        home: Path,
        rules: RuleSet,
        texts: Sequence[str],
        corrections: Sequence[Example],
        unseen: Sequence[str],
    ) -> None:
        barred = set(map(identity, unseen))
        texts = [text for text in texts if identity(text) not in barred]
        taught = [example for example in corrections if identity(example.text) not in barred]
        if not texts and not taught:
            raise InputError("every text is kept for scoring; give TEXT some unlabeled ones")
        self._seen = {identity(text) for text in (*texts, *(example.text for example in taught))}
        self.rules, self.state, self.message = rules, "running", ""
        self.sizes = {"texts": len(self._seen), "taught": len(taught)}
        self.step = self.steps = 0
        self.model: Any = None
        self.model_folder = ""
        self.suggestions: dict[str, dict[str, Any]] = {}
        self._results: dict[str, Parse | Labelling] = {}

        (home / "runs").mkdir(exist_ok=True)
        prefix = time.strftime("studio-%Y%m%d-%H%M%S-")
        self.folder = Path(mkdtemp(prefix=prefix, dir=home / "runs"))
        own = home / "config.yaml"
        settings = f"--config={own}" if own.is_file() else "--model=sgspen.methods.SGSPEN"
        inputs = f"--config={self._write_inputs(texts, taught)}"
        self._process = subprocess.Popen(
            [sys.executable, "-m", "sgspen", "fit", settings, inputs],
            cwd=self.folder,
            env={**os.environ, "WANDB_MODE": "disabled", "PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        Thread(target=self._follow, daemon=True).start()

    def _write_inputs(self, texts: Sequence[str], taught: Sequence[Example]) -> Path:
        rules = self.folder / "rules.yaml"
        rules.write_text(self_contained(self.rules), encoding="utf-8")
        data: dict[str, Any] = dict.fromkeys(("val", "test", "predict", "column", "encoding"))
        data |= {"rules": str(rules), "layout": "auto", "num_labeled": 0}
        for key, rows in (
            ("train", [{"text": text} for text in texts]),
            ("labeled", [row_of(example, self.rules.task) for example in taught]),
        ):
            write_rows(self.folder / f"{key}.jsonl", rows)
            data[key] = str(self.folder / f"{key}.jsonl") if rows else None
        config = {
            "data": {"class_path": "sgspen.data.TextFile", "init_args": data},
            "trainer": {
                "default_root_dir": str(self.folder),
                "logger": False,
                "enable_checkpointing": False,
                "enable_progress_bar": False,
                "callbacks": [{"class_path": "sgspen.web.studio.progress.ProgressLines"}],
            },
        }
        (self.folder / "config.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
        return self.folder / "config.yaml"

    def _follow(self) -> None:
        lines: list[str] = []
        with self._process, (self.folder / "log.txt").open("w", encoding="utf-8") as log:
            for line in self._process.stdout or ():
                if progress := _PROGRESS.match(line):
                    self.step, self.steps = map(int, progress.groups())
                elif line.strip():
                    log.write(line)
                    lines.append(line.strip())
        if self.state == "stopped":
            return
        try:
            if self._process.returncode:
                raise InputError(_complaint(lines))
            self._open_results()
            self.state = "done"
        except Exception as error:  # nobody else would hear of it, and the page would wait for ever
            self.message, self.state = f"{error} (see {self.folder / 'log.txt'})", "failed"

    def _open_results(self) -> None:
        [folder] = self.folder.glob("fit-*/model")
        self.suggestions = yaml.safe_load(read_text(folder.parent / SUGGESTIONS))["rules"]
        self.model, self.model_folder = sgspen.load(folder), str(folder)

    def stop(self) -> None:
        if self._process.poll() is None:
            self.state = "stopped"
            self._process.kill()  # it has no checkpoint to write

    def has_seen(self, text: str) -> bool:
        return identity(text) in self._seen

    def parse(self, texts: Sequence[str]) -> list[Parse | Labelling]:
        if new := [text for text in texts if text not in self._results]:
            self._results.update(zip(new, self.model.parse(new), strict=True))
        return [self._results[text] for text in texts]
