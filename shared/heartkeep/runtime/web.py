"""What every service's HTTP app has: problem answers, request ids, health routes, metrics and a clean stop."""

import asyncio
import contextlib
import errno
import gc
import json
import logging
import re
import signal
import socket
import sys
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from types import FrameType
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from prometheus_client import CONTENT_TYPE_LATEST, Histogram, generate_latest
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS
from heartkeep.problems import MEDIA_TYPE, Invalid, Misconfigured, Problem, TooLarge, Unavailable, describe
from heartkeep.runtime.logs import configure_logging, request_id
from heartkeep.runtime.pacing import note_request
from heartkeep.runtime.settings import Settings, load_settings
from heartkeep.runtime.tracing import route_of, traced, tracing
from heartkeep.text.terminal import printable_line
from heartkeep.version import __version__

HEALTH_PATHS = ("/healthz", "/readyz", "/metrics")
REQUEST_ID_HEADER = "X-Request-Id"
SECONDS_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
REQUEST_SECONDS = Histogram(
    "heartkeep_request_seconds", "Time to answer a request", ["route", "status"], buckets=SECONDS_BUCKETS
)
YOUNG_OBJECTS = 10_000
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_PLAIN_ID = re.compile(r"[\w-]{8,64}", re.ASCII)

Explain = Callable[[Scope, Problem], Problem]

log = logging.getLogger(__name__)


def service_app(title: str, ready: Callable[[], Awaitable[None]], **options: Any) -> FastAPI:
    """Add `Observed` as the app's last middleware: it answers for every `Problem` that is raised inside."""
    # FastAPI's own telemetry records query strings and exception messages, which can hold a user's words.
    silent: Any = {"tracing": False, "metrics": False, "logs": False, "operation_spans": False, "auto_configure": False}
    app = FastAPI(title=title, version=__version__, docs_url=None, redoc_url=None, telemetry=silent, **options)
    app.add_exception_handler(RequestValidationError, _raise_as_problem)
    app.add_exception_handler(HTTPException, _raise_as_problem)

    @app.get("/healthz", include_in_schema=False)
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/readyz", include_in_schema=False)
    async def readyz() -> dict[str, str]:
        await ready()
        return {"status": "ready"}

    @app.get("/metrics", include_in_schema=False)
    async def metrics() -> Response:
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return app


def as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, TimeoutError):
        return Unavailable("a service took too long to answer")
    log.error("A request failed", exc_info=error)
    return Problem(f"an internal error; the log has it under the request id {request_id.get()}")


class Observed:
    """Gives a request its id, times and logs it by route, and answers any exception as a problem."""

    def __init__(self, app: ASGIApp, explain: Explain = lambda _, problem: problem) -> None:
        self._app = app
        self._explain = explain

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        given = Headers(scope=scope).get(REQUEST_ID_HEADER, "")
        identifier = given if _PLAIN_ID.fullmatch(given) else uuid.uuid4().hex
        request_id.set(identifier)
        note_request()
        started, status = time.perf_counter(), 0

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)[REQUEST_ID_HEADER] = identifier
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        except Exception as error:
            problem = as_problem(error)
            if not status:
                await _problem_response(self._explain(scope, problem))(scope, receive, send_with_id)
        if scope["path"] not in HEALTH_PATHS:
            _record(scope, status, time.perf_counter() - started)


def _record(scope: Scope, status: int, seconds: float) -> None:
    route = route_of(scope)
    REQUEST_SECONDS.labels(route, status).observe(seconds)
    fields = {"method": scope["method"], "route": route, "status": status, "ms": round(seconds * 1000, 1)}
    log.info("request", extra={"fields": fields})


def _problem_response(problem: Problem) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if problem.status == 401 else {}
    for header, field in (("Retry-After", "retry_after"), ("Allow", "allow")):
        if field in problem.extra:
            headers[header] = str(problem.extra[field])
    return Response(json.dumps(problem.body()), problem.status, headers, MEDIA_TYPE)


