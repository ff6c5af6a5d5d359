"""Chooses the subcommand, and turns users' mistakes into one line and an exit status."""

import os
import sys
from importlib import import_module

from sgspen.errors import InputError

# Modules are imported on use: Lightning alone takes seconds.
COMMANDS = {
    "parse": ("parse", "split references, or any strings, into labelled fields"),
    "init": ("init", "start a task of your own: rules, a config and sample text"),
    "rules": ("rules", "check, explain and edit rules, with no training"),
    "fit": ("train", "train a tagger from rules and unlabeled text"),
    "validate": ("train", "score a checkpoint on the validation set"),
    "test": ("train", "score a checkpoint on the test set"),
    "predict": ("train", "label a data set with a checkpoint"),
    "report": ("tables", "reproduce Table 1 and the other experiments, or make the dashboard"),
}


def usage() -> str:
    rows = "\n".join(f"  {name:<10}{summary}" for name, (_, summary) in COMMANDS.items())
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
        status = import_module(f"sgspen.cli.{COMMANDS[arguments[0]][0]}").run(arguments)
        sys.stdout.flush()
        return int(status)
    except BrokenPipeError:
        # Python flushes again on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError) as error:
        print(f"sgspen: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def main() -> None:
    sys.exit(run(sys.argv[1:]))
