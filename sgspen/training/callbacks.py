"""What the command line adds to Lightning's trainer."""

import io
import os
import sys
from pathlib import Path
from typing import Any

import torch
import yaml
from lightning import Callback, LightningModule, Trainer
from lightning.pytorch.callbacks import ModelCheckpoint, ProgressBar
from lightning.pytorch.plugins.io import TorchCheckpointIO
from tqdm import tqdm

from sgspen.errors import InputError
from sgspen.files.writing import atomic_write

_HARDWARE = ("accelerator", "devices", "num_nodes", "strategy")


class ConfigInCheckpoint(Callback):
    """Lets `--ckpt_path` alone bring back the data and trainer settings."""

    def __init__(self, config: dict[str, Any]) -> None:
        trainer = {key: value for key, value in config["trainer"].items() if key not in _HARDWARE}
        kept = {key: config[key] for key in ("seed_everything", "model", "data")}
        self.text = yaml.safe_dump({**kept, "trainer": trainer})

    def on_save_checkpoint(
        self, trainer: Trainer, pl_module: LightningModule, checkpoint: dict[str, Any]
    ) -> None:
        checkpoint["sgspen_config"] = self.text


class LastCheckpoint(ModelCheckpoint):
    """Saves after each epoch. It monitors nothing: no label picks weights."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            path.parent, path.stem, save_on_train_epoch_end=True, enable_version_counter=False
        )


class FiniteWeights(Callback):
    """A finite loss can have a gradient that isn't, which only the next step's loss would show."""

    def on_save_checkpoint(self, trainer: Trainer, pl_module: LightningModule, *_: Any) -> None:
        if not all(weight.isfinite().all() for weight in pl_module.parameters()):
            raise InputError(
                f"the weights aren't finite after step {trainer.global_step}; lower the learning "
                "rate, the descent's step size or the rules' weights"
            )

    on_train_end = on_save_checkpoint


class AtomicCheckpoints(TorchCheckpointIO):
    """Lightning's own copies over the old file when the temporary folder is on another disk."""

    def save_checkpoint(
        self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None
    ) -> None:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        contents = io.BytesIO()  # torch would report a full disk as a RuntimeError
        torch.save(checkpoint, contents)
        with atomic_write(path) as stream:
            stream.buffer.write(contents.getbuffer())


class StepCounter(Callback):
    """The batches trained on in this run, without those of the checkpoint that it resumes."""

    count = 0

    def on_train_batch_end(self, *_: Any, **__: Any) -> None:
        self.count += 1


class StepBar(ProgressBar):
    """One bar for the whole run, on standard error. In a log it moves every half minute."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = False
        self.bar: Any = None

    def disable(self) -> None:
        self.hidden = True

    def enable(self) -> None:
        self.hidden = False

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self.bar = tqdm(
            desc="Training",
            total=trainer.estimated_stepping_batches,
            initial=trainer.global_step,
            disable=self.hidden,
            mininterval=0.2 if sys.stderr.isatty() else 30,
            maxinterval=60,
        )

    def on_train_batch_end(self, trainer: Trainer, *_: Any, **__: Any) -> None:
        self.bar.set_postfix(trainer.progress_bar_metrics, refresh=False)
        self.bar.update(trainer.global_step - self.bar.n)

    def on_train_end(self, trainer: Trainer, *_: Any, **__: Any) -> None:
        if self.bar is not None:
            self.bar.close()

    on_exception = on_train_end


class OneThread(Callback):
    """On a CPU a step's operations are too small to share out, and threads that wait for each other
    crawl once another process takes a core. `OMP_NUM_THREADS` overrides this."""

    def __init__(self) -> None:
        self.threads = torch.get_num_threads()

    def on_train_batch_start(self, trainer: Trainer, pl_module: Any, *_: Any) -> None:
        is_small = pl_module.device.type == "cpu" and not pl_module.network_settings.fine_tune
        if is_small and "OMP_NUM_THREADS" not in os.environ and torch.get_num_threads() > 1:
            torch.set_num_threads(1)

    def on_validation_start(self, *_: Any, **__: Any) -> None:
        torch.set_num_threads(self.threads)  # a pretrained encoder does gain from them

    on_train_end = on_exception = on_validation_start
