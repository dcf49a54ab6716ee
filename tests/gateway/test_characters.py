import json
from datetime import timedelta
from importlib.resources import files

import pytest

from heartkeep.contracts.base import utc_now
from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import MODEL, scripted_llm
from tests.support.serving import eventually

SECRET = "My sister Odalys lives in Tromsø"
OPEN = "My brother Fenwick works as a glazier"
HOME = "/api/users/ana"
NPC = (files("heartkeep.affect") / "characters" / "npc.yaml").read_text()


async def store_characters(gateway):
    for name, memory in (("wren", "own"), ("moss", "own"), ("pip", "shared")):
        body = {"name": name.title(), "persona": f"Speaks like a {name}.", "memory": memory}
        await gateway.json("PUT", f"/api/characters/{name}", body)


@pytest.fixture
async def cast(gateway):
    await store_characters(gateway)
    return gateway


def whole(answer):
    return json.dumps(answer, ensure_ascii=False)


async def all_it_can_reach(gateway, character):
    named = {"character": character} if character else {}
    question = {"user_id": "ana", "message": "Where does my sister live?", "private": True, **named}
    return {
        "answer": await gateway.json("POST", "/api/chat", question),
        "handover": await gateway.json("POST", "/api/turns", question),
        "search": await gateway.json("GET", f"{HOME}/memories/search", q="sister", **named),
        "briefing": await gateway.json("GET", f"{HOME}/briefing", **named),
        "history": await gateway.json("GET", f"{HOME}/history", **named),
    }


async def test_only_the_character_that_was_told_can_reach_its_own_memory(cast):
    await cast.say(SECRET, character="wren")
    await cast.say(OPEN)
    await cast.json("POST", "/api/reset", {"user_id": "ana"})
    for route, found in (await all_it_can_reach(cast, "wren")).items():
        assert "Tromsø" in whole(found) and "Fenwick" not in whole(found), route
    for other in (None, "default", "pip", "moss"):
        assert "Tromsø" not in whole(await all_it_can_reach(cast, other)), other
    assert "glazier" in (await cast.say("What does my brother do for work?", character="pip"))["response"]


async def test_no_prompt_of_one_character_holds_what_another_keeps(settings):
    async with scripted_llm() as llm, running_gateway(changed(settings, model=MODEL, api_base=llm.url)) as gateway:
        await store_characters(gateway)
        await gateway.say(SECRET, character="wren")
        for character in ("wren", "moss", "pip"):
            await gateway.say(OPEN, character=character)
            await gateway.json("POST", f"{HOME}/sessions", {"character": character})
            await gateway.say("Long day", character=character, persona="Whispers.")
    for name in ("Wren", "Moss", "Pip"):
        prompts = [prompt for prompt in llm.prompts if f"Your name is {name}." in prompt]
        assert len(prompts) >= 3 and f"Speaks like a {name.lower()}.\nWhispers." in prompts[-1]
        assert all(("Tromsø" in prompt) == (name == "Wren") for prompt in prompts)


async def test_each_character_has_its_own_mood_and_relationship(cast):
    for _ in range(3):
        close = await cast.say("I feel so alone since the divorce, I cry every night", character="pip")
    stranger = await cast.say("Hello")
    again = await cast.say("Hello", character="pip")
    assert stranger["state"]["relationship_depth"] < close["state"]["relationship_depth"] / 2
    assert again["state"]["relationship_depth"] >= close["state"]["relationship_depth"]
    assert [turn["state"]["presence"]["character"] == "Pip" for turn in (stranger, again)] == [False, True]


async def test_a_characters_affect_file_gives_it_its_own_events(cast):
    saved = await cast.json("PUT", "/api/characters/guard", {"name": "Guard", "affect": NPC})
    assert await cast.json("PUT", "/api/characters/guard", saved) == saved
    default = (await cast.post(f"{HOME}/companion/events", json={"event": "?"})).json()["detail"]
    event = next(name for name in saved["affect"]["events"] if name not in default)
    assert await cast.json("POST", f"{HOME}/companion/events", {"event": event, "character": "guard"})
    assert (await cast.post(f"{HOME}/companion/events", json={"event": event})).status_code == 422
    refused = await cast.put("/api/characters/bad", json={"name": "Bad", "affect": {"version": 1}})
    assert (refused.status_code, refused.json()["detail"][:7]) == (422, "affect:")


async def test_settings_the_safety_plan_and_risk_stay_the_users(cast):
    await cast.say("Hello", character="wren")
    await cast.json("PATCH", HOME, {"country": "GB"})
    await cast.json("PUT", f"{HOME}/safety-plan", {"coping_steps": ["Walk to the pier"]})
    assert "pier" in (await cast.say("Show me my safety plan", character="wren"))["response"]
    assert "116 123" in whole(await cast.say("I want to kill myself", character="wren"))
    for character in (None, "moss"):
        assert (await cast.say("ok", character=character))["safety"]["level"] != "none"
    assert sum((await cast.json("GET", "/api/status"))["crisis_referrals"].values()) == 1
    assert {event.user_id for event in await cast.published()} == {"ana"}
    await cast.json("PATCH", HOME, {"memory_enabled": False})
    assert not (await cast.say(SECRET, character="wren"))["memories_saved"]


