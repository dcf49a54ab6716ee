"""The list of users, and the counts by day."""

from datetime import date

import pytest

from heartkeep import AsyncClient
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.stats import Tally
from tests.gateway.test_crisis_holds import BURDEN, WISH
from tests.memory.driving import every_row
from tests.support.ana import transcript
from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import Say
from tests.support.serving import eventually

MARCH = {"from": "2026-03-01", "to": "2026-03-03"}


@pytest.fixture
def settings(settings, database_url):
    return changed(settings, database_url=database_url)


async def column(gateway, name, **period):
    return [day[name] for day in (await gateway.json("GET", "/api/stats", **period))["days"]]


async def ids(gateway, **query):
    return [user["user_id"] for user in (await gateway.json("GET", "/api/users", **query))["items"]]


async def test_users_are_listed_once_each_and_found_by_the_very_start_of_their_id(gateway):
    await gateway.json("PUT", "/api/characters/wren", {"name": "Wren", "memory": "own"})
    await gateway.say("Hello", at="2026-03-01T12:00:00Z")
    await gateway.say("Hello", at="2026-03-02T12:00:00Z", character="wren")
    await gateway.say("Hello", "unstored", private=True)
    for user in ("a_b", "axb", "Ann", "a.c", "bana"):
        await gateway.json("PATCH", f"/api/users/{user}", {})

    async with AsyncClient(gateway.url) as client:
        [ana], [ann] = (await client.users("ana")).items, (await client.users("A")).items
        assert (ana.turns, ana.last_seen.day, ann.turns, ann.last_seen) == (2, 2, 0, None)
        assert ana.created_at < ann.created_at <= utc_now()
        first = await client.users("a", limit=3)
        rest = await client.users("a", limit=3, cursor=first.next)
    assert sorted(user.user_id for user in first.items + rest.items) == ["a.c", "a_b", "ana", "axb"]
    assert (rest.next, len(await ids(gateway))) == (None, 6)
    found = [await ids(gateway, q=start) for start in ("a_", "a.", "%", "ana/", "é\\", "'")]
    assert found == [["a_b"], ["a.c"], [], [], [], []]


async def test_each_day_is_counted_over_a_restart_and_an_erasure_takes_the_users_part(settings):
    async with running_gateway(settings) as gateway:
        await gateway.json("PUT", "/api/characters/wren", {"name": "Wren", "memory": "own"})
        await gateway.json("PATCH", "/api/users/ben", {"memory_enabled": False})
        late, again = "2026-03-02T00:30:00+01:00", {"at": "2026-03-01T10:00:00Z", "request_id": "r"}
        rated, _ = [await gateway.say("I baked some bread", **again) for _ in range(2)]
        await gateway.say("I went for a walk", at=late, character="wren")
        await gateway.say("I went for a run", at=late, private=True)
        bens = await gateway.say(BURDEN, "ben", at=late)
        await gateway.say(WISH, at="2026-03-03T00:00:00Z")
        for user, turn, helpful in [("ana", rated, verdict) for verdict in (True, True, False)] + [("ben", bens, True)]:
            await gateway.json(
                "POST", "/api/feedback", {"user_id": user, "turn_id": turn["turn_id"], "helpful": helpful}
            )
        await gateway.json("POST", "/api/reset", {"user_id": "ben"})
        await gateway.json("POST", "/api/import", transcript("I took up rowing", timestamp="2026-03-02T09:00:00Z"))
        reviews = (await gateway.json("GET", "/api/reviews"))["items"]
        for review, outcome in zip(reviews, ("confirmed", "false_alarm"), strict=True):
            await gateway.json("PATCH", f"/api/reviews/{review['id']}", {"status": "closed", "outcome": outcome})

    async with running_gateway(settings) as gateway, AsyncClient(gateway.url) as client:
        days = (await client.stats(date(2026, 3, 1), date(2026, 3, 3))).days
        assert [(day.day.day, day.active_users, day.turns) for day in days] == [(1, 2, 3), (2, 0, 0), (3, 1, 1)]
        assert days[0].feedback.model_dump() == {"helpful": 1, "unhelpful": 1}
        alarms = [day.alarms.model_dump(exclude_defaults=True) for day in days]
        assert alarms == [{"concern": 1, "false_alarm": 1}, {}, {"crisis": 1, "confirmed": 1}]

        export = await client.export("ana")
        await client.erase("ana")
        assert (await column(gateway, "turns", **MARCH), await ids(gateway)) == ([1, 0, 0], ["ben"])
        rows = await every_row(gateway.backend.memory)
        assert [table for table in ("turn_counts", "reviews", "tallies") if "'ana" in str(rows[table])] == []
        for _ in range(2):
            await gateway.json("POST", "/api/import", export)
        assert await column(gateway, "turns", **MARCH) == [3, 0, 1]


async def test_tokens_of_every_call_and_failed_turns_are_counted_over_a_restart(llm, llm_settings):
    async def totals(gateway):
        days = (await gateway.json("GET", "/api/stats"))["days"]
        tokens = [sum(day["model_tokens"][kind] for day in days) for kind in ("prompt", "completion")]
        return *tokens, *(sum(day[name] for day in days) for name in ("turns", "degraded_turns", "unstored_turns"))

    async def all_read():
        return not (await gateway.json("GET", "/api/status"))["extraction_backlog"]

    llm.default = '{"summary": "", "operations": []}'
    llm.say("That sounds hard.", "That sounds long.", "That sounds late.", *[Say([], status=400)] * 2)
    async with running_gateway(llm_settings, memory=["nothing"]) as gateway:
        await gateway.say("My sister Maren has moved to Leeds and I miss her")
        await gateway.say("Today was long", private=True)
        gateway.backend.memory.methods[:] = ["turns.commit"]
        await gateway.say("The bus was late")
        gateway.backend.memory.methods[:] = ["nothing"]
        assert (await gateway.say("And tomorrow looks no better"))["degraded"] == ["llm"]
        await gateway.json("POST", "/api/reset", {"user_id": "ana"})
        await eventually(all_read)
    answered = len(llm.requests) - 2
    assert answered > 3, "the model read nothing in the background"
    async with running_gateway(llm_settings) as gateway:
        assert await totals(gateway) == (10 * answered, 5 * answered, 2, 1, 1)


async def test_replicas_add_up_and_a_tally_that_comes_twice_or_late_counts_once(gateway):
    for meter, tokens in (("one", 5), ("two", 100), ("one", 20), ("one", 20), ("one", 5)):
        await gateway.backend.memory.stats.save_tally(meter, date(2026, 3, 2), Tally(prompt_tokens=tokens))
    assert [day["prompt"] for day in await column(gateway, "model_tokens", **MARCH)] == [0, 120, 0]


@pytest.mark.parametrize("database_url", [None])
async def test_a_demo_counts_for_nothing_and_a_bad_period_is_named(gateway):
    await gateway.json("POST", "/api/demo", {"scenario": "crisis"})
    assert (await column(gateway, "turns"), await ids(gateway)) == ([0] * 30, [])
    backwards = {"from": "2026-03-02", "to": "2026-03-01"}
    for period in (
        backwards,
        {"from": "0001-01-01"},
        {"from": "yesterday"},
        {"to": "0001-01-01"},
        {"to": "9999-12-31"},
    ):
        refused = await gateway.get("/api/stats", params=period)
        assert (refused.status_code, refused.json()["detail"].partition(":")[0]) == (422, next(iter(period)))
