"""Forgetting, erasure and transfer, as a user meets them."""

import asyncio
import json

import pytest

from heartkeep_memory.turns.tasks import Consumer
from tests.support.ana import ANA, left_of, texts, transcript
from tests.support.gateway import changed, running_gateway

DOG = "My dog is called Pemba"


@pytest.fixture
async def echoing(database_url, llm_settings, llm, monkeypatch):
    """A gateway whose model repeats the last thing it was given, and whose consumer waits for `resumed`."""
    resumed, finish = asyncio.Event(), Consumer.finish

    async def once_resumed(consumer, user_id):
        await resumed.wait()
        await finish(consumer, user_id)

    def echo(body):
        prompt = body["messages"][-1]["content"].lower()
        named = [name for name in ("Brindlewick", "Thaddeus", "Wexcombe", "Quenby") if name.lower() in prompt]
        return f"That is a lot to hold, with {' and '.join(named) or 'all of it'}."

    monkeypatch.setattr(Consumer, "finish", once_resumed)
    llm.default = echo
    async with running_gateway(changed(llm_settings, database_url=database_url, llm_extraction=False)) as gateway:
        gateway.resumed = resumed
        yield gateway


async def test_no_way_of_forgetting_leaves_the_words(echoing):
    gateway, say = echoing, echoing.say
    file = transcript("A letter came from Brindlewick Finance", "I took up rowing")
    await gateway.json("POST", "/api/import", file)
    await say(DOG)
    assert "Brindlewick" in (await say("I owe 8,250 to Brindlewick Finance and I cant sleep"))["response"]
    _, home = (await say("I live in Wexcombe"))["memories_saved"]
    _, therapist = (await say("My therapist is called Quenby"))["memories_saved"]
    await gateway.json("POST", f"{ANA}/sessions", {})
    for message in (
        "brindlewick rang again, im scared",
        "What did I tell you about Brindlewick?",
        "I live in Wexcombe",
    ):
        await say(message)
    assert "Quenby" in (await say("Who is my therapist?"))["response"]
    await say("I kissed Thaddeus at the party")
    secrets = ["thaddeus", "brindlewick", "8,250", "quenby", "wexcombe"]
    assert await left_of(gateway, *secrets) == secrets

    assert (await say("forget that"))["memories_forgotten"] == 1
    assert (await say("please forget what I said about Brindlewick"))["memories_forgotten"] == 3
    await gateway.json("DELETE", f"{ANA}/memories/{therapist['id']}")
    await gateway.json("PATCH", f"{ANA}/memories/{home['id']}", {"text": "I live in Cork"})
    assert await left_of(gateway, *secrets) == []

    gateway.resumed.set()
    assert (await gateway.json("POST", "/api/import", file))["memories"] == 0
    assert await left_of(gateway, *secrets) == []
    assert {DOG, "I took up rowing", "I live in Cork"} <= set(await texts(gateway))

    await say("forget everything")
    await say("yes")
    assert await left_of(gateway, "pemba", "rowing", "in cork") == []


async def test_undoing_a_card_spares_earlier_turns_and_drops_the_thought(gateway):
    question = "Did I ever mention a dinner?"
    await gateway.say(question)
    await gateway.say("Did I ever mention Thaddeus?")
    card, *_ = (await gateway.say("We burnt the dinner and Thaddeus laughed at us"))["memories_saved"]
    assert (await gateway.say("ok"))["state"]["presence"]["carried_thought"] == card["id"]

    await gateway.json("DELETE", f"{ANA}/memories/{card['id']}")
    history = (await gateway.json("GET", f"{ANA}/history"))["items"]
    assert [turn["message"] for turn in history] == ["ok", "", "", question]
    assert card["id"] not in json.dumps((await gateway.json("GET", f"{ANA}/export"))["user"])
    assert (await gateway.say("ok"))["state"]["presence"]["carried_thought"] is None


async def test_an_erased_user_starts_afresh(gateway):
    file = transcript("I took up rowing", "I lied to Ignatius")
    await gateway.json("POST", "/api/import", file)
    await gateway.say("I kissed Thaddeus at the party", request_id="1")
    await gateway.say("forget what I said about Ignatius")
    await gateway.json("DELETE", ANA)
    assert await left_of(gateway, "thaddeus", "rowing", "ignatius") == []

    assert not (await gateway.say("I kissed Thaddeus at the party", request_id="1"))["stored"]
    assert (await gateway.say(DOG, request_id="1"))["state"]["turn"] == 1
    await gateway.json("POST", "/api/import", file)
    assert await texts(gateway, kind="episode") == ["I took up rowing", DOG]


async def test_private_turns_and_memory_off_leave_nothing(gateway):
    await gateway.say(DOG)
    assert "Pemba" in (await gateway.say("What's my dog's name? I see Vexmoor tonight", private=True))["response"]
    await gateway.say("forget that")
    await gateway.json("PATCH", ANA, {"memory_enabled": False})
    await gateway.say("My sister is called Ottilie")
    assert "Pemba" not in (await gateway.say("What's my dog's name?"))["response"]
    await gateway.json("POST", "/api/reset", {"user_id": "ana"})
    assert await left_of(gateway, "vexmoor", "ottilie", "pemba") == ["pemba"]


async def test_an_export_goes_to_postgres_and_back(gateway, settings, postgres_url, tmp_path):
    await gateway.json("POST", "/api/import", transcript("My boss shouted and I feel awful"))
    for message in (DOG, 'Remember my phrase: "Ämber  kettle"', "I lied to Ignatius", "forget that", "I'm so sad"):
        await gateway.say(message)
    export, profile = await gateway.json("GET", f"{ANA}/export"), await gateway.json("GET", f"{ANA}/profile")
    await gateway.json("DELETE", ANA)

    async with running_gateway(changed(settings, data_dir=tmp_path / "other", database_url=postgres_url)) as other:
        await other.json("POST", "/api/import", export)
        await gateway.json("POST", "/api/import", await other.json("GET", f"{ANA}/export"))
        for each in (other, gateway):
            assert await each.json("GET", f"{ANA}/export") == export
            assert await each.json("GET", f"{ANA}/profile") == profile
            assert "Ämber  kettle" in (await each.say("What's my phrase?"))["response"]
