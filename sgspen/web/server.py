"""Serves the studio on loopback, to the browser that was given its address and to no other page."""

import asyncio
import secrets
import socket
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import ui
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sgspen.errors import InputError
from sgspen.files.escaping import one_line
from sgspen.web.page import StudioPage
from sgspen.web.workbench import Workbench

HOST = "127.0.0.1"
# The browser itself then refuses to fetch anything from elsewhere, or to frame the page.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"


class Guard:
    """Refuses other origins, other host names (DNS rebinding) and the machine's other users."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app, self.token, self.cookie = app, token, f"sgspen-studio-{port}"
        self.hosts = {f"{HOST}:{port}", f"localhost:{port}"}

    def allows(self, request: HTTPConnection) -> bool:
        host = request.headers.get("host")
        token = request.query_params.get("token") or request.cookies.get(self.cookie, "")
        return (
            host in self.hosts
            and request.headers.get("origin", f"http://{host}") == f"http://{host}"
            and request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
            and secrets.compare_digest(token.encode(), self.token.encode())
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["content-security-policy"] = _POLICY
                cookie = f"{self.cookie}={self.token}; Path=/; HttpOnly; SameSite=Strict"
                headers.append("set-cookie", cookie)
            await send(message)

        if scope["type"] == "lifespan" or self.allows(HTTPConnection(scope)):
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            refusal = PlainTextResponse("Open the address that `sgspen rules studio` printed.", 403)
            await refusal(scope, receive, send)


def serve(path: Path, texts: Sequence[str], port: int, open_browser: bool) -> None:
    """Run until interrupted. Port 0 takes a free one."""
    Workbench(path, texts[:1])  # compiles the search before the first page waits for it
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise InputError(f"can't listen on port {port} ({error}); choose another --port") from None
    port, token = listener.getsockname()[1], secrets.token_urlsafe(16)

    @ui.page("/", response_timeout=120)
    async def studio() -> None:
        try:
            StudioPage(await asyncio.to_thread(Workbench, path, texts))
        except InputError as error:
            ui.label(one_line(f"{error}. Mend the file, then reload this page."))

    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, port=port, token=token)
    ui.run_with(
        app, title="sgspen studio", tailwind=False, show_welcome_message=False, reconnect_timeout=60
    )
    address = f"http://{HOST}:{port}/?token={token}"
    print(f"The studio is at {address}\nCtrl-C stops it.", flush=True)
    if open_browser:
        webbrowser.open(address)
    config = uvicorn.Config(app, log_level="warning", ws="wsproto", timeout_graceful_shutdown=2)
    uvicorn.Server(config).run([listener])
