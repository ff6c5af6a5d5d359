"""Where a run takes place."""

import torch
from lightning import Trainer


def default_accelerator() -> str:
    """Lightning would also choose Apple's MPS, which is untested here and has no DDP."""
    return "cuda" if torch.cuda.is_available() else "cpu"


def device_summary(trainer: Trainer) -> str:
    device = trainer.strategy.root_device
    summary = device.type
    if device.type == "cuda":
        summary += f" ({torch.cuda.get_device_name(device)})"
    if trainer.world_size > 1:
        summary += f", {trainer.world_size} processes"
    return summary
