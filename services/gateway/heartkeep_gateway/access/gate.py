"""Checks that come before a request's body is read: who is calling, and how much they are sending."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from heartkeep.problems import Invalid, TooLarge
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.web import HEALTH_PATHS
from heartkeep_gateway.access.callers import check_local, identify

MEGABYTE = 1024 * 1024
BODY_LIMIT = MEGABYTE
IMPORT_LIMIT = 50 * MEGABYTE
PUBLIC_PATHS = ("/", "/docs", "/openapi.json", "/favicon.ico")


class Gate:
    """A route is closed unless it is listed here, so a new one cannot be left open by mistake."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._key = settings.api_key.get_secret_value() if settings.api_key else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if scope["type"] != "http" or path in HEALTH_PATHS:
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        if self._key is None:
            check_local(headers.get("host", ""), headers.get("origin"), self._settings)
        if path not in PUBLIC_PATHS and not path.startswith("/static/"):
            scope["caller"] = identify(headers.get("authorization"), self._key)
        if b"%2f" in scope.get("raw_path", b"").lower():
            # It would be decoded before routing, and `/api/users/a%2Fmemories%2Fb` would reach another route.
            raise Invalid("path: an id cannot hold a slash")
        limit = IMPORT_LIMIT if path == "/api/import" else BODY_LIMIT
        _check_size(int(headers.get("content-length") or 0), limit)
        await self._app(scope, _limited(receive, limit), send)


def _limited(receive: Receive, limit: int) -> Receive:
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        _check_size(received, limit)
        return message

    return receive_within_limit


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge(f"body: is larger than the limit of {limit // MEGABYTE} MB")