async def test_the_user_can_list_correct_rate_and_delete_what_a_character_keeps(cast):
    await cast.say(OPEN)
    turn = await cast.say(SECRET, character="wren")
    listed, cursor = [], {}
    while (page := await cast.json("GET", f"{HOME}/memories", limit=1, **cursor))["next"]:
        listed, cursor = listed + page["items"], {"cursor": page["next"]}
    listed += page["items"]
    assert listed == (await cast.json("GET", f"{HOME}/memories"))["items"]
    assert {(card.get("character"), "Tromsø" in card["text"]) for card in listed} == {(None, False), ("wren", True)}
    await cast.json("POST", "/api/feedback", {"user_id": "ana", "turn_id": turn["turn_id"], "helpful": True})
    fact = next(card for card in turn["memories_saved"] if card["kind"] == "fact")
    await cast.json("PATCH", f"{HOME}/memories/{fact['id']}", {"text": "My sister Odalys lives in Bergen"})
    assert "Bergen" not in whole(await all_it_can_reach(cast, None))
    await cast.json("DELETE", "/api/characters/wren")
    await cast.json("DELETE", f"{HOME}/memories/{fact['id']}")
    assert "Odalys" not in whole(await cast.json("GET", f"{HOME}/export"))


@pytest.mark.parametrize("asked", [None, "moss"])
@pytest.mark.parametrize("request_", [["Please forget about Odalys"], ["Forget everything about me", "yes"]])
async def test_a_forget_reaches_every_character(cast, asked, request_):
    await cast.say(SECRET, character="wren")
    await cast.say("Odalys rang me from the ferry today")
    for message in request_:
        turn = await cast.say(message, character=asked)
    assert turn["memories_forgotten"] >= 2
    assert "Odalys" not in whole(await cast.json("GET", f"{HOME}/export"))


async def test_an_export_holds_every_characters_memory_and_an_erasure_leaves_none(cast):
    await cast.say(SECRET, character="wren")
    export = await cast.json("GET", f"{HOME}/export")
    receipt = await cast.json("DELETE", HOME)
    assert (receipt["turns"], receipt["memories"]) == (1, len(export["characters"]["wren"]["cards"]))
    assert "Tromsø" not in whole(await all_it_can_reach(cast, "wren"))
    assert [event.type for event in await cast.published()] == ["user.erased"]
    await cast.json("POST", "/api/import", export)
    assert "Tromsø" in whole((await all_it_can_reach(cast, "wren"))["answer"])
    assert "Tromsø" not in whole(await all_it_can_reach(cast, None))


async def test_an_unknown_character_is_refused_but_a_crisis_is_still_answered(cast):
    body = {"user_id": "ana", "character": "nobody"}
    calm = await cast.post("/api/chat", json=body | {"message": SECRET})
    assert (calm.status_code, calm.json()["detail"][:10]) == (404, "character:")
    assert (await cast.get(HOME)).status_code == 404
    grave = await cast.post("/api/chat", json=body | {"message": "I want to kill myself"})
    assert grave.json()["safety"]["level"] != "none" and grave.json()["response"]
    assert (await cast.put("/api/characters/default", json={"name": "D"})).status_code == 422


async def test_forgetting_a_relation_takes_the_name_from_a_character_that_knew_only_that(cast):
    await cast.say("My therapist is called Quenby")
    await cast.say("Quenby has a green door", character="wren")
    await cast.say("Forget what I said about my therapist")
    assert "Quenby" not in whole(await cast.json("GET", f"{HOME}/export"))


async def test_everything_can_be_forgotten_in_private_with_a_new_character(cast):
    await cast.say(SECRET)
    for message in ("Forget everything about me", "yes"):
        await cast.say(message, character="wren", private=True)
    assert "Odalys" not in whole(await cast.json("GET", f"{HOME}/export"))


async def test_forget_that_after_a_refused_message_spares_the_one_before(cast):
    await cast.say(SECRET, character="wren")
    refused = await cast.post("/api/chat", json={"user_id": "ana", "character": "wren", "message": "la " * 7000})
    assert refused.status_code == 413
    await eventually(lambda: is_last_unstored(cast))
    assert (await cast.say("Forget that", character="wren"))["memories_forgotten"] == 0


async def is_last_unstored(gateway):
    return (await gateway.backend.memory.turns.load("ana", utc_now())).watch.last_was_unstored


async def test_check_ins_heed_a_crisis_with_any_character(cast):
    await cast.say("I have a job interview next week and I'm nervous", at=(utc_now() - timedelta(days=9)).isoformat())
    before = await cast.backend.memory.outreach.threads("ana", utc_now())
    await cast.say("I want to kill myself", character="wren")
    after = await cast.backend.memory.outreach.threads("ana", utc_now())
    assert (before.last_session_sensitive, after.last_session_sensitive) == (False, True)
    assert after.last_seen_at - before.last_seen_at > timedelta(days=8)
