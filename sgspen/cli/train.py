"""`sgspen fit`, `validate`, `test` and `predict`: LightningCLI, with a folder for each run."""

import argparse
import gc
import json
import os
import sys
import time
from pathlib import Path
from typing import Any

import jsonargparse
import torch
import yaml
from lightning import Trainer
from lightning.pytorch.callbacks import ProgressBar
from lightning.pytorch.cli import LightningCLI
from lightning.pytorch.plugins.io import CheckpointIO
from lightning.pytorch.utilities.exceptions import MisconfigurationException

from sgspen.data import TaskData
from sgspen.errors import InputError
from sgspen.files.writing import atomic_write
from sgspen.methods import Method
from sgspen.rule_tools.disagreement import DISAGREEMENTS, write_disagreements
from sgspen.rule_tools.outcome import outcome, score_lines, scores_of_the_parts, too_little_text
from sgspen.signals import Stopped, stopping_cleanly
from sgspen.tagger.formats import jsonl
from sgspen.training.callbacks import (
    AtomicCheckpoints,
    ConfigInCheckpoint,
    FiniteWeights,
    LastCheckpoint,
    OneThread,
    StepBar,
    StepCounter,
)
from sgspen.training.curves import CurveLogger
from sgspen.training.devices import default_accelerator, device_summary
from sgspen.training.evaluation import from_all_ranks
from sgspen.training.processes import SameInputs, check_launch, naming_lost_peers
from sgspen.training.quiet import lightning_silenced
from sgspen.training.slurm import job_suffix, requeued_checkpoint
from sgspen.training.stopping import StopBetweenSteps
from sgspen.training.tracking import finish, mode_summary, wandb_logger

TRAINER_DEFAULTS = {
    "default_root_dir": "runs",
    "devices": 1,
    "num_sanity_val_steps": 0,
    "enable_model_summary": False,
}
_STAGES = {"validate": "val", "test": "test"}


