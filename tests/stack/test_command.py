"""`python -m deploy.stack.supervisor`, which is what `make stack` runs."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from deploy.stack.compose import CHECKOUT
from deploy.stack.servers import Process, free_port
from deploy.stack.supervisor import is_listening
from tests.stack.driving import client_of, say

COMMAND = [sys.executable, "-m", "deploy.stack"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(CHECKOUT)}


@pytest.fixture
def scratch():
    """For the command's temporary files. Not `tmp_path`, which is closed to the account that Postgres runs as."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def command_in(folder, scratch, is_ready):
    return Process(
        COMMAND,
        folder / "stack.log",
        is_ready,
        cwd=folder,
        env=ENVIRONMENT | {"TMPDIR": str(scratch)},
    )


def leftovers(scratch):
    return list(scratch.glob("heartkeep-*"))


def test_it_honours_dotenv_and_a_given_store_and_cleans_up_on_sigterm(tmp_path, scratch, postgres, redis, redis_url):
    port = free_port()
    (tmp_path / ".env").write_text(f"HEARTKEEP_PORT={port}\nHEARTKEEP_RATE_LIMIT=1\nHEARTKEEP_REDIS_URL={redis_url}\n")
    command = command_in(tmp_path, scratch, lambda: f"is at http://127.0.0.1:{port}" in command.log.read_text())
    try:
        command.start()
        with client_of(f"http://127.0.0.1:{port}") as client:
            turn = say(client, "someone", "Hello there.")
            hurried = [client.post("/api/chat", json={"user_id": "someone", "message": "Hi."}) for _ in range(2)]
        started = sorted(folder.name.split("-")[1] for folder in leftovers(scratch))
    finally:
        code = command.stop()

    assert (turn["stored"], turn["degraded"]) == (True, [])
    assert 429 in [response.status_code for response in hurried]
    assert started == ["postgres", "stack"]
    assert (code, leftovers(scratch), is_listening(port)) == (0, [], False)


def test_ctrl_c_while_it_starts_leaves_nothing_behind(tmp_path, scratch, postgres, redis):
    (tmp_path / ".env").write_text(f"HEARTKEEP_PORT={free_port()}\n")
    command = command_in(tmp_path, scratch, lambda: any(scratch.glob("heartkeep-postgres-*/data")))
    try:
        command.start()
    finally:
        code = command.stop(signal.SIGINT)
    assert (code, leftovers(scratch)) == (0, [])
    assert "Traceback" not in command.log.read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Set HEARTKEEP_PORT to another"),
        (["--scale", "memory=2"], "need HEARTKEEP_QDRANT_URL"),
        (["--scale", "planer=2"], "no service 'planer'"),
        (["--scale", "planner"], "SERVICE=COUNT"),
    ],
)
def test_a_mistake_is_named_without_a_traceback(tmp_path, arguments, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        environment = ENVIRONMENT | {"HEARTKEEP_PORT": str(taken.getsockname()[1])}
        done = subprocess.run([*COMMAND, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode != 0
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
