"""Optional OpenTelemetry traces: one span a request, holding nothing that a user wrote or is known by."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from heartkeep.problems import Misconfigured
from heartkeep.runtime.logs import request_id
from heartkeep.version import __version__

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.trace import Span, Tracer

ENDPOINT_VARIABLES = ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")
PROTOCOL_VARIABLES = ("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL")
PROTOCOL = "http/protobuf"
# The only header that is read or passed on: `tracestate` and `baggage` hold whatever a caller likes.
PARENT_HEADER = "traceparent"

_tracer: ContextVar["Tracer | None"] = ContextVar("tracer", default=None)
_parent: ContextVar[str | None] = ContextVar("parent", default=None)


@contextmanager
def tracing(service: str) -> Iterator[None]:
    """Inside the block, `traced` apps export their spans, if the environment names a collector."""
    asked_by = _first_set(ENDPOINT_VARIABLES)
    if asked_by is None or os.environ.get("OTEL_SDK_DISABLED", "").lower() == "true":
        yield
        return
    # Never the global provider, through which a library could export spans with a prompt in them.
    provider = _provider(service, asked_by)
    token = _tracer.set(provider.get_tracer("heartkeep", __version__))
    try:
        yield
    finally:
        _tracer.reset(token)
        provider.shutdown()


def traced(app: ASGIApp, except_paths: tuple[str, ...]) -> ASGIApp:
    tracer = _tracer.get()
    return _Traced(app, tracer, except_paths) if tracer else app


def trace_headers() -> dict[str, str]:
    """What makes a call to another service part of this request's trace."""
    parent = _parent.get()
    return {PARENT_HEADER: parent} if parent else {}


def route_of(scope: Scope) -> str:
    """The route's pattern rather than the path or query, which can hold a user's id or words."""
    return getattr(scope.get("route"), "path", "unmatched")


def _first_set(variables: tuple[str, ...]) -> str | None:
    return next((name for name in variables if os.environ.get(name)), None)


def _provider(service: str, asked_by: str) -> "TracerProvider":
    if (chosen_by := _first_set(PROTOCOL_VARIABLES)) and os.environ[chosen_by] != PROTOCOL:
        raise Misconfigured(f"{chosen_by} must be {PROTOCOL}, which collectors usually take on port 4318")
    if not os.environ[asked_by].startswith(("http://", "https://")):
        raise Misconfigured(f"{asked_by} must start with http:// or https://")
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError:
        raise Misconfigured(
            f"{asked_by} is set, but the tracing extra is not installed. Unset it, run "
            "pip install '.[tracing]' in the checkout, or build the image with --build-arg TRACING=1"
        ) from None
    # A prefix, because all five services may be given the same environment.
    name = f"{os.environ.get('OTEL_SERVICE_NAME') or 'heartkeep'}-{service}"
    provider = TracerProvider(resource=Resource.create({"service.name": name, "service.version": __version__}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    return provider


class _Traced:
    def __init__(self, app: ASGIApp, tracer: "Tracer", except_paths: tuple[str, ...]) -> None:
        self._app = app
        self._tracer = tracer
        self._except_paths = except_paths

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in self._except_paths:
            await self._app(scope, receive, send)
            return
        span, status = self._start(scope), 0

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_noting_status)
        finally:
            _finish(span, scope, status)

    def _start(self, scope: Scope) -> "Span":
        from opentelemetry.trace import SpanKind, set_span_in_context
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        propagator = TraceContextTextMapPropagator()
        caller = propagator.extract({PARENT_HEADER: Headers(scope=scope).get(PARENT_HEADER, "")})
        span = self._tracer.start_span(scope["method"], caller, SpanKind.SERVER)
        onward: dict[str, str] = {}
        propagator.inject(onward, set_span_in_context(span))
        _parent.set(onward.get(PARENT_HEADER))
        return span


def _finish(span: "Span", scope: Scope, status: int) -> None:
    from opentelemetry.trace import StatusCode

    method, route = scope["method"], route_of(scope)
    span.update_name(f"{method} {route}")
    span.set_attributes(
        {
            "http.request.method": method,
            "http.route": route,
            "http.response.status_code": status,
            "heartkeep.request_id": request_id.get() or "",
        }
    )
    if status >= 500:
        span.set_status(StatusCode.ERROR)
    span.end()
