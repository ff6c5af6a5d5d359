"""Chooses the subcommand, and turns users' mistakes into one line and an exit status."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module

from sgspen.errors import InputError
from sgspen.garbage import collector_paused
from sgspen.signals import Stopped

# Modules are imported on use: Lightning alone takes seconds.
COMMANDS = {
    "parse": ("parse", "split references, or any strings, into labelled fields"),
    "review": ("review", "check, mend and export references on a local page"),
    "init": ("init", "start a task of your own: rules, a config and sample text"),
    "rules": ("rules", "check, explain and edit rules, with no training"),
    "pick": ("pick", "list the texts that are most worth labelling"),
    "fit": ("train", "train a tagger from rules and unlabeled text"),
    "validate": ("train", "score a checkpoint on the validation set"),
    "test": ("train", "score a checkpoint on the test set"),
    "predict": ("train", "label a data set with a checkpoint"),
    "report": ("tables", "reproduce Table 1 and the other experiments, or make the dashboard"),
    "job": ("job", None),  # only `report` calls it
}


def usage() -> str:
    rows = "\n".join(f"  {name:<10}{summary}" for name, (_, summary) in COMMANDS.items() if summary)
    return f"usage: sgspen COMMAND [options]\n\n{rows}\n\n`sgspen COMMAND --help` lists options."


def run(arguments: list[str]) -> int:
    """Each command's module has `run(arguments) -> status`; `arguments[0]` is the command."""
    if not arguments or arguments[0] in ("-h", "--help"):
        print(usage())
        return 0
    if arguments[0] not in COMMANDS:
        print(f"sgspen: unknown command {arguments[0]!r}\n\n{usage()}", file=sys.stderr)
        return 2
    try:
        with collector_paused():
            command = import_module(f"sgspen.cli.{COMMANDS[arguments[0]][0]}")
        status = command.run(arguments)
        sys.stdout.flush()
        return int(status)
    except BrokenPipeError:
        return 141
    except (InputError, OSError) as error:
        print(f"sgspen: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except Stopped as stop:
        return stop.status


def main() -> None:
    if isinstance(out := sys.stdout, io.TextIOWrapper) and isinstance(out.buffer, io.RawIOBase):
        # Under PYTHONUNBUFFERED, the rest of a write that is cut short would be lost silently.
        buffer = io.BufferedWriter(out.buffer)
        sys.stdout = io.TextIOWrapper(buffer, out.encoding, out.errors, line_buffering=True)
    atexit.register(gc.freeze)  # the last collection would add a quarter to a short run
    status = run(sys.argv[1:])
    # Python flushes on exit, where a stalled reader would hang it and a fault make it complain.
    if status < 128:
        with suppress(OSError):
            sys.stdout.flush()
            sys.exit(status)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
