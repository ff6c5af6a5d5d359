"""A training step by the clock, on one core and on a CUDA GPU of the same machine."""

import sys
import time

import torch
from lightning import Trainer
from lightning.pytorch.callbacks import LambdaCallback
from publishing import publish
from training_steps import configured

from sgspen.training.callbacks import OneThread
from sgspen.training.quiet import lightning_silenced

RUNS = (
    *((f"tuned/{method}_cora", 32) for method in ("rspen", "dvn", "pg", "sg")),
    ("tuned/sg_cora", 256),
)
STEPS, WARM_UP = 160, 60


def step_milliseconds(name: str, batch_size: int, accelerator: str) -> float:
    model, data = configured(name, batch_size=batch_size)
    ends: list[float] = []

    def note_end(*_: object) -> None:
        torch.cuda.synchronize()
        ends.append(time.perf_counter())

    Trainer(
        accelerator=accelerator,
        devices=1,
        max_steps=STEPS,
        callbacks=[OneThread(), LambdaCallback(on_train_batch_end=note_end)],
        limit_val_batches=0,
        logger=False,
        enable_checkpointing=False,
        enable_progress_bar=False,
        enable_model_summary=False,
    ).fit(model, data)
    return 1000 * (ends[-1] - ends[WARM_UP - 1]) / (STEPS - WARM_UP)


def main() -> None:
    rows = []
    for name, batch_size in RUNS:
        cpu, gpu = (step_milliseconds(name, batch_size, device) for device in ("cpu", "cuda"))
        rows.append([f"`{name}`", str(batch_size), f"{cpu:.0f}", f"{gpu:.0f}", f"{cpu / gpu:.1f}"])
    gpu_heading = f"{torch.cuda.get_device_name()} (ms)"
    publish("devices", ["Config", "Batch", "One core (ms)", gpu_heading, "Ratio"], rows)


if __name__ == "__main__":
    if not torch.cuda.is_available():
        sys.exit("This benchmark needs a CUDA GPU")
    with lightning_silenced():
        main()
