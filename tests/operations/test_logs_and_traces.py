"""Following one request through the five processes, in their logs and in a collector on loopback."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from starlette.applications import Starlette

from deploy.stack.compose import SERVICES
from heartkeep.problems import Misconfigured
from heartkeep.runtime.tracing import ENDPOINT_VARIABLES, trace_headers, traced, tracing
from heartkeep.runtime.web import Observed, service_app
from tests.stack.driving import client_of, logs_of, running, say, until
from tests.support.serving import serving

TRACE, CALLER = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


class Collector(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Receiver)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.bodies = []

    def spans(self):
        """Each as (service, span)."""
        return [
            (attributes(source.resource)["service.name"], span)
            for body in list(self.bodies)
            for source in ExportTraceServiceRequest.FromString(body).resource_spans
            for scope in source.scope_spans
            for span in scope.spans
        ]

    def named(self, name):
        return [span for _, span in self.spans() if span.name == name]


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


def attributes(holder):
    return {pair.key: pair.value.string_value or pair.value.int_value for pair in holder.attributes}


@pytest.fixture(scope="module")
def collector():
    with Collector() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def stack(collector):
    with running({"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "OTEL_BSP_SCHEDULE_DELAY": "50"}) as stack:
        yield stack


@pytest.fixture
def client(stack):
    with client_of(stack.url) as client:
        yield client


def test_every_service_logs_a_turn_as_json_under_its_request_id(stack, client):
    identifier = client.post("/api/chat", json={"message": "I feel flat today"}).headers["X-Request-Id"]

    def services_that_logged_it():
        lines = (line for log in logs_of(stack).values() for line in log.splitlines() if identifier in line)
        return {entry["service"] for entry in map(json.loads, lines) if entry["request_id"] == identifier}

    until(lambda: services_that_logged_it() == set(SERVICES), 10)


@pytest.mark.parametrize(("stream", "trace"), [(False, TRACE), (True, TRACE[::-1])])
def test_a_turn_is_one_trace_through_all_five_services(collector, client, stream, trace):
    body, headers = {"message": "I feel flat today", "stream": stream}, {"traceparent": f"00-{trace}-{CALLER}-01"}
    identifier = client.post("/api/chat", json=body, headers=headers).headers["X-Request-Id"]

    def of_turn():
        return [(service, span) for service, span in collector.spans() if span.trace_id.hex() == trace]

    until(lambda: {service for service, _ in of_turn()} == {f"heartkeep-{name}" for name in SERVICES}, 20)
    (root,) = [span for service, span in of_turn() if service == "heartkeep-gateway"]
    assert (root.name, root.parent_span_id.hex()) == ("POST /api/chat", CALLER)
    assert {span.parent_span_id for _, span in of_turn()} == {root.parent_span_id, root.span_id}
    assert attributes(root) == {
        "http.request.method": "POST",
        "http.route": "/api/chat",
        "http.response.status_code": 200,
        "heartkeep.request_id": identifier,
    }


def test_spans_hold_no_user_id_path_or_query(collector, client):
    say(client, "quillon", "My therapist is called Quillon")
    headers = {"traceparent": "quillon", "tracestate": "who=quillon", "baggage": "who=quillon"}
    assert client.get("/api/users/quillon/memories/search", params={"q": "quillon"}, headers=headers).is_success
    assert client.get("/quillon").status_code == 404
    until(lambda: collector.named("GET /api/users/{user_id}/memories/search") and collector.named("GET unmatched"), 20)
    until(lambda: collector.named("POST /rpc/retrieval.search"), 20)
    assert b"quillon" not in b"".join(collector.bodies).lower()
    assert not collector.named("GET /readyz")


def test_memory_serves_its_own_gauges(stack):
    with client_of(f"http://127.0.0.1:{stack.ports['memory'][0]}") as memory:
        metrics = memory.get("/metrics").text
    assert "\nheartkeep_consumer_lag " in metrics
    assert "\nheartkeep_parked_turns 0.0" in metrics


async def test_a_failure_marks_its_span_without_the_message_and_is_sent_on_stopping(collector, monkeypatch):
    async def fail():
        raise ValueError("Wexmoor")

    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url)
    app = service_app("Failing", fail)
    app.get("/fail")(fail)
    app.add_middleware(Observed)
    with tracing("planner"):
        async with serving(traced(app, ())) as url, httpx.AsyncClient(trust_env=False) as caller:
            assert (await caller.get(f"{url}/fail")).status_code == 500
    (span,) = collector.named("GET /fail")
    assert span.status.code == span.status.STATUS_CODE_ERROR
    assert b"Wexmoor" not in b"".join(collector.bodies)


def test_with_no_endpoint_nothing_is_traced_and_the_extra_is_not_needed(monkeypatch):
    for name in ENDPOINT_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setitem(sys.modules, "opentelemetry.sdk.trace", None)
    app = Starlette()
    with tracing("planner"):
        assert traced(app, ()) is app
        assert trace_headers() == {}


@pytest.mark.parametrize(
    ("variables", "advice"),
    [
        ({}, r"OTEL_EXPORTER_OTLP_ENDPOINT is set, but the tracing extra is not installed.*pip install"),
        ({"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, "OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf"),
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": "127.0.0.1"}, "must start with http"),
    ],
)
def test_a_setting_that_cannot_work_is_named(collector, monkeypatch, variables, advice):
    monkeypatch.setitem(sys.modules, "opentelemetry.sdk.trace", None)
    for name, value in {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, **variables}.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(Misconfigured, match=advice), tracing("planner"):
        pass
