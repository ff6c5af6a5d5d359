"""Turns a plain function into a request that a page can make."""

import asyncio
import inspect
import json
from collections.abc import Callable
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from sgspen.errors import InputError
from sgspen.files.escaping import one_line

MAX_REQUEST_BYTES = 100_000_000


class Refusal(InputError):
    """Carries details that the page acts on, such as the line to mark."""

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.details = details


def endpoint(function: Callable[..., Any], upload: bool = False) -> Route:
    """`POST /api/NAME` calls the function in a thread, with a JSON object as its arguments.

    Calls of one function take turns, and never wait for those of another. One that the page has
    given up by its turn is dropped. An `upload` is passed as `data`, with its `name`.
    """
    turn = asyncio.Lock()

    async def respond(request: Request) -> Response:
        try:
            body = await _body(request)
            if upload:
                arguments = {"data": body, "name": request.query_params.get("name", "upload")}
            else:
                arguments = _arguments(function, body)
            async with turn:
                if await request.is_disconnected():
                    raise ClientDisconnect
                return _json(await asyncio.to_thread(function, **arguments))
        except ClientDisconnect:
            return Response(status_code=408)
        except (InputError, OSError) as error:
            return _json({"error": one_line(str(error)), **getattr(error, "details", {})}, 400)

    return Route(f"/api/{function.__name__}", respond, methods=["POST"])


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise InputError(f"this is over the limit of {MAX_REQUEST_BYTES // 10**6} MB")
    return bytes(body)


def _arguments(function: Callable[..., Any], body: bytes) -> dict[str, Any]:
    signature = inspect.signature(function)
    try:
        arguments = dict(signature.bind(**json.loads(body)).arguments)
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"not a request that this page makes: {error}") from None
    for name, value in arguments.items():
        if signature.parameters[name].annotation is str and not isinstance(value, str):
            raise InputError(f"{name!r} must be text")
    return arguments


def _json(value: Any, status: int = 200) -> Response:
    # As ASCII, so that half of a surrogate pair in a user's text can't fail the encoding.
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")
