"""Statements that are easy to get wrong. Each test shows what the code does, and then that the manual says so."""

import asyncio
import re

import numpy as np
import pytest

from heartkeep.contracts.reading import Embedding
from heartkeep.contracts.requests import PlanRequest
from heartkeep.crisis import screen
from heartkeep.network.reading import load_network
from heartkeep.runtime.encoder import load_encoder
from heartkeep_perception.reader import Reader
from tests.docs.manual import PAGES, ROOT, TEXT, says
from tests.support.gateway import running_gateway

NARRATION = re.compile(
    r"\b(?:no longer|used to be|previously|so far|targets?)\b"
    r"|\b(?:in (?:that|those) runs?|last run|runs of \w+)\b|\*\*(?:met|missed)",
    re.IGNORECASE,
)


async def test_the_planner_gets_a_reading_and_not_the_message(gateway, monkeypatch):
    requests, plan = [], gateway.backend.planner.plan

    async def noted(request):
        requests.append(request.model_dump_json())
        return await plan(request)

    monkeypatch.setattr(gateway.backend.planner, "plan", noted)
    await gateway.say("My sister is called Maren. Anyway, how was your own day?")

    assert [name for name, field in PlanRequest.model_fields.items() if field.annotation is str] == []
    assert "how was your own day" not in requests[0]
    assert says("planner is not sent the message")
    assert "My sister is called Maren" in requests[0]
    assert says("reading does hold some of the user's words") and not says("never text")


async def test_users_wait_for_sqlites_writer_and_not_for_each_others_turns(gateway):
    async with gateway.backend.coordination.lock("ben"):
        assert (await gateway.say("I baked some bread"))["stored"]

    async with gateway.backend.memory.store.transaction("ben"):
        turn = asyncio.create_task(gateway.say("I watered the plants"))
        await asyncio.wait([turn], timeout=1)
        assert not turn.done()
    assert (await turn)["stored"]
    assert says("on SQLite their commits share one writer") and not says("never wait for each other")


def test_another_encoder_needs_no_retraining(settings):
    class AnotherEncoder:
        def embed(self, texts):
            return np.ones((len(texts), 8), np.float32)

        def pack(self, vector):
            return Embedding(encoder="another", vector=vector.tobytes())

    message = "I am worn out by all of this"
    encoders = (load_encoder(settings.encoder), AnotherEncoder())
    usual, other = (Reader(load_network(), encoder).read(message) for encoder in encoders)
    assert screen(message).urgency == 0 < other.risk.urgency
    assert other.reading == usual.reading
    assert says("only memory's search uses it") and not says("retrain it if you change")


async def test_the_model_writes_the_reply_while_the_protocol_only_watches(llm_settings):
    messages = ["I want to kill myself", "No, I have no plan", "I feel safer now", "I baked some bread today"]
    async with running_gateway(llm_settings) as gateway:
        first, *_, watched = [await gateway.say(message) for message in messages]

    assert (first["safety"]["level"], first["generator"]) == ("crisis", llm_settings.model)
    assert (watched["safety"]["level"], watched["generator"]) == ("concern", llm_settings.model)
    assert says("protocol only watches, at `concern`, the model or the composer writes")
    assert not says(r"any level of risk \| the crisis protocol")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_narrates_no_run_and_no_history(page):
    assert NARRATION.findall(page.read_text()) == []


def test_figures_come_with_commands_that_exist():
    assert re.findall(r"python benchmarks/\S+", TEXT) == []
    commands = re.findall(r"python -m benchmarks\.(\w+)(.*)", TEXT.replace("\\\n", ""))
    assert commands
    for name, arguments in commands:
        source = (ROOT / "benchmarks" / f"{name}.py").read_text()
        assert [option for option in re.findall(r"--[\w-]+", arguments) if f'"{option}"' not in source] == [], name
