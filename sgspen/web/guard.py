"""Admits the browser that was given the printed address, and no other page or user."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
_HEADERS = {
    # The browser itself then refuses inline scripts, anything from elsewhere, and framing.
    "content-security-policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}
_REFUSAL = "Open the address that sgspen printed. It is new after each start; your work is kept."


class Guard:
    """Refuses other origins, other host names (DNS rebinding) and the machine's other users."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app, self.token, self.cookie = app, token, f"sgspen-{port}"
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
                headers.update(_HEADERS)
                cookie = f"{self.cookie}={self.token}; Path=/; HttpOnly; SameSite=Strict"
                headers.append("set-cookie", cookie)
            await send(message)

        if self.allows(HTTPConnection(scope)):
            await self.app(scope, receive, send_with_headers)
        else:
            await PlainTextResponse(_REFUSAL, 403)(scope, receive, send)
