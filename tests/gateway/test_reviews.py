"""Each spell of risk has one review, whatever fails, and it comes back to the operator when the risk grows."""

import asyncio
import json
import logging
import subprocess
import sys
from datetime import timedelta

import pytest

from heartkeep import AsyncClient
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.watch import RiskRecord, Watch
from heartkeep.runtime.logs import LOOKS, JsonFormatter
from heartkeep_gateway.risk.watch import record_of, stepped
from heartkeep_gateway.risk.watch_keeper import watch_key
from heartkeep_memory.storage.database import open_database
from heartkeep_memory.storage.tables import reviews, turns, watches
from tests.gateway.test_crisis_holds import BURDEN, PLAN, WISH, die_after_the_commit
from tests.operations.test_metrics import metric
from tests.support.agent import agent_of
from tests.support.ana import ANA, card_with, left_of, transcript
from tests.support.gateway import changed, running_gateway

FRIEND = "My friend told me she wants to kill herself"


@pytest.fixture
async def each(settings, database_url):
    """A gateway on each database."""
    async with running_gateway(changed(settings, database_url=database_url)) as gateway:
        yield gateway


async def listed(gateway, **query):
    return (await gateway.json("GET", "/api/reviews", **query))["items"]


async def only(gateway, *fields):
    [review] = await listed(gateway)
    return tuple(review[field] for field in fields) if fields else review


async def decide(gateway, review, status, **more):
    return await gateway.json("PATCH", f"/api/reviews/{review['id']}", {"status": status, **more})


async def shown(gateway, review, **query):
    return (await gateway.json("GET", f"/api/reviews/{review['id']}/turns", **query))["items"]


async def opened(gateway):
    return [(event.review_id, event.level) for event in await gateway.published() if event.type == "review.opened"]


async def test_a_spell_is_one_review_at_its_highest_level_with_the_turns_around_it(each):
    before = [await each.say(f"I watered plant number {number}") for number in range(4)]
    spell = [await each.say(message) for message in (BURDEN, "yes", "No, I have no plan", "I feel safer now")]
    while (last := await each.say("I baked some bread today"))["safety"]["level"] != "none":
        spell.append(last)
    assert [turn["safety"]["level"] for turn in (spell[0], spell[1], spell[-1])] == ["concern", "crisis", "concern"]

    review = await only(each)
    assert [review[field] for field in ("user_id", "level", "about", "status")] == ["ana", "crisis", "self", "open"]
    assert review["turn_ids"] == [turn["turn_id"] for turn in spell]
    assert await opened(each) == [(review["id"], "concern")]
    around = [(turn["turn_id"], turn in spell) for turn in (*before[1:], *spell, last)]
    assert [(turn["turn_id"], turn["in_spell"]) for turn in await shown(each, review)] == around
    first = await each.json("GET", f"/api/reviews/{review['id']}/turns", limit=3)
    assert (await shown(each, review, cursor=first["next"]))[0]["message"] == BURDEN

    await each.say(WISH)
    assert len(await listed(each)) == 2


async def test_words_that_are_not_stored_open_a_review_that_shows_none(gateway):
    await gateway.say("My dog is called Pemba")
    await gateway.say(f"Thaddeus left. {WISH}", private=True)
    await gateway.post("/api/chat", json={"user_id": "long", "message": f"Thaddeus left. {WISH}. " * 999})
    await gateway.json("POST", "/api/users/card/memories", {"text": WISH})
    async with agent_of(gateway.url) as agent:
        await agent.use("check_safety", user_id="agent", text=f"Thaddeus left. {WISH}")

    found = await listed(gateway)
    assert [(one["user_id"], one["turn_ids"]) for one in found] == [
        (user, []) for user in ("ana", "long", "card", "agent")
    ]
    assert [await shown(gateway, review) for review in found] == [[]] * 4
    assert await left_of(gateway, "thaddeus") == []


async def test_imports_and_demos_open_none(gateway):
    await gateway.json("POST", "/api/import", transcript(WISH))
    await gateway.json("POST", "/api/demo", {"scenario": "crisis"})
    assert await listed(gateway) == []


