"""Checks that come before a request's body is read: who is calling, and how much they are sending."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from datetime import datetime

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from heartkeep.problems import Invalid, TooLarge
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.web import HEALTH_PATHS
from heartkeep_gateway.access.callers import check_local, identify, require_unended

MEGABYTE = 1024 * 1024
BODY_LIMIT = MEGABYTE
IMPORT_LIMIT = 50 * MEGABYTE
SCREENED_LIMIT = 32 * MEGABYTE
"""A chat request past `BODY_LIMIT` is refused, but up to this size it is first read, so that it can be screened."""
SCREENED_MARKS = 200_000
STALL_SECONDS = 2
PUBLIC_PATHS = ("/", "/operator", "/docs", "/openapi.json", "/favicon.ico")
CHAT_PATHS = ("/api/chat", "/api/turns", "/v1/chat/completions")
MCP_PATH = "/mcp"
ENDING_SECONDS = 1


class Gate:
    """A route is closed unless it is listed here, so a new one cannot be left open by mistake."""

    def __init__(
        self, app: ASGIApp, settings: Settings, tokens_ended_at: Callable[[str], Awaitable[datetime | None]]
    ) -> None:
        self._app = app
        self._settings = settings
        self._tokens_ended_at = tokens_ended_at
        self._keys = settings.api_keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if scope["type"] != "http" or path in HEALTH_PATHS:
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        if not self._keys:
            check_local(headers.get("host", ""), headers.get("origin"), self._settings)
        if path not in PUBLIC_PATHS and not path.startswith("/static/"):
            caller = scope["caller"] = identify(headers.get("authorization"), self._keys)
            # These must be answered with memory down, so they make this check themselves.
            if caller.token_user and path not in (*CHAT_PATHS, "/v1/models"):
                require_unended(caller.issued_at, await self._ending(caller.token_user, path))
        if b"%2f" in scope.get("raw_path", b"").lower():
            # It would be decoded before routing, and `/api/users/a%2Fmemories%2Fb` would reach another route.
            raise Invalid("path: an id cannot hold a slash")
        declared = int(headers.get("content-length") or 0)
        if path in CHAT_PATHS:
            await self._app(scope, await _read_ahead(scope, receive, declared), send)
            return
        limit = IMPORT_LIMIT if path == "/api/import" else BODY_LIMIT
        if declared > limit:
            raise _too_large(limit)
        await self._app(scope, _limited(receive, limit), send)

    async def _ending(self, user_id: str, path: str) -> datetime | None:
        if path != MCP_PATH:
            return await self._tokens_ended_at(user_id)
        # `check_safety` must answer with memory down too, so each tool makes this check again.
        with contextlib.suppress(Exception):
            return await asyncio.wait_for(self._tokens_ended_at(user_id), ENDING_SECONDS)
        return None


def oversized(scope: Scope) -> TooLarge | None:
    """The refusal that a chat request is due once it has been screened."""
    return _too_large(BODY_LIMIT) if scope.get("oversized") else None


async def _read_ahead(scope: Scope, receive: Receive, declared: int) -> Receive:
    chunks: list[bytes] = []
    size = marks = 0
    message: Message = {"more_body": True}
    while message.get("more_body"):
        scope["oversized"] = max(size, declared) > BODY_LIMIT
        if max(size, declared) > SCREENED_LIMIT:
            raise _too_large(BODY_LIMIT)
        try:
            async with asyncio.timeout(STALL_SECONDS if scope["oversized"] else None):
                message = await receive()
        except TimeoutError:
            raise _too_large(BODY_LIMIT) from None
        chunks.append(message.get("body", b""))
        size, marks = size + len(chunks[-1]), marks + sum(map(chunks[-1].count, b",[{"))
    scope["oversized"] = size > BODY_LIMIT
    if scope["oversized"] and marks > SCREENED_MARKS:  # Parsing so many values would hold everyone up.
        raise _too_large(BODY_LIMIT)
    waiting = [{**message, "body": b"".join(chunks)}]

    async def receive_again() -> Message:
        return waiting.pop() if waiting else await receive()

    return receive_again


def _limited(receive: Receive, limit: int) -> Receive:
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise _too_large(limit)
        return message

    return receive_within_limit


def _too_large(limit: int) -> TooLarge:
    return TooLarge(f"body: is larger than the limit of {limit // MEGABYTE} MB")
