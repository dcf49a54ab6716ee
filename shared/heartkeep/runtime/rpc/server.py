"""Serve one service's methods."""

import hmac
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, aclosing
from operator import attrgetter
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import ValidationError

from heartkeep.contracts.services import Service
from heartkeep.problems import Invalid, Unauthorized, describe
from heartkeep.runtime.rpc.methods import SECRET_HEADER, Method, methods_of
from heartkeep.runtime.rpc.tallies import Tallied
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.web import Observed, run, serve, service_app


def run_service(protocol: type, open_service: Callable[[Settings], AbstractAsyncContextManager[Service]]) -> None:
    async def main(settings: Settings) -> None:
        async with open_service(settings) as service:
            await serve(rpc_app(protocol, service, settings), settings)

    run(protocol.__name__.lower(), main)


def rpc_app(protocol: type, service: Service, settings: Settings) -> FastAPI:
    app = service_app(f"Heartkeep {protocol.__name__.lower()}", service.ready, openapi_url=None)
    secret = settings.service_secret.get_secret_value() if settings.service_secret else None
    for method in methods_of(protocol):
        app.add_api_route(method.path, _endpoint(method, attrgetter(method.name)(service), secret), methods=["POST"])
    app.add_middleware(Observed)
    app.add_middleware(Tallied)
    return app


def _endpoint(method: Method, call: Callable[..., Any], secret: str | None) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        _admit(request, secret)
        try:
            arguments = dict(method.arguments.model_validate_json(await request.body()))
        except ValidationError as error:
            raise Invalid(describe(error.errors())) from None
        if method.streams:
            return StreamingResponse(_lines(method, call(**arguments)), media_type="application/jsonl")
        return Response(method.result.dump_json(await call(**arguments)), media_type="application/json")

    return endpoint


def _admit(request: Request, secret: str | None) -> None:
    # The header is needed even with no secret set: a web page cannot send it to a service on loopback.
    given = request.headers.get(SECRET_HEADER)
    if (
        given is None
        or "origin" in request.headers
        or (secret and not hmac.compare_digest(given.encode(), secret.encode()))
    ):
        raise Unauthorized(f"{SECRET_HEADER}: must match this service's HEARTKEEP_SERVICE_SECRET")


async def _lines(method: Method, results: Any) -> AsyncIterator[bytes]:
    async with aclosing(results):
        async for result in results:
            yield method.result.dump_json(result) + b"\n"
