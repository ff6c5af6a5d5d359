"""Weights & Biases, offline unless the user is logged in."""

import netrc
import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

from lightning.pytorch.loggers import Logger, WandbLogger

# In an outage, wandb itself would wait 90 s at the start and without end at the finish.
_WAIT_SECONDS: dict[str, Any] = {"init_timeout": 20, "finish_timeout": 30}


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
    """Logs offline when W&B can't be reached at the start, and not at all once that fails.

    wandb rides out later outages of the server itself.
    """

    broken = False

    @property
    def experiment(self) -> Any:
        try:
            return super().experiment
        except Exception as error:
            fallback = "offline" if self._wandb_init["mode"] == "online" else "disabled"
            if self._wandb_init["mode"] == fallback:
                raise
            outcome = "logs offline" if fallback == "offline" else "goes on without it"
            warnings.warn(f"W&B failed, so this run {outcome}: {error}", stacklevel=1)
            _disconnect()
            self._wandb_init["mode"] = fallback
            return self.experiment

    def log_metrics(self, metrics: Mapping[str, float], step: int | None = None) -> None:
        if not self.broken:
            try:
                super().log_metrics(metrics, step)
            except Exception as error:  # its background process has died, say
                self.broken = True
                warnings.warn(f"W&B failed, so this run goes on without it: {error}", stacklevel=1)


def wandb_logger(folder: Path, **options: Any) -> WandbLogger:
    chosen = mode()
    import wandb

    # The console can show users' text, in an error for instance, so it isn't captured.
    settings = wandb.Settings(
        console="off",
        save_code=False,
        disable_git=True,
        silent=chosen != "online",
        **{k: v for k, v in _WAIT_SECONDS.items() if f"WANDB_{k.upper()}" not in os.environ},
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


def finish(loggers: Iterable[Logger], failed: bool) -> None:
    """End the W&B runs that were started. A failure here doesn't make the training a failure."""
    for logger in loggers:
        if isinstance(logger, WandbLogger) and logger._experiment is not None:
            try:
                logger.experiment.finish(exit_code=int(failed))
            except Exception as error:
                warnings.warn(f"W&B failed to finish its run: {error}", stacklevel=1)
                _disconnect()


def _disconnect() -> None:
    """Leave a failed wandb, which would otherwise try again at exit and print a traceback."""
    import wandb

    with suppress(Exception):
        wandb.teardown()
    wandb.run = None  # or the next logger would take the failed run over
