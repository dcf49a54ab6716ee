"""Drive a running `Stack` as a client and as an operator would."""

import json
import signal
import time
from contextlib import contextmanager

import httpx

from deploy.stack.supervisor import Stack
from tests.support.programs import needing_programs


@contextmanager
def running(environment=None, **options):
    environment = {"HEARTKEEP_RATE_LIMIT": "0", "HEARTKEEP_LOG_LEVEL": "debug", **(environment or {})}
    with needing_programs(), Stack(environment, **options) as stack:
        yield stack


def client_of(url):
    return httpx.Client(base_url=url, timeout=60, trust_env=False)


def say(client, user, message, **fields):
    response = client.post("/api/chat", json={"user_id": user, "message": message, **fields})
    assert response.status_code == 200, response.text
    return response.json()


async def events_of(response):
    async for line in response.aiter_lines():
        if line.startswith("event:"):
            name = line.removeprefix("event:").strip()
        elif line.startswith("data:"):
            yield name, json.loads(line.removeprefix("data:"))


def until(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


@contextmanager
def killed(*processes, by=signal.SIGKILL):
    for process in processes:
        process.stop(by)
    try:
        yield
    finally:
        for process in processes:
            process.launch()
        for process in processes:
            process.wait_until_ready()


@contextmanager
def down(stack, *services):
    """Every replica of these services is dead inside the block, and each gateway is ready again after it."""
    with killed(*(process for service in services for process in stack.processes[service])):
        yield
    for gateway in stack.processes["gateway"]:
        gateway.wait_until_ready()


def logs_of(stack):
    return {
        process.log.stem: process.log.read_text() for process in [*stack.all_processes, stack.postgres, stack.redis]
    }
