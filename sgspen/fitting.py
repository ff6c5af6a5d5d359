"""`sgspen.fit`: training from Python, with no config and no run folder."""

import json
import re
import warnings
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lightning import Trainer
from lightning.pytorch.utilities.seed import isolate_rng
from torch import manual_seed

from sgspen.data import TextFile
from sgspen.errors import InputError
from sgspen.methods import SGSPEN
from sgspen.networks.settings import NetworkSettings
from sgspen.rule_tools.outcome import too_little_text
from sgspen.tagger.classifier import Classifier
from sgspen.tagger.inputs import as_texts
from sgspen.tagger.tagger import Tagger
from sgspen.training.callbacks import FiniteWeights, OneThread, StepBar
from sgspen.training.devices import default_accelerator
from sgspen.training.quiet import lightning_silenced


def fit(
    rules: Any, texts: Any, labelled: Any, pretrained: Any, steps: int | None, seed: int
) -> Tagger | Classifier:
    # Lists go through files, so that they are checked exactly as a user's files are.
    with TemporaryDirectory() as scratch:
        if not isinstance(texts, str | PathLike):
            texts = _written(Path(scratch, "texts.jsonl"), ({"text": t} for t in as_texts(texts)))
        if labelled is not None and not isinstance(labelled, str | PathLike):
            rows = labelled.to_dict("records") if hasattr(labelled, "columns") else labelled
            rows = list(map(_plain, rows))
            labelled = _written(Path(scratch, "labelled.jsonl"), rows) if rows else None
        data = TextFile(train=texts, labeled=labelled, rules=rules)
        data.seed = seed
        try:
            warning = too_little_text(data)
        except InputError as error:
            message = re.sub(rf"{re.escape(scratch)}.(\w+)\.jsonl", r"\1", str(error))
            raise InputError(message) from None
    if warning:
        warnings.warn(warning, stacklevel=3)

    with lightning_silenced(), isolate_rng():
        manual_seed(seed)
        method = SGSPEN(network=NetworkSettings(pretrained=pretrained and str(pretrained)))
        trainer = Trainer(
            max_steps=steps or data.default_steps(),
            accelerator=default_accelerator(),
            devices=1,
            limit_val_batches=0,
            logger=False,
            enable_checkpointing=False,
            enable_model_summary=False,
            callbacks=[StepBar(), FiniteWeights(), OneThread()],
        )
        trainer.fit(method, data)
        return method.tagger()


def _plain(value: Any) -> Any:
    """Results of `parse`, and their spans, as JSON would hold them."""
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if hasattr(value, "_asdict"):
        return value._asdict()
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


def _written(path: Path, rows: Iterable[Any]) -> Path:
    path.write_text("".join(json.dumps(row, default=int) + "\n" for row in rows), encoding="utf-8")
    return path
