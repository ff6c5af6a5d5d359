"""`sgspen fit`, `validate`, `test` and `predict`: LightningCLI, with a folder for each run."""

import argparse
import json
import logging
import os
import sys
import time
import warnings
from pathlib import Path
from typing import Any

import jsonargparse
import torch
import yaml
from lightning import Trainer
from lightning.pytorch.callbacks import ProgressBar
from lightning.pytorch.cli import LightningCLI
from lightning.pytorch.loggers import CSVLogger, WandbLogger
from lightning.pytorch.plugins.io import CheckpointIO
from lightning.pytorch.utilities.exceptions import MisconfigurationException, SIGTERMException

from sgspen.cli.callbacks import AtomicCheckpoints, ConfigInCheckpoint, LastCheckpoint, StepBar
from sgspen.data import TaggingData
from sgspen.errors import InputError
from sgspen.methods import Method
from sgspen.methods.evaluation import from_all_ranks
from sgspen.reports.rules.disagreement import write_disagreements
from sgspen.reports.tracking import wandb_logger
from sgspen.text.files import atomic_write

TRAINER_DEFAULTS = {
    "default_root_dir": "runs",
    "devices": 1,
    "max_steps": 2000,
    "num_sanity_val_steps": 0,
    "enable_model_summary": False,
}
_NOISE = (
    ".*does not have many workers",
    ".*LightningCLI's args parameter",
    ".*sync_dist=True",
    ".*in eval mode at the start of training",
    ".*DistributedSampler",
    ".*LeafSpec",
    ".*exists and is not empty",
    ".*The dirpath has changed",
    "(?s).*(v5.0.0|JsonargparseDeprecationWarning)",
)


