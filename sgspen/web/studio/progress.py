"""Runs in the training process, and tells the studio how far it is."""

from typing import Any

from lightning import Callback, Trainer

_STEPS_BETWEEN_LINES = 5


class ProgressLines(Callback):
    """Should the studio die, the broken pipe ends the training too."""

    def on_train_batch_end(self, trainer: Trainer, *_: Any, **__: Any) -> None:
        step, steps = trainer.global_step, int(trainer.estimated_stepping_batches)
        if step % _STEPS_BETWEEN_LINES == 0 or step == steps:
            print(f"step {step} of {steps}", flush=True)
