"""Call a service over HTTP as if it were in this process."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import httpx

from heartkeep.contracts.stats import Tally
from heartkeep.problems import MEDIA_TYPE, Problem, Unavailable, Unreachable
from heartkeep.runtime import metering
from heartkeep.runtime.logs import request_id
from heartkeep.runtime.rpc.methods import SECRET_HEADER, Method, methods_of
from heartkeep.runtime.rpc.tallies import TALLY_HEADER, TALLY_MARK
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.tracing import trace_headers
from heartkeep.runtime.web import REQUEST_ID_HEADER

Api = TypeVar("Api")

IDLE_CONNECTIONS = 64
# A second try of these would count twice, or report that there was nothing to do.
NOT_REPEATABLE = frozenset({"cards.add", "forgetting.erase", "forgetting.forget_card", "sessions.open"})
# Callers on the reply path set shorter deadlines of their own.
_TIMEOUTS = {"timeout": {"connect": 2.0, "write": 30.0, "read": 600.0, "pool": 2.0}}


@asynccontextmanager
async def remote(protocol: Callable[..., Api], url: str, settings: Settings) -> AsyncIterator[Api]:
    caller = _Caller(protocol.__name__.lower(), url, settings)
    service = SimpleNamespace()
    for method in methods_of(cast(Any, protocol)):
        part, _, name = method.name.rpartition(".")
        holder = vars(service).setdefault(part, SimpleNamespace()) if part else service
        setattr(holder, name, partial(caller.stream if method.streams else caller.call, method))
    try:
        yield cast(Api, service)
    finally:
        await caller.close()


class _Caller:
    """Each call borrows a one-connection transport. httpx's own pool slows down with the square of its size, and a
    small one would make users wait for each other's slow replies."""

    def __init__(self, name: str, url: str, settings: Settings) -> None:
        self._name = name
        self._url = url.rstrip("/")
        self._secret = settings.service_secret.get_secret_value() if settings.service_secret else "none"
        self._tls = httpx.create_ssl_context()
        self._idle: list[httpx.AsyncHTTPTransport] = []

    async def call(self, method: Method, /, *args: Any, **kwargs: Any) -> Any:
        body = _encode(method, args, kwargs)
        try:
            return await self._call_once(method, body)
        except Unreachable:
            if method.name in NOT_REPEATABLE:
                raise
            return await self._call_once(method, body)

    async def stream(self, method: Method, /, *args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        async with self._post(method, _encode(method, args, kwargs)) as response:
            held = b""
            # Not `aiter_lines`, which also splits on the Unicode line breaks that JSON may hold.
            async for chunk in response.aiter_bytes():
                *lines, held = (held + chunk).split(b"\n")
                for line in lines:
                    if line.startswith(TALLY_MARK):
                        metering.count(Tally.model_validate_json(line.removeprefix(TALLY_MARK)))
                    else:
                        yield method.result.validate_json(line)

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().aclose()

    async def _call_once(self, method: Method, body: bytes) -> Any:
        async with self._post(method, body) as response:
            return method.result.validate_json(await response.aread())

    @asynccontextmanager
    async def _post(self, method: Method, body: bytes) -> AsyncIterator[httpx.Response]:
        headers = {"Content-Type": "application/json", SECRET_HEADER: self._secret, **trace_headers()}
        if identifier := request_id.get():
            headers[REQUEST_ID_HEADER] = identifier
        request = httpx.Request("POST", self._url + method.path, content=body, headers=headers, extensions=_TIMEOUTS)
        transport = self._idle.pop() if self._idle else httpx.AsyncHTTPTransport(verify=self._tls)
        reusable = False
        try:
            response = await transport.handle_async_request(request)
            if tally := response.headers.get(TALLY_HEADER):
                metering.count(Tally.model_validate_json(tally))
            if response.status_code != 200:
                raise self._failure(response, await response.aread())
            yield response
            reusable = response.is_closed and len(self._idle) < IDLE_CONNECTIONS
        except httpx.TransportError as error:
            raise Unreachable(f"the {self._name} service cannot be reached ({type(error).__name__})") from None
        finally:
            if reusable:
                self._idle.append(transport)
            else:
                await transport.aclose()

    def _failure(self, response: httpx.Response, body: bytes) -> Problem:
        if response.status_code == 401:
            return Unavailable(f"the {self._name} service has a different HEARTKEEP_SERVICE_SECRET")
        if response.headers.get("content-type") == MEDIA_TYPE:
            return Problem.from_body(json.loads(body))
        return Unreachable(f"the {self._name} service cannot be reached (status {response.status_code})")


def _encode(method: Method, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bytes:
    arguments = dict(zip(method.arguments.model_fields, args, strict=False)) | kwargs
    return method.arguments.model_construct(**arguments).model_dump_json().encode()