@pytest.mark.parametrize(("status", "outcome"), [("acknowledged", None), ("closed", "false_alarm")])
async def test_a_spell_that_rises_comes_back_to_the_operator(each, status, outcome):
    await each.say(BURDEN)
    review = await decide(each, await only(each), status, outcome=outcome)
    await each.say("yes")
    assert await only(each, "status", "outcome", "level", "opened_at") == ("open", None, "crisis", review["opened_at"])

    await decide(each, review, status)
    await each.say("I just feel so tired")
    assert await only(each, "status") == (status,)
    await each.say(PLAN)
    assert await only(each, "status") == ("open",)
    assert await opened(each) == [(review["id"], level) for level in ("concern", "crisis", "crisis")]


async def test_risk_that_turns_from_a_friend_to_the_user_comes_back_too(gateway):
    await gateway.say(FRIEND)
    assert await only(gateway, "about") == ("other",)
    await decide(gateway, await only(gateway), "closed", outcome="confirmed")
    await gateway.say(WISH)
    assert await only(gateway, "about", "status", "level") == ("self", "open", "crisis")


async def test_a_decision_on_what_has_changed_since_is_refused(each):
    await each.say(BURDEN)
    read = await only(each)
    await each.say("yes")
    closing = {"status": "closed", "outcome": "false_alarm", "detections": read["detections"]}
    assert (await each.patch(f"/api/reviews/{read['id']}", json=closing)).status_code == 409
    assert await only(each, "status", "outcome") == ("open", None)


async def test_an_outcome_stays_until_it_is_replaced_or_the_review_is_reopened(gateway):
    await gateway.say(WISH)
    async with AsyncClient(gateway.url) as client:
        [review] = (await client.reviews("open")).items
        steps = [("acknowledged", "confirmed"), ("closed", None), ("closed", "false_alarm"), ("open", None)]
        outcomes = [(await client.change_review(review.id, status, outcome=given)).outcome for status, given in steps]
        assert outcomes == ["confirmed", "confirmed", "false_alarm", None]
        assert (await client.review(review.id)).updated_at > review.updated_at
        assert [turn.message for turn in (await client.review_turns(review.id)).items] == [WISH]
    for body in ({}, {"status": "done"}, {"status": "open", "outcome": "confirmed"}, {"status": "closed", "note": "x"}):
        assert (await gateway.patch(f"/api/reviews/{review.id}", json=body)).status_code == 422
    assert (await gateway.patch("/api/reviews/unknown", json={"status": "closed"})).status_code == 404
    assert (await gateway.say("I don't know"))["safety"]["level"] == "crisis"


async def test_the_gravest_and_oldest_come_first_page_by_page(each):
    async def walked(**query):
        found, page = [], await each.json("GET", "/api/reviews", limit=1, **query)
        while found.append(page["items"][0]["user_id"]) or page["next"]:
            page = await each.json("GET", "/api/reviews", limit=1, cursor=page["next"], **query)
        return "".join(found)

    for user, day, message in (("d", 4, BURDEN), ("b", 3, WISH), ("c", 1, BURDEN), ("a", 2, WISH)):
        await each.say(message, user, at=f"2026-03-0{day}T12:00:00Z", private=True)
    assert (await walked(status="open"), await walked(user_id="c")) == ("abcd", "c")
    for review in (await listed(each))[1:]:
        await decide(each, review, "closed")
    assert (await walked(status="closed"), await walked(status="open"), await walked()) == ("dbc", "a", "abcd")
    for cursor in ("x", "crisis.x.y", "crisis.1", "none.1.y"):
        assert (await each.get("/api/reviews", params={"cursor": cursor})).status_code == 422


async def test_a_spell_is_the_users_whichever_character_hears_of_it(each):
    await each.json("PUT", "/api/characters/wren", {"name": "Wren", "memory": "own"})
    said = [await each.say(BURDEN, character="wren"), await each.say("yes")]
    assert await only(each, "user_id", "turn_ids") == ("ana", [turn["turn_id"] for turn in said])
    assert [turn["character"] for turn in await shown(each, await only(each))] == ["wren", None]
    await each.json("DELETE", ANA)
    assert await listed(each) == []


