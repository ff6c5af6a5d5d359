"""What the commands that open a local page share."""

import argparse
from importlib.util import find_spec

from sgspen.errors import InputError


def add_page_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, help="default: the same each time for one file; 0 takes a free one")
    add("--no-browser", action="store_true", help="only print the address")


def require_server() -> None:
    if find_spec("starlette") is None or find_spec("uvicorn") is None:
        raise InputError("the local pages are an optional extra: pip install 'sgspen[studio]'")
