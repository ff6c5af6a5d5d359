"""Ends a run cleanly on Ctrl-C, SIGTERM or a hang-up, with the status 128 plus the signal."""

import signal
from pathlib import Path
from types import FrameType
from typing import Any

import torch
from lightning import Callback, LightningModule, Trainer

from sgspen.signals import STOP_SIGNALS, Stopped, handle, stop


class StopBetweenSteps(Callback):
    """In training, a signal to any process stops all of them after the same whole step.

    Lightning's own handling interrupts a step's update on Ctrl-C, ignores SIGTERM in prediction,
    and under DDP broadcasts from the handler, out of turn with the other processes.

    Args:
        checkpoint: Where to save before stopping.
    """

    def __init__(self, checkpoint: Path | None) -> None:
        self.checkpoint, self.received = checkpoint, 0

    def _note(self, number: int, frame: FrameType | None) -> None:
        if self.received == number == signal.SIGINT:  # pressed again: the user won't wait
            raise Stopped(number)
        self.received = number

    def _stop_if_asked(self, trainer: Trainer, checkpoint: Path | None = None) -> None:
        asked = torch.tensor(self.received, device=trainer.strategy.root_device)
        if number := int(trainer.strategy.reduce(asked, reduce_op="max")):
            if checkpoint:
                trainer.save_checkpoint(checkpoint)
            raise Stopped(number)

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        handle(self._note, *STOP_SIGNALS)

    def on_train_epoch_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self._stop_if_asked(trainer)

    def on_train_batch_start(self, trainer: Trainer, *_: Any, **__: Any) -> None:
        self.step = trainer.global_step  # it stands still while gradients accumulate

    def on_train_batch_end(self, trainer: Trainer, *_: Any, **__: Any) -> None:
        # After the last batch, the epoch's validation and checkpoint come first.
        if not trainer.is_last_batch and trainer.global_step > self.step:
            self._stop_if_asked(trainer, self.checkpoint)

    def on_train_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self._stop_if_asked(trainer)
        handle(stop, *STOP_SIGNALS)

    def on_validation_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if trainer.state.fn != "fit":
            handle(stop, *STOP_SIGNALS)

    on_test_start = on_predict_start = on_validation_start
