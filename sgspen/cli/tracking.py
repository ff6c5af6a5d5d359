"""Weights & Biases, offline unless the user is logged in."""

import os
from pathlib import Path
from typing import Any

from lightning.pytorch.loggers import WandbLogger
from requests.utils import get_netrc_auth


def logged_in() -> bool:
    """Looks where `wandb login` leaves its key. Asking wandb itself would prompt or go online."""
    server = os.environ.get("WANDB_BASE_URL", "https://api.wandb.ai")
    return bool(os.environ.get("WANDB_API_KEY") or get_netrc_auth(server))


def wandb_logger(folder: Path, **options: Any) -> WandbLogger:
    os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
    import wandb

    mode = os.environ.get("WANDB_MODE") or "online"
    if mode == "online" and not logged_in():
        mode = "offline"
    # The console can show users' text, in an error for instance, so it isn't captured.
    settings = wandb.Settings(
        console="off", save_code=False, disable_git=True, silent=mode != "online"
    )
    return WandbLogger(
        name=os.environ.get("WANDB_NAME", folder.name),
        project=os.environ.get("WANDB_PROJECT", "sgspen"),
        save_dir=folder,
        mode=mode,
        settings=settings,
        **options,
    )
