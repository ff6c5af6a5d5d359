"""Weights & Biases, offline unless the user is logged in."""

import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lightning.pytorch.loggers import Logger, WandbLogger

from sgspen.errors import InputError

if TYPE_CHECKING:
    from wandb import Settings

# In an outage, wandb itself would wait 90 s at the start and without end at the finish.
_WAIT_SECONDS: dict[str, Any] = {"init_timeout": 20, "finish_timeout": 30}


def logged_in() -> bool:
    """Whether wandb has a key for its server. This neither prompts nor goes online."""
    settings = _user_settings()
    if settings.api_key or settings.identity_token_file:
        return True
    key = _netrc_key(settings.base_url)
    # A netrc file's `default` entry answers for any host, but that password isn't meant for W&B.
    return key is not None and key != _netrc_key("https://unlisted.invalid")


def _netrc_key(server: str) -> str | None:
    from wandb.errors import AuthenticationError
    from wandb.sdk.lib.wbauth import read_netrc_auth

    try:
        return read_netrc_auth(host=server)
    except AuthenticationError:  # not in the form of a key
        return None


def _user_settings() -> "Settings":
    os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
    import wandb

    # In the order of `wandb.setup()`, which would also start a background process.
    folder = Path(os.environ.get("WANDB_CONFIG_DIR") or "~/.config/wandb").expanduser()
    settings = wandb.Settings(quiet=True, settings_system=str(folder / "settings"))
    settings.update_from_system_settings()
    try:
        settings.update_from_env_vars({key: value for key, value in os.environ.items() if value})
    except ValueError as error:
        cause = " ".join(str(error).partition("[type=")[0].split())
        raise InputError(f"a WANDB_ environment variable is wrong: {cause}") from error
    return settings


def mode() -> str:
    """What the user asked for with `WANDB_MODE` or `wandb offline`, but never online uninvited."""
    asked = _user_settings().mode
    return asked if asked == "disabled" or logged_in() else "offline"


def mode_summary() -> str:
    """Where a run's metrics go, in words."""
    chosen = mode()
    if chosen in ("online", "shared"):
        return f"online, in the project {project()} at {_user_settings().base_url}"
    if chosen == "offline" and not logged_in():
        return "offline, as you aren't logged in (`wandb login`)"
    return chosen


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
