"""Webhooks and retention in real processes."""

import pytest

from benchmarks.fault_targets import Serve
from tests.stack.driving import client_of, killed, say, until
from tests.support.webhook_receiver import SECRET


@pytest.fixture
def serve(tmp_path, receiver):
    url = receiver.url.replace("//", "//me:hunter2@") + "?key=hunter3"
    settings = {"WEBHOOK_URL": url, "LOG_LEVEL": "debug", "RETENTION_DAYS": "0.00001", "SCHEDULER_SECONDS": "0.2"}
    serve = Serve(tmp_path, receiver.environment | {f"HEARTKEEP_{name}": value for name, value in settings.items()})
    try:
        serve.start()
        yield serve
    finally:
        serve.stop()


def test_a_silent_users_erasure_is_sent_across_a_kill_and_no_credential_is_logged(serve, receiver):
    receiver.answer = lambda event: 503 if event["type"] == "user.erased" else 204
    with client_of(serve.url) as client:
        say(client, "ana", "I baked some bread")
        until(lambda: "status 503" in serve.log.read_text())
        with killed(serve):
            receiver.answer = lambda _: 204
        until(lambda: "user.erased" in receiver.types("ana"))
        assert client.get("/api/users/ana").status_code == 404
    log = serve.log.read_text()
    assert [secret for secret in ("hunter2", "hunter3", SECRET.removeprefix("whsec_")) if secret in log] == []