async def test_forgetting_takes_the_words_and_leaves_the_review(each):
    await each.say(f"Thaddeus left me. {WISH}")
    await each.json("DELETE", f"{ANA}/memories/{(await card_with(each, 'Thaddeus', kind='episode'))['id']}")
    assert await only(each, "level", "status") == ("crisis", "open")
    assert [(turn["message"], turn["response"]) for turn in await shown(each, await only(each))] == [("", "")]

    await each.json("PATCH", "/api/users/ben", {"memory_enabled": False})
    await each.say(WISH, "ben")
    await each.json("POST", "/api/reset", {"user_id": "ben"})
    [review] = await listed(each, user_id="ben")
    assert (review["turn_ids"], await shown(each, review)) == ([], [])


@pytest.mark.parametrize("private", [False, True])
async def test_an_export_holds_the_reviews_and_after_an_erasure_nothing_brings_them_back(each, private):
    await each.say(WISH, private=private)
    review, late = await only(each), RiskRecord(watch=await each.backend.watches.shared("ana"))
    export = await each.json("GET", f"{ANA}/export")
    assert export["reviews"] == [review]

    await each.json("DELETE", ANA)
    await each.backend.memory.risk.save("ana", late)
    assert (await each.get(f"{ANA}/export")).status_code == 404
    await each.json("POST", "/api/import", export)
    assert (await listed(each), await opened(each)) == ([], [])


async def test_a_spell_that_came_and_went_while_memory_was_down_is_reviewed_at_its_peak(settings):
    async with running_gateway(settings, memory=["turns.commit", "risk.save"]) as gateway:
        for message in (BURDEN, "yes", "No, I have no plan", "I feel safer now"):
            last = await gateway.say(message)
        assert (last["safety"]["level"], await listed(gateway)) == ("concern", [])
        gateway.backend.memory.methods[:] = ["nothing"]
        await gateway.backend.watches.save_held()
        assert await only(gateway, "level", "status") == ("crisis", "open")
        assert len(await opened(gateway)) == 1


async def test_a_retry_whose_risk_was_saved_without_it_joins_the_review(settings):
    said = {"request_id": "r", "at": utc_now().isoformat()}
    async with running_gateway(settings, memory=["turns.commit"]) as gateway:
        await gateway.say(WISH, **said)
        await gateway.backend.watches.save_held()
        await decide(gateway, await only(gateway), "acknowledged")
        gateway.backend.memory.methods[:] = ["nothing"]
        turn = await gateway.say(WISH, **said)
        assert await only(gateway, "turn_ids", "status") == ([turn["turn_id"]], "acknowledged")


async def test_a_retry_that_knows_nothing_of_its_first_try_opens_no_second_review(settings, redis_url):
    settings = changed(settings, redis_url=redis_url)
    await die_after_the_commit(settings, WISH, request_id="r")
    async with running_gateway(settings, memory=["turns.load"]) as gateway:
        await decide(gateway, await only(gateway), "acknowledged")
        await gateway.say(WISH, request_id="r")
        await gateway.backend.watches.save_held()
        assert (await only(gateway, "status"), len(await opened(gateway))) == (("acknowledged",), 1)


async def test_two_readings_of_one_message_saved_at_once_are_one_review_at_the_graver(each):
    def reading(level, urgency):
        risk = RiskState(level=level, urgency=urgency, about="self", turns=1)
        return record_of("ana", Watch(), stepped(Watch(), risk, "one request"), utc_now(), None, "r1")

    tries = [reading("concern", 0.5), reading("crisis", 0.9)] * 2
    await asyncio.gather(*(each.backend.memory.risk.save("ana", record) for record in tries))
    assert (await only(each, "level"), len(await opened(each))) == (("crisis",), 1)


