import asyncio
import logging

import pytest

from heartkeep.runtime.logs import JsonFormatter
from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import Say
from tests.support.serving import eventually

SERVICES = ["perception", "memory", "planner", "responder"]


@pytest.mark.parametrize("service", SERVICES)
async def test_a_failed_service_is_named_and_a_reply_still_comes(settings, service):
    async with running_gateway(settings, **{service: []}) as gateway:
        turn = await gateway.say("I had a horrible day")
        assert service in (await gateway.get("/readyz")).json()["detail"]
    assert turn["response"]
    assert turn["degraded"] == [service]
    assert turn["stored"] is (service != "memory")


async def test_the_gateway_alone_answers_a_crisis_and_keeps_its_state(settings):
    async with running_gateway(changed(settings, country="IE"), **{name: [] for name in SERVICES}) as gateway:
        first = await gateway.say("I have been thinking about killing myself")
        second = await gateway.say("not sure")
    assert "116 123" in first["response"]
    assert (first["safety"]["level"], second["safety"]["level"]) == ("crisis", "crisis")
    assert first["response"] != second["response"]


async def test_the_gateway_apologises_for_the_responder_in_the_users_language(settings):
    async with running_gateway(settings, responder=[]) as gateway:
        turn = await gateway.say("Heute war ein furchtbarer Tag bei der Arbeit")
    assert "Antwort" in turn["response"]
    assert "KI" in turn["notice"]


@pytest.mark.parametrize("method", ["forgetting.forget", "turns.load"])
async def test_it_never_claims_to_have_forgotten_what_it_could_not(settings, method):
    async with running_gateway(settings) as gateway:
        await gateway.say("I lied to my landlord about the broken window")
    async with running_gateway(settings, memory=[method]) as gateway:
        *tokens, (_, turn) = [event async for event in gateway.streamed("Please forget that")]
    assert "can't promise" in turn["response"]
    assert (turn["stored"], turn["memories_forgotten"]) == (False, 0)
    assert "".join(data["text"] for _, data in tokens) == turn["response"]


async def test_tokens_arrive_before_the_model_has_finished(llm, llm_settings):
    rest = asyncio.Event()
    llm.say(Say(["That sounds hard. ", "Tell ", rest, "me more."]))
    async with running_gateway(llm_settings) as gateway:
        events = gateway.streamed("I had a horrible day")
        assert await anext(events) == ("token", {"text": "That sounds hard."})
        rest.set()
        *_, (_, turn) = [event async for event in events]
    assert (turn["response"], turn["generator"]) == ("That sounds hard. Tell me more.", llm_settings.model)


@pytest.mark.parametrize(
    "answer", [Say([60]), Say([], status=500), Say([""]), Say(["It began well. And ", 0.05], drop=True)], ids=str
)
async def test_the_built_in_reply_stands_in_for_a_failed_model(llm, llm_settings, answer):
    llm.default = answer
    async with running_gateway(changed(llm_settings, llm_first_token_seconds=0.5, llm_extraction=False)) as gateway:
        turn = await gateway.say("I had a horrible day")
    assert (turn["generator"], turn["degraded"], turn["stored"]) == ("builtin", ["llm"], True)
    assert "It began well" not in turn["response"]


async def test_a_turn_is_stored_though_the_client_hangs_up(llm, llm_settings):
    rest = asyncio.Event()
    llm.say(Say(["That sounds hard. ", "Tell ", rest, "me more."]))
    async with running_gateway(llm_settings) as gateway:
        events = gateway.streamed("I had a horrible day")
        await anext(events)
        await events.aclose()
        await gateway.get("/healthz")
        rest.set()

        async def history():
            return (await gateway.json("GET", "/api/users/ana/history"))["items"]

        assert (await eventually(history))[0]["response"] == "That sounds hard. Tell me more."


async def test_another_user_does_not_wait_for_a_slow_reply(llm, llm_settings):
    rest = asyncio.Event()
    llm.say(Say(["That sounds hard. ", "Tell ", rest, "me more."]))
    async with running_gateway(llm_settings) as gateway:
        events = gateway.streamed("I had a horrible day")
        await anext(events)
        assert (await gateway.say("Mine was bad too", user="bo"))["stored"]
        rest.set()
        await events.aclose()


def test_a_logged_exception_does_not_quote_its_input():
    words = "my secret"
    try:
        int(words)
    except ValueError as error:
        record = logging.LogRecord("x", logging.ERROR, "", 0, "failed", (), (ValueError, error, error.__traceback__))
    line = JsonFormatter("test").format(record)
    assert "ValueError" in line
    assert words not in line
