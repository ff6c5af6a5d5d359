"""Weights & Biases, offline unless the user is logged in."""

import netrc
import os
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

from lightning.pytorch.loggers import WandbLogger


def logged_in() -> bool:
    """Looks where `wandb login` leaves its key. Asking wandb itself would prompt or go online."""
    server = os.environ.get("WANDB_BASE_URL", "https://api.wandb.ai")
    if os.environ.get("WANDB_API_KEY"):
        return True
    default = Path.home() / ("_netrc" if os.name == "nt" else ".netrc")
    try:  # only an entry for this host counts, and not a `default` one
        return urlparse(server).netloc in netrc.netrc(os.environ.get("NETRC", default)).hosts
    except (OSError, netrc.NetrcParseError):
        return False


def mode() -> str:
    """What the user asked for with `WANDB_MODE` or `wandb offline`, but never online uninvited."""
    os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
    import wandb

    settings = wandb.Settings()
    settings.update_from_system_settings()
    asked = os.environ.get("WANDB_MODE") or settings.mode
    return asked if logged_in() or asked == "disabled" else "offline"


def project() -> str:
    return os.environ.get("WANDB_PROJECT", "sgspen")


class _PatientLogger(WandbLogger):
    """Logs offline when W&B can't be reached at the start. Later outages wandb rides out itself."""

    @property
    def experiment(self) -> Any:
        import wandb

        try:
            return super().experiment
        except wandb.errors.Error as error:
            if self._wandb_init["mode"] != "online":
                raise
            warnings.warn(f"W&B failed, so this run logs offline: {error}", stacklevel=1)
            wandb.teardown()
            self._wandb_init["mode"] = "offline"
            return super().experiment


def wandb_logger(folder: Path, **options: Any) -> WandbLogger:
    chosen = mode()
    import wandb

    # The console can show users' text, in an error for instance, so it isn't captured.
    settings = wandb.Settings(
        console="off", save_code=False, disable_git=True, silent=chosen != "online"
    )
    logger = _PatientLogger(
        name=os.environ.get("WANDB_NAME", folder.name),
        project=project(),
        save_dir=folder,
        mode=chosen,
        settings=settings,
        **options,
    )
    logger._wandb_init.pop("anonymous", None)  # Lightning passes it, and wandb then warns
    return logger
