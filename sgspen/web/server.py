"""Serves one page and its requests on loopback."""

import secrets
import socket
import sys
import webbrowser
import zlib
from collections.abc import Sequence
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.responses import FileResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sgspen.errors import InputError
from sgspen.signals import stopping_cleanly
from sgspen.web.guard import HOST, Guard

_STATIC = Path(__file__).parent / "static"
_USUAL_PORTS = range(20_000, 30_000)


def serve(
    page: str, routes: Sequence[Route], subject: str, port: int | None, open_browser: bool
) -> None:
    """Run until interrupted. `page` is a folder of `static/`, and `subject` the file it is for."""
    listener = _usual_listener(f"{page} {subject}") if port is None else _listener(port)
    port, token = listener.getsockname()[1], secrets.token_urlsafe(16)
    index = Route("/", lambda _: FileResponse(_STATIC / page / "index.html"))
    app = Starlette(routes=[index, *routes, Mount("/static", StaticFiles(directory=_STATIC))])
    config = uvicorn.Config(
        Guard(app, port, token),
        log_level="warning",
        ws="none",
        lifespan="off",
        timeout_graceful_shutdown=2,
    )
    address = f"http://{HOST}:{port}/?token={token}"
    print(f"The {page} page is at {address}\nCtrl-C stops it.", flush=True)
    if open_browser:
        webbrowser.open(address)
    with stopping_cleanly():
        uvicorn.Server(config).run([listener])


def _listener(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise InputError(f"can't listen on port {port} ({error}); choose another --port") from None


def _usual_listener(name: str) -> socket.socket:
    """A browser keeps unsaved work by port, so the same file gets the same port at each start."""
    port = _USUAL_PORTS[zlib.crc32(name.encode(errors="replace")) % len(_USUAL_PORTS)]
    try:
        return _listener(port)
    except InputError:
        print(
            f"sgspen: this file's usual port, {port}, is taken; work that the browser kept there "
            "won't show on another",
            file=sys.stderr,
        )
        return _listener(0)
