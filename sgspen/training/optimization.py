"""The optimiser and its schedule."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from sgspen.errors import require_at_least


@dataclass(frozen=True)
class Optimization:
    """AdamW on a schedule that is flat for half of the steps and then falls linearly.

    Args:
        learning_rate: The flat part's rate.
        final_rate: The last step's rate, as a share of that.
        weight_decay: AdamW's decoupled decay.
        l2: c in the loss term c‖w‖².
        clip: The largest gradient norm; 0 clips nothing.
        fine_tuning_rate: A fine-tuned encoder's rate, as a share of `learning_rate`.
        averaging: The decay of the moving average that is evaluated and saved; 0 averages nothing.
    """

    learning_rate: float = 2e-3
    final_rate: float = 0.02
    weight_decay: float = 0.01
    l2: float = 0.0
    clip: float = 1.0
    averaging: float = 0.99
    fine_tuning_rate: float = 0.01

    def __post_init__(self) -> None:
        require_at_least(0, **asdict(self))

    def optimizer(
        self, weights: Iterable[tuple[str, Tensor]], fused: bool
    ) -> torch.optim.Optimizer:
        by_share: dict[float, list[Tensor]] = {}
        for name, weight in weights:
            if weight.requires_grad:
                share = self.fine_tuning_rate if ".transformer." in name else 1.0
                by_share.setdefault(share, []).append(weight)
        groups = [
            {"params": some, "lr": share * self.learning_rate, "rate_share": share}
            for share, some in by_share.items()
        ]
        return torch.optim.AdamW(
            groups, self.learning_rate, weight_decay=self.weight_decay, fused=fused
        )

    def schedule(self, optimizer: torch.optim.Optimizer, steps: float, flat_share: float) -> Any:
        def rate(step: int) -> float:
            return float(np.interp(step / steps, [flat_share, 1], [1, self.final_rate]))

        return torch.optim.lr_scheduler.LambdaLR(optimizer, rate)

    def impose_on(self, checkpoint: dict[str, Any]) -> None:
        """Lightning would restore the stored rates over those that this run was given."""
        optimizers, schedules = (
            checkpoint.get(k, ()) for k in ("optimizer_states", "lr_schedulers")
        )
        for optimizer, schedule in zip(optimizers, schedules, strict=True):
            for group in optimizer["param_groups"]:
                rate = self.learning_rate * group.get("rate_share", 1.0)
                group["lr"] *= rate / group["initial_lr"] if group["initial_lr"] else 0
                group.update(initial_lr=rate, weight_decay=self.weight_decay)
            schedule["base_lrs"] = [group["initial_lr"] for group in optimizer["param_groups"]]