class TrainingCLI(LightningCLI):
    model: Method
    datamodule: TaggingData

    def __init__(self, arguments: list[str]) -> None:
        self.name = "-".join([arguments[0], time.strftime("%Y%m%d-%H%M%S"), os.urandom(2).hex()])
        super().__init__(
            Method,
            TaggingData,
            subclass_mode_model=True,
            subclass_mode_data=True,
            save_config_callback=None,
            auto_configure_optimizers=False,
            load_from_checkpoint_support=False,
            seed_everything_default=0,
            trainer_defaults=TRAINER_DEFAULTS,
            parser_kwargs={"prog": "sgspen", "exit_on_error": False},
            args=[arguments[0], *_stored_config(arguments[1:]), *arguments[1:]],
        )

    def _parse_ckpt_path(self) -> None:
        """Lightning's would let the stored settings override the command line."""

    def instantiate_classes(self) -> None:
        try:
            super().instantiate_classes()
        except ValueError as error:
            # jsonargparse buries a constructor's complaint under a report on types.
            cause: BaseException = error
            while not isinstance(cause, InputError) and cause.__cause__:
                cause = cause.__cause__
            raise InputError(str(cause)) from error

    def instantiate_trainer(self, **overrides: Any) -> Trainer:
        command = str(self.subcommand)
        given = self.config_init[command]["trainer"]
        self.settings = self._resolved_settings(command)
        self.folder = Path(given["default_root_dir"], self.name)
        callbacks = [*_listed(given["callbacks"]), ConfigInCheckpoint(self.settings)]
        plugins = _listed(given["plugins"])
        if command != "fit":
            overrides["enable_checkpointing"] = False
        elif given["enable_checkpointing"] is not False:
            callbacks.append(LastCheckpoint(self.folder / "checkpoints"))
        if given["enable_progress_bar"] is not False and not _has(callbacks, ProgressBar):
            callbacks.append(StepBar())
        if not _has(plugins, CheckpointIO):
            plugins.append(AtomicCheckpoints())
        if command == "predict":
            overrides["logger"] = False
        elif given["logger"] in (None, True):
            history = CSVLogger(self.folder, name=None, version="", flush_logs_every_n_steps=500)
            overrides["logger"] = [history, wandb_logger(self.folder, config=self.settings)]
        if not self.datamodule.split_names("val"):  # reads the data, so bad input leaves no folder
            overrides["limit_val_batches"] = 0
        return super().instantiate_trainer(
            default_root_dir=self.folder, callbacks=callbacks, plugins=plugins, **overrides
        )

    def _resolved_settings(self, command: str) -> dict[str, Any]:
        settings = self.config[command].clone()
        for key, value in settings.items():
            if isinstance(value, jsonargparse.Path):  # relative to the config file that named it
                settings[key] = value.absolute
        return yaml.safe_load(self._parser(command).dump(settings, skip_none=False))

    def _run_subcommand(self, subcommand: str) -> None:
        trainer, options = self.trainer, self._prepare_subcommand_kwargs(subcommand)
        if subcommand != "fit" and not options["ckpt_path"]:
            raise InputError(f"`sgspen {subcommand}` needs --ckpt_path RUN/checkpoints/last.ckpt")
        if subcommand != "predict":
            if trainer.is_global_zero:
                sizes = ", ".join(
                    f"{n} {len(rows):,}" for n, rows in self.datamodule.dataset.items()
                )
                print(f"Compiling {len(self.datamodule.rules.rules)} rules for the texts: {sizes}")
            _ = self.datamodule.task.reward  # a rule's mistakes show before a folder is made
        if trainer.is_global_zero:
            self.folder.mkdir(parents=True)
            print(f"Run folder: {self.folder}", flush=True)
        self._write("config.yaml", yaml.safe_dump({**self.settings, "ckpt_path": None}))
        try:
            if subcommand == "predict":
                self._predict(options)
            elif subcommand == "fit":
                self._fit(options)
            else:
                self._save_metrics(self._evaluate(subcommand, options))
        finally:
            for logger in trainer.loggers:
                if isinstance(logger, WandbLogger) and logger._experiment is not None:
                    logger.experiment.finish(exit_code=int(sys.exc_info()[0] is not None))

    def _fit(self, options: dict[str, Any]) -> None:
        started, used = time.perf_counter(), time.process_time()
        self.trainer.fit(**options)
        metrics = {
            "train/seconds": time.perf_counter() - started,
            "train/processor_seconds": time.process_time() - used,
        }
        for logger in self.trainer.loggers:
            logger.log_metrics(metrics, self.trainer.global_step)
        if self.trainer.is_global_zero:
            tagger = self.model.tagger()
            tagger.save(self.folder / "model")
            print(f"Model: {self.folder / 'model'}")
            task, report = self.datamodule.task, self.folder / "disagreements.txt"
            texts = [task.tokens.texts[example] for example in task.splits["train"]]
            write_disagreements(report, tagger, task.rules, texts)
            print(f"Where the model and the rules disagree: {report}")
        for command, stage in (("validate", "val"), ("test", "test")):
            if self.datamodule.split_names(stage):
                metrics |= self._evaluate(command, {**options, "ckpt_path": None})
        self._save_metrics(metrics)

    def _evaluate(self, command: str, options: dict[str, Any]) -> dict[str, float]:
        if not self.datamodule.split_names(stage := "val" if command == "validate" else "test"):
            raise InputError(f"there is no labelled set to score; pass --data.{stage} FILE")
        getattr(self.trainer, command)(**{**options, "verbose": False})
        return {name: float(value) for name, value in self.trainer.callback_metrics.items()}

    def _predict(self, options: dict[str, Any]) -> None:
        batches: Any = self.trainer.predict(**{**options, "return_predictions": True})
        parses = {i: p for rank in from_all_ranks(batches) for b in rank for i, p in b.items()}
        rows = (json.dumps(parses[example].to_dict()) + "\n" for example in sorted(parses))
        self._write("predictions.jsonl", "".join(rows))

    def _save_metrics(self, metrics: dict[str, float]) -> None:
        self._write("metrics.json", json.dumps(metrics, indent=2) + "\n")
        if self.trainer.is_global_zero:
            print("\n".join(f"{name:<34}{value:10.4f}" for name, value in metrics.items()))

    def _write(self, name: str, text: str) -> None:
        if self.trainer.is_global_zero:
            with atomic_write(self.folder / name) as stream:
                stream.write(text)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [] if value is None else [value]


def _has(items: list[Any], kind: type) -> bool:
    return any(isinstance(item, kind) for item in items)


def _stored_config(arguments: list[str]) -> list[str]:
    """A checkpoint's settings, to go first so that everything on the command line wins."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--ckpt_path")
    if (path := parser.parse_known_args(arguments)[0].ckpt_path) is None:
        return []
    if not Path(path).is_file():
        raise InputError(f"{path}: no such checkpoint file")
    try:
        text = torch.load(path, map_location="cpu", weights_only=True).get("sgspen_config")
    except Exception as error:
        raise InputError(f"{path}: damaged, or not a checkpoint") from error
    return ["--config", text] if text else []


def silence_lightning() -> None:
    """Its advice about workers, samplers and syncing doesn't apply here."""
    for message in _NOISE:
        warnings.filterwarnings("ignore", message)
    for name in ("lightning.pytorch", "lightning.fabric"):
        logging.getLogger(name).setLevel(logging.WARNING)


def run(arguments: list[str]) -> int:
    silence_lightning()
    if len(arguments) == 1:
        raise InputError(f"`sgspen {arguments[0]}` needs --config FILE or --ckpt_path FILE")
    try:
        TrainingCLI(arguments)
    except SIGTERMException:
        return 143
    except (jsonargparse.ArgumentError, MisconfigurationException) as error:
        raise InputError(str(error)) from error
    return 0
