"""MCP over streamable HTTP."""

import asyncio
import contextlib
import json

from fastapi import FastAPI, Request, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from heartkeep.contracts.base import storable
from heartkeep_gateway.access.request_checks import MCP_PATH
from heartkeep_gateway.backend import Backend


def add_mcp(app: FastAPI, backend: Backend) -> None:
    loaded: ASGIApp | None = None

    @app.post(MCP_PATH, include_in_schema=False)
    async def mcp(request: Request) -> Response:
        nonlocal loaded
        body = _mended(await request.body())
        loaded = loaded or await asyncio.to_thread(_load, backend)
        return _AnsweredBy(loaded, body)


def _load(backend: Backend) -> ASGIApp:
    """On first use, so that an installation with no agents spends no time or memory on the SDK."""
    from heartkeep_gateway.protocols.mcp.server import mcp_app

    return mcp_app(backend)


class _AnsweredBy(Response):
    """Hands a request whose body has been read to another app."""

    def __init__(self, app: ASGIApp, request_body: bytes) -> None:
        super().__init__()
        self._app = app
        self._unread: list[Message] = [{"type": "http.request", "body": request_body}]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def receive_again() -> Message:
            return self._unread.pop() if self._unread else await receive()

        await self._app(scope, receive_again, send)


def _mended(body: bytes) -> bytes:
    """The SDK's parser refuses half an emoji, which the API accepts. What is not JSON is left for it to refuse."""
    with contextlib.suppress(ValueError, RecursionError):
        return storable(json.dumps(json.loads(body), ensure_ascii=False)).encode()
    return body