class TrainingCLI(LightningCLI):
    model: Method
    datamodule: TaskData

    def __init__(self, arguments: list[str]) -> None:
        command, *options = arguments
        self.job_suffix = job_suffix(arguments)
        self.name = f"{command}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        self.name += self.job_suffix
        super().__init__(
            Method,
            TaskData,
            subclass_mode_model=True,
            subclass_mode_data=True,
            save_config_callback=None,
            auto_configure_optimizers=False,
            load_from_checkpoint_support=False,
            seed_everything_default=0,
            trainer_defaults=TRAINER_DEFAULTS,
            parser_kwargs={"prog": "sgspen", "exit_on_error": False},
            args=[command, *_stored_config(options), *_configs_first(_one_length(options))],
        )

    def _parse_ckpt_path(self) -> None:
        """Lightning's would let the stored settings override the command line."""

    def _set_seed(self) -> None:
        try:
            super()._set_seed()
        except ValueError as error:
            raise InputError(f"seed_everything: {error}") from error

    def instantiate_classes(self) -> None:
        settings = self.config[str(self.subcommand)]
        trainer = settings["trainer"]
        if checkpoint := requeued_checkpoint(Path(trainer["default_root_dir"]), self.job_suffix):
            settings["ckpt_path"] = str(checkpoint)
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
        if given["max_steps"] == -1 and given["max_epochs"] is None:
            steps = overrides["max_steps"] = self.datamodule.default_steps()
            self.config[command]["trainer"]["max_steps"] = steps
        self.settings = self._resolved_settings(command)
        self.folder = Path(given["default_root_dir"], self.name)
        self.last, self.steps = self.folder / "checkpoints/last.ckpt", StepCounter()
        saves = command == "fit" and given["enable_checkpointing"] is not False
        callbacks = [
            *_listed(given["callbacks"]),
            SameInputs(self.settings["ckpt_path"]),
            ConfigInCheckpoint(self.settings),
            FiniteWeights(),
            OneThread(),
            self.steps,
            StopBetweenSteps(self.last if saves else None),
        ]
        plugins = _listed(given["plugins"])
        if saves:
            callbacks.append(LastCheckpoint(self.last))
        else:
            overrides["enable_checkpointing"] = False
        if given["enable_progress_bar"] is not False and not _has(callbacks, ProgressBar):
            callbacks.append(StepBar())
        if not _has(plugins, CheckpointIO):
            plugins.append(AtomicCheckpoints())
        if given["accelerator"] == "auto":
            overrides["accelerator"] = default_accelerator()
        self.uses_wandb = command != "predict" and given["logger"] in (None, True)
        if command == "predict":
            overrides["logger"] = False
        elif self.uses_wandb:
            curves = CurveLogger(self.folder)
            overrides["logger"] = [curves, wandb_logger(self.folder, config=self.settings)]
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
            elif key.endswith(".pretrained") and value and Path(value).is_dir():
                settings[key] = str(Path(value).resolve())
        return yaml.safe_load(self._parser(command).dump(settings, skip_none=False))

    def _run_subcommand(self, subcommand: str) -> None:
        trainer, options = self.trainer, self._prepare_subcommand_kwargs(subcommand)
        check_launch(trainer)
        if subcommand != "fit" and not options["ckpt_path"]:
            raise InputError(f"`sgspen {subcommand}` needs --ckpt_path RUN/checkpoints/last.ckpt")
        stage = _STAGES.get(subcommand)
        if stage and not self.datamodule.split_names(stage):
            value = "true" if getattr(self.datamodule, stage, None) is False else "FILE"
            raise InputError(f"there is no labelled set to score; pass --data.{stage} {value}")
        if subcommand != "predict":
            if trainer.is_global_zero:
                sizes = ", ".join(
                    f"{n} {len(rows):,}" for n, rows in self.datamodule.dataset.items()
                )
                print(f"Compiling {len(self.datamodule.rules.rules)} rules for the texts: {sizes}")
                if self.datamodule.num_labeled:
                    print(f"Training uses {len(self.datamodule.corpus.labelled):,} labelled texts")
                if subcommand == "fit" and (warning := too_little_text(self.datamodule)):
                    print(f"sgspen: warning: {warning}", file=sys.stderr)
            _ = self.datamodule.corpus.reward  # a rule's mistakes show before a folder is made
        if trainer.is_global_zero:
            self.folder.mkdir(parents=True)
            self._announce(options["ckpt_path"])
        self._write("config.yaml", yaml.safe_dump({**self.settings, "ckpt_path": None}))
        try:
            if subcommand == "predict":
                self._predict(options)
            elif subcommand == "fit":
                self._fit(options)
            else:
                self._save_metrics(self._evaluate(subcommand, options))
        except (Stopped, OSError):  # a signal, or a full disk
            if self.last.exists():
                print(f"Stopped. Resume with: sgspen fit --ckpt_path {self.last}", file=sys.stderr)
            raise
        finally:
            finish(trainer.loggers, failed=sys.exc_info()[0] is not None)

    def _announce(self, checkpoint: str | None) -> None:
        print(f"Device: {device_summary(self.trainer)}")
        if self.uses_wandb:
            print(f"W&B: {mode_summary()}")
        if checkpoint:
            print(f"Starting from: {checkpoint}")
        print(f"Run folder: {self.folder}", flush=True)

    def _fit(self, options: dict[str, Any]) -> None:
        started, used = time.perf_counter(), time.process_time()
        self.trainer.fit(**options)
        if self.trainer.is_global_zero and not self.steps.count:
            print("The checkpoint had finished training; raise --trainer.max_steps to go on")
        metrics = {"train/seconds": time.perf_counter() - started}
        if self.trainer.strategy.root_device.type == "cpu":  # it would miss a GPU's work
            metrics["train/processor_seconds"] = time.process_time() - used
        for logger in self.trainer.loggers:
            logger.log_metrics(metrics, self.trainer.global_step)
        if self.trainer.is_global_zero:
            self.model.tagger().save(self.folder / "model")
            print(f"Model: {self.folder / 'model'}")
            write_disagreements(self.folder, self.model)
            print(f"Where the model and the rules disagree: {self.folder / DISAGREEMENTS}")
        for command, stage in _STAGES.items():
            if self.datamodule.split_names(stage):
                metrics |= self._evaluate(command, {**options, "ckpt_path": None})
        if self.trainer.is_global_zero:
            metrics |= (parts := scores_of_the_parts(self.model))
            for logger in self.trainer.loggers:
                logger.log_metrics(parts, self.trainer.global_step)
            self._write("metrics.json", json.dumps(metrics, indent=2) + "\n")
            print("", *score_lines(metrics), *outcome(self.model), sep="\n")

    def _evaluate(self, command: str, options: dict[str, Any]) -> dict[str, float]:
        getattr(self.trainer, command)(**{**options, "verbose": False})
        return {name: float(value) for name, value in self.trainer.callback_metrics.items()}

    def _predict(self, options: dict[str, Any]) -> None:
        batches: Any = self.trainer.predict(**{**options, "return_predictions": True})
        parses = {i: p for rank in from_all_ranks(batches) for b in rank for i, p in b.items()}
        results = self.datamodule.locate([parses[example] for example in sorted(parses)])
        self._write("predictions.jsonl", "".join(jsonl(results)))

    def _save_metrics(self, metrics: dict[str, float]) -> None:
        self._write("metrics.json", json.dumps(metrics, indent=2) + "\n")
        if self.trainer.is_global_zero:
            print(*score_lines(metrics), sep="\n")

    def _write(self, name: str, text: str) -> None:
        if self.trainer.is_global_zero:
            with atomic_write(self.folder / name) as stream:
                stream.write(text)


