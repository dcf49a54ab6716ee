"""With a chat model, a message's facts are compared with the stored ones while the reply is written."""

import asyncio

import pytest

from heartkeep_memory.cards.comparison import Comparer
from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import Say


async def statuses(gateway):
    cards = (await gateway.json("GET", "/api/users/ana/memories", kind="fact"))["items"]
    return {place: card["status"] for card in cards for place in ("Leeds", "York") if place in card["text"]}


@pytest.fixture
def chatting(llm, llm_settings):
    llm.default = Say(["That is quite a change."])
    return changed(llm_settings, llm_extraction=False)


async def test_it_is_done_once_and_before_the_model_has_finished(llm, chatting, monkeypatch):
    compare, calls, compared = Comparer.compare, [], asyncio.Event()

    async def watched(*arguments):
        calls.append(await compare(*arguments))
        compared.set()
        return calls[-1]

    async with running_gateway(chatting) as gateway:
        await gateway.say("I live in Leeds")
        monkeypatch.setattr(Comparer, "compare", watched)
        llm.say(Say([compared, "That is quite a change."]))
        turn = await gateway.say("I moved to York")
        assert (turn["generator"], turn["degraded"], len(calls)) == (chatting.model, [], 1)
        assert await statuses(gateway) == {"Leeds": "superseded", "York": "current"}


async def test_if_it_fails_the_commit_compares(chatting):
    async with running_gateway(chatting, memory=["turns.compare"]) as gateway:
        await gateway.say("I live in Leeds")
        assert (await gateway.say("I moved to York"))["stored"]
        assert await statuses(gateway) == {"Leeds": "superseded", "York": "current"}
