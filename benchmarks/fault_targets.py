"""The deployments that a fault run breaks, and the ways to break them."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from deploy.stack.compose import SERVICES
from deploy.stack.servers import Process, free_port
from deploy.stack.supervisor import Stack, is_ready
from heartkeep.runtime.settings import Settings
from tests.support.scripted_llm import MODEL, Say, ScriptedLlm
from tests.support.webhook_receiver import WebhookReceiver

Fault = Callable[[], AbstractAsyncContextManager[None]]
"""Something is broken inside the block, and mended after it."""

RUBBISH = ("", "\x00\x1b[2J\ud800", '{"facts": [{"type": 7}]', "<think>" * 500, "la " * 5000, "{}")
BAD_ANSWERS = {
    "the LLM hangs": [Say([60.0]), Say(["That sounds hard. ", 60.0])],
    "the LLM fails midway": [Say(["That sounds hard. ", "And wh"], drop=True), Say([], status=500)],
    "the LLM returns rubbish": [Say([text]) for text in RUBBISH],
}


@dataclass
class Target:
    url: str
    faults: dict[str, Fault]
    victims: list[dict[str, Process]]
    """The groups of processes that a run of kills chooses from."""
    memory: Process
    stores: Settings
    files: list[Path]
    """Files and folders, beside the data folder, where no forgotten word may be."""
    receiver: WebhookReceiver | None = None


class Serve(Process):
    """`heartkeep serve`, run in `folder` so that no `.env` can point it at real stores."""

    def __init__(self, folder: Path, environment: dict[str, str] | None = None, data_dir: Path | None = None) -> None:
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.data_dir = data_dir or folder / "data"
        command = [
            sys.executable,
            "-m",
            "heartkeep_cli",
            "serve",
            "--port",
            str(port),
            "--data-dir",
            str(self.data_dir),
        ]
        variables = os.environ | {"HEARTKEEP_RATE_LIMIT": "0"} | (environment or {})
        super().__init__(command, folder / f"serve-{port}.log", partial(is_ready, port), cwd=folder, env=variables)


def using(llm: ScriptedLlm) -> dict[str, str]:
    """With short deadlines, so that a hang is soon over."""
    return {
        "HEARTKEEP_MODEL": MODEL,
        "HEARTKEEP_API_BASE": llm.url,
        "HEARTKEEP_LLM_FIRST_TOKEN_SECONDS": "1",
        "HEARTKEEP_LLM_REPLY_SECONDS": "2",
    }


def stack_target(stack: Stack, receiver: WebhookReceiver | None = None) -> Target:
    """Where a service has several replicas, the first is the one that dies."""
    assert stack.postgres and stack.redis, "a fault run only breaks throwaway stores"
    processes = {name: stack.process(name) for name in SERVICES} | {"Postgres": stack.postgres, "Redis": stack.redis}
    faults = {f"{name} is killed": partial(_dead, process, process.crash) for name, process in processes.items()}
    faults["Redis loses its data"] = partial(_dead, stack.redis, stack.redis.lose_data)
    data_dir = Path(stack.environments["memory"]["HEARTKEEP_DATA_DIR"])
    stores = Settings(database_url=stack.postgres.url, data_dir=data_dir)
    logs = [process.log for process in [*stack.all_processes, stack.postgres, stack.redis]]
    gateway, memory = ({name: processes[name]} for name in ("gateway", "memory"))
    victims = [gateway, memory, gateway | memory]
    return Target(stack.url, dict(faults), victims, processes["memory"], stores, [*logs, stack.redis.folder], receiver)


def serve_target(serve: Serve, receiver: WebhookReceiver | None = None) -> Target:
    faults: dict[str, Fault] = {"serve is killed": partial(_dead, serve, serve.crash)}
    return Target(
        serve.url, faults, [{"serve": serve}], serve, Settings(data_dir=serve.data_dir), [serve.log], receiver
    )


def llm_faults(llm: ScriptedLlm, random: Random) -> dict[str, Fault]:
    @asynccontextmanager
    async def answering(answers: list[Say]) -> AsyncIterator[None]:
        usual, llm.default = llm.default, lambda _: random.choice(answers)
        try:
            yield
        finally:
            llm.default = usual

    return {name: partial(answering, answers) for name, answers in BAD_ANSWERS.items()}


@asynccontextmanager
async def _dead(process: Process, kill: Callable[[], None]) -> AsyncIterator[None]:
    await asyncio.to_thread(kill)
    try:
        yield
    finally:
        await asyncio.to_thread(process.start)