def _listed(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, list) else [value]


def _has(items: list[Any], kind: type) -> bool:
    return any(isinstance(item, kind) for item in items)


def _one_length(arguments: list[str]) -> list[str]:
    """Steps or epochs on the command line replace a config's length, whichever it was given in."""
    named = {argument.partition("=")[0] for argument in arguments}
    steps, epochs = "--trainer.max_steps" in named, "--trainer.max_epochs" in named
    if steps == epochs:
        return arguments
    return [*arguments, "--trainer.max_epochs=null" if steps else "--trainer.max_steps=-1"]


def _configs_first(arguments: list[str]) -> list[str]:
    """A config names the classes whose settings the other options change, wherever it is typed."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("-c", "--config", action="append", default=[])
    found, others = parser.parse_known_args(arguments)
    return [*(f"--config={config}" for config in found.config), *others]


def _stored_config(arguments: list[str]) -> list[str]:
    """A checkpoint's settings, to go first so that everything on the command line wins."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--ckpt_path")
    if (path := parser.parse_known_args(arguments)[0].ckpt_path) is None:
        return []
    if not Path(path).is_file():
        raise InputError(f"{path}: no such file; a run's is RUN/checkpoints/last.ckpt")
    try:
        text = torch.load(path, map_location="cpu", weights_only=True).get("sgspen_config")
    except Exception as error:
        raise InputError(f"{path}: damaged, or not a checkpoint") from error
    return ["--config", text] if text else []


def run(arguments: list[str]) -> int:
    if len(arguments) == 1:
        raise InputError(f"`sgspen {arguments[0]}` needs --config FILE or --ckpt_path FILE")
    gc.freeze()  # or each full collection walks through all that torch and Lightning imported
    try:
        with lightning_silenced(), stopping_cleanly(), naming_lost_peers():
            TrainingCLI(arguments)
    except (jsonargparse.ArgumentError, MisconfigurationException) as error:
        raise InputError(str(error)) from error
    finally:
        gc.unfreeze()
    return 0