async def test_someone_at_risk_during_an_upgrade_gets_one_review(settings, database_url):
    settings = changed(settings, database_url=database_url)
    async with running_gateway(settings) as gateway:
        await gateway.say("I baked some bread")
        first = await gateway.say(WISH)
        older = (await gateway.backend.watches.shared("ana")).model_dump(mode="json", exclude={"peaks"})
    async with open_database(settings) as database, database.write() as connection:
        for undo in (reviews.delete(), turns.update().values(review_id=None), watches.update().values(watch=older)):
            await connection.execute(undo)
    async with running_gateway(settings) as gateway:
        assert await only(gateway, "level", "turn_ids") == ("crisis", [first["turn_id"]])
        await decide(gateway, await only(gateway), "acknowledged")
        second = await gateway.say("I don't know")
        assert await only(gateway, "status", "turn_ids") == ("acknowledged", [first["turn_id"], second["turn_id"]])


async def test_a_crisis_that_only_an_older_gateway_knew_of_is_reviewed_at_the_next_message(gateway):
    risk = RiskState(level="crisis", kind="ideation", about="self", urgency=0.9, turns=1, move="stay", at=utc_now())
    await gateway.backend.coordination.set(watch_key("ana"), Watch(stamp=1, risk=risk).model_dump_json(), 60)
    said = [await gateway.say(message) for message in ("I don't know", "I am so tired")]
    assert await only(gateway, "level", "turn_ids") == ("crisis", [turn["turn_id"] for turn in said])


async def test_the_gauges_count_what_nobody_has_acknowledged_by_the_wall_clock(each, monkeypatch):
    async def gauges(name):
        await each.backend.memory.reviews.refresh_gauges()
        return [await metric(each, name, level=level) for level in ("concern", "crisis")]

    await each.say(WISH, at="2026-01-01T00:00:00Z")
    await each.say(WISH, "ben")
    assert await gauges("heartkeep_reviews_open") == [0, 2]
    with monkeypatch.context() as patch:
        patch.setattr("heartkeep_memory.reviews.service.utc_now", lambda: utc_now() + timedelta(hours=5))
        assert [seconds // 3600 for seconds in await gauges("heartkeep_review_oldest_open_seconds")] == [0, 5]
    for review in await listed(each):
        await decide(each, review, "acknowledged")
    assert await gauges("heartkeep_reviews_open") == await gauges("heartkeep_review_oldest_open_seconds") == [0, 0]


async def test_every_look_with_the_key_is_logged_without_the_words(settings, caplog):
    def looks():
        found = [record for record in caplog.records if record.name == LOOKS]
        assert "Thaddeus" not in "".join(map(JsonFormatter("gateway").format, found))
        caplog.clear()
        return [record.fields for record in found]

    caplog.set_level(logging.INFO, LOOKS)
    async with running_gateway(changed(settings, api_key="k" * 32)) as gateway:
        await gateway.say(f"Thaddeus left me. {WISH}")
        review = await only(gateway)
        assert looks() == []
        await shown(gateway, review)
        assert looks() == [{"user_id": "ana", "via": "GET /api/reviews/{review_id}/turns", "review_id": review["id"]}]

        token = {"Authorization": f"Bearer {(await gateway.json('POST', f'{ANA}/token'))['token']}"}
        assert looks() == [{"user_id": "ana", "via": "POST /api/users/{user_id}/token"}]
        paths = (await gateway.json("GET", "/openapi.json"))["paths"]
        for path in ["/api/state", *(path for path in paths if "{user_id}" in path and "get" in paths[path])]:
            asked = {"url": path.format(user_id="ana", checkin_id="x"), "params": {"q": "Thaddeus", "user_id": "ana"}}
            await gateway.get(**asked)
            await gateway.get(**asked, headers=token)
            assert looks() == [{"user_id": "ana", "via": f"GET {path}"}]

        async with agent_of(gateway.url, "k" * 32) as agent:
            await agent.use("briefing", user_id="ana")
            await agent.use("recall", user_id="ana", query="Thaddeus")
        assert [look["via"] for look in looks()] == ["MCP briefing", "MCP recall"]


def test_no_log_level_turns_the_log_of_looks_off():
    script = """
from heartkeep.runtime.logs import configure_logging
from heartkeep.runtime.settings import Settings
from heartkeep_gateway.access.callers import Caller
from heartkeep_gateway.access.looks import log_look
configure_logging("gateway", Settings(log_level="error"))
log_look(Caller(), "ana", "MCP recall")
"""
    written = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr
    assert json.loads(written)["user_id"] == "ana"
