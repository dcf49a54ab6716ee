"""An operator's webhook receiver on loopback, which verifies each request with the Standard Webhooks library."""

import base64
import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from standardwebhooks import Webhook, WebhookVerificationError

SECRET = "whsec_" + base64.b64encode(b"a secret for tests, and no other").decode()

Json = dict[str, Any]


class WebhookReceiver(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.environment = {"HEARTKEEP_WEBHOOK_URL": self.url, "HEARTKEEP_WEBHOOK_SECRET": SECRET}
        self.answer: Callable[[Json], int | None] = lambda _: 204
        """The status for an event. None hangs up instead."""
        self.released = threading.Event()
        self.tried: list[Json] = []
        self.accepted: list[Json] = []
        self.forged: list[Json] = []
        self.headers: list[dict[str, str]] = []

    def hang(self, _: Json) -> int:
        """An answer that waits until `released` is set."""
        self.released.wait()
        return 204

    def types(self, user_id: str | None = None) -> list[str]:
        """Of the accepted events, each once."""
        theirs = (event for event in list(self.accepted) if user_id in (None, event["user_id"]))
        return list({event["event_id"]: event["type"] for event in theirs}.values())


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: WebhookReceiver

    def handle(self) -> None:
        with suppress(ConnectionError, json.JSONDecodeError):  # The sender was killed.
            super().handle()

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        event, headers = json.loads(body), {name.lower(): value for name, value in self.headers.items()}
        self.server.headers.append(headers)
        self.server.tried.append(event)
        status = self.server.answer(event)
        if status is None:
            self.close_connection = True
            return
        if status < 300 and not _is_signed(body, headers, event):
            self.server.forged.append(event)
            status = 401
        if status < 300:
            self.server.accepted.append(event)
        self.send_response(status)
        self.send_header("Location", f"{self.server.url}/moved")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_: Any) -> None:
        pass


def _is_signed(body: bytes, headers: dict[str, str], event: Json) -> bool:
    try:
        Webhook(SECRET).verify(body, headers)
    except WebhookVerificationError:
        return False
    return bool(headers["webhook-id"] == event["event_id"])


@contextmanager
def webhook_receiver() -> Iterator[WebhookReceiver]:
    with WebhookReceiver() as receiver:
        threading.Thread(target=receiver.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.released.set()
            receiver.shutdown()
