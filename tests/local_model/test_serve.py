"""`heartkeep serve --model local` as a real process: from the hub to a reply, and through both processes' deaths."""

import asyncio
import json
import os
import sys
from functools import partial

import psutil
import pytest

from deploy.stack.servers import Process, free_port
from deploy.stack.supervisor import is_ready
from heartkeep import AsyncClient
from heartkeep.problems import Misconfigured
from heartkeep.runtime.encoder import load_encoder
from heartkeep.runtime.local_model.hosting import hosting
from heartkeep.runtime.settings import Settings
from heartkeep_gateway.routes import sse
from tests.local_model.hub import SOURCE, running_hub
from tests.stack.driving import client_of, running, until
from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import Say
from tests.support.serving import eventually
from tests.support.small_model import small_model

MESSAGE = "My walk by the Zambezi was lovely today."


@pytest.mark.timeout(900)
async def test_it_is_fetched_answers_restarts_and_dies_with_its_parent(tmp_path):
    load_encoder(Settings().encoder)  # Into the cache, since this hub does not have it.
    port = free_port()
    async with running_hub(small_model().read_bytes()) as hub, AsyncClient(f"http://127.0.0.1:{port}") as client:
        hub.breaks_after = 50_000_000
        given = {
            "HF_ENDPOINT": hub.url,
            "HF_ASSETS_CACHE": str(tmp_path / "assets"),
            "HEARTKEEP_LOCAL_MODEL": SOURCE,
            "HEARTKEEP_LOG_LEVEL": "debug",
        }
        command = [sys.executable, "-m", "heartkeep_cli", "serve", "--model", "local", "--port", str(port)]
        server = Process(command, tmp_path / "log", partial(is_ready, port), cwd=tmp_path, env=os.environ | given)

        async def is_in(*states):
            return (await client.status()).local_model.state in states

        def llama():
            (found,) = [one for one in psutil.Process().children(recursive=True) if is_llama(one, tmp_path)]
            return found

        try:
            await asyncio.to_thread(server.start)
            await eventually(partial(is_in, "ready"), 300)
            assert hub.starts == [0, 50_000_000]
            assert {connection.laddr.ip for connection in llama().net_connections()} == {"127.0.0.1"}
            await asyncio.to_thread(assert_the_model_answers, f"http://127.0.0.1:{port}")

            llama().kill()
            await eventually(partial(is_in, "failed", "loading"))
            turn = await client.chat(MESSAGE, user_id="ana")
            assert (turn.generator, turn.degraded, turn.stored) == ("builtin", ["llm"], True)
            await eventually(partial(is_in, "ready"), 300)

            child = llama()
            child.parent().kill()
            await eventually(partial(asyncio.to_thread, has_ended, child))
        finally:
            server.stop()
    assert "Zambezi" not in server.log.read_text()


@pytest.mark.timeout(600)
def test_five_processes_share_one_host():
    chosen = {"HEARTKEEP_MODEL": "local", "HEARTKEEP_LOCAL_MODEL": str(small_model())}
    with running(chosen) as stack, client_of(stack.url) as client:
        until(lambda: client.get("/api/status").json()["local_model"]["state"] == "ready")
        assert_the_model_answers(stack.url)


def assert_the_model_answers(url):
    """The checks turn down most of what so small a model writes, so a grammar leaves it one thing to write."""
    schema = {"type": "object", "properties": {"heard": {"const": "yes"}}, "required": ["heard"]}
    asked = {
        "model": "heartkeep",
        "messages": [{"role": "user", "content": MESSAGE}],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "answer", "schema": schema | {"additionalProperties": False}},
        },
        "temperature": 0,
    }
    with client_of(url) as client:
        answer = client.post("/v1/chat/completions", json=asked, timeout=200).raise_for_status().json()
    assert json.loads(answer["choices"][0]["message"]["content"]) == {"heard": "yes"}
    assert (answer["heartkeep"]["generator"], answer["heartkeep"]["degraded"]) == ("local", [])


def is_llama(process, folder):
    return "heartkeep.runtime.local_model.child" in process.cmdline() and process.cwd() == str(folder)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    with pytest.raises(Misconfigured, match=r"needs xllamacpp.*make run MODEL=local.*pip install '\.\[local\]'"):
        async with hosting(Settings(model="local")):
            pass


async def test_the_client_outwaits_a_slow_model_while_the_stream_is_kept_alive(llm, llm_settings, monkeypatch):
    monkeypatch.setattr(sse, "KEEP_ALIVE_SECONDS", 0.05)
    llm.say(Say([10, "That sounds lovely."]))
    # The gateway shares this process, so the timeout must outlast any pause of it on a busy machine.
    patient = changed(llm_settings, llm_first_token_seconds=60, llm_reply_seconds=60)
    async with running_gateway(patient) as gateway, AsyncClient(gateway.url, timeout=8) as client:
        assert (await client.chat(MESSAGE)).generator == llm_settings.model


async def test_with_no_local_model_the_status_has_none(gateway):
    assert (await gateway.json("GET", "/api/status"))["local_model"] is None