async def _raise_as_problem(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        raise _refusal(error)
    assert isinstance(error, HTTPException)
    if isinstance(error.__cause__, Problem):
        raise error.__cause__  # FastAPI wraps whatever is raised while it reads a body.
    if error.status_code == 400:
        raise Invalid("body: is not JSON in UTF-8, or is nested too deeply")
    if error.status_code == 405:
        allow = (error.headers or {}).get("Allow", "")
        raise Problem(f"this route does not take {request.method}", status=405, allow=allow)
    raise Problem("there is no such route" if error.status_code == 404 else error.detail, status=error.status_code)


def _refusal(error: RequestValidationError) -> Problem:
    errors = error.errors()
    if errors[0]["type"] == "json_invalid":
        return Invalid(f"body: is not valid JSON at character {errors[0]['loc'][-1]}")
    if isinstance(error.body, bytes):
        return Invalid("body: must be JSON, sent with Content-Type: application/json")
    too_long = any(found.get("ctx", {}).get("max_length") == MAX_MESSAGE_CHARACTERS for found in errors)
    return (TooLarge if too_long else Invalid)(describe(errors))


@contextlib.contextmanager
def _signal_handlers_kept() -> Iterator[None]:
    """Uvicorn sets its own as it starts, and puts back those that it found as it stops."""
    kept = {stop: signal.getsignal(stop) for stop in STOP_SIGNALS}
    try:
        yield
    finally:
        for stop, handler in kept.items():
            signal.signal(stop, handler)


def _add_to_signal_handlers(stopping: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    handlers: dict[int, Any] = {stop: signal.getsignal(stop) for stop in STOP_SIGNALS}

    def handle(number: int, frame: FrameType | None) -> None:
        handlers[number](number, frame)
        loop.call_soon_threadsafe(stopping)

    for stop in STOP_SIGNALS:
        signal.signal(stop, handle)


@contextlib.asynccontextmanager
async def serving_on_loopback(app: ASGIApp) -> AsyncIterator[str]:
    """Serve a second app beside the process's own, on any free port. Gives its URL."""
    config = uvicorn.Config(
        app, lifespan="off", ws="none", log_config=None, access_log=False, timeout_graceful_shutdown=1
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with _signal_handlers_kept():
            serving = asyncio.create_task(server.serve([listener]))
            await asyncio.sleep(0)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            with _signal_handlers_kept():
                await serving


def listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        advice = "; choose another with HEARTKEEP_PORT" if error.errno == errno.EADDRINUSE else ""
        cause = str(error.strerror).partition(" (")[0]
        raise Misconfigured(f"Cannot listen on {settings.host} port {settings.port}: {cause}{advice}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _collect_garbage_seldom() -> None:
    """What start-up made is there to stay, and by default a single turn would set off several collections."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


async def serve(app: ASGIApp, settings: Settings, stopping: Callable[[], None] = lambda: None) -> None:
    """Serve until SIGINT or SIGTERM, then let the requests in hand finish."""
    config = uvicorn.Config(
        traced(app, except_paths=HEALTH_PATHS),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=int(settings.llm_reply_seconds) + 5,
    )
    _collect_garbage_seldom()
    with listen(settings) as listener:
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        log.info("Listening on http://%s:%d", host, settings.port)
        # Once it has stopped, uvicorn passes the signal on. The default handlers would skip closing the stores.
        for stop in STOP_SIGNALS:
            signal.signal(stop, lambda *_: None)
        asyncio.get_running_loop().call_soon(_add_to_signal_handlers, stopping)
        await uvicorn.Server(config).serve([listener])


def run(service: str, main: Callable[[Settings], Coroutine[Any, Any, None]], **overrides: object) -> None:
    """The whole life of a process. A mistake in the settings ends it with one line, and no traceback."""
    try:
        settings = load_settings(**overrides)
        configure_logging(service, settings)
        with tracing(service), asyncio.Runner(loop_factory=_fastest_loop) as runner:
            runner.run(main(settings))
    except (Misconfigured, Unavailable) as error:
        sys.exit(f"heartkeep: {printable_line(str(error))}")
    except KeyboardInterrupt:
        sys.exit(130)


def _fastest_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
