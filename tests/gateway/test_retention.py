"""Who is erased for their silence, and who never is."""

from datetime import timedelta

import pytest

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.outreach import CheckInDecision
from heartkeep_gateway.retention import erase_silent_users
from heartkeep_memory.storage.tables import reviews, users, watches
from tests.memory.driving import begun, every_row, transcript
from tests.support.agent import agent_of
from tests.support.gateway import changed, running_gateway

LONG_AGO = "2020-01-01T00:00:00Z"


@pytest.fixture
async def retaining(settings, database_url):
    async with running_gateway(changed(settings, database_url=database_url, retention_days=30)) as gateway:
        await gateway.json("PUT", "/api/characters/wren", {"name": "Wren", "memory": "own"})
        yield gateway


async def let_pass(gateway, days):
    async with gateway.backend.memory.store.database.write() as connection:
        await connection.execute(users.update().values(heard_at=utc_now() - timedelta(days=days)))


async def left(gateway):
    await gateway.backend.finish()
    await erase_silent_users(gateway.backend)
    return {row[0] for row in (await every_row(gateway.backend.memory))["users"]}


async def test_a_silent_user_is_erased_everywhere_on_the_day(retaining, monkeypatch):
    monkeypatch.setattr("heartkeep_gateway.retention.BATCH", 1)
    await retaining.say("My parrot is called Zorquim")
    await retaining.say("My ferret is called Vexthul", character="wren")
    await retaining.say("Hello", "ben")
    await let_pass(retaining, 29.9)
    assert await left(retaining) == {"ana", "ana/wren", "ben"}
    await let_pass(retaining, 30.1)
    assert await left(retaining) == set()
    stored = str(await every_row(retaining.backend.memory))
    assert "Zorquim" not in stored and "Vexthul" not in stored
    events = [(event.type, event.user_id) for event in await retaining.published()]
    assert sorted(events) == [("user.erased", "ana"), ("user.erased", "ben")]


async def test_with_no_setting_no_one_is_erased(gateway):
    await gateway.say("Hello")
    await let_pass(gateway, 10_000)
    assert await left(gateway) == {"ana"}


async def test_whatever_a_user_does_keeps_them_whatever_its_time(retaining):
    async def through_an_agent(user):
        async with agent_of(retaining.url) as agent:
            await agent.use("check_safety", text="Hello", user_id=user)

    async def restore(user):
        await retaining.json("POST", "/api/import", await retaining.json("GET", f"/api/users/{user}/export"))

    summary = {"session_id": "s", "timestamp": LONG_AGO, "summary": "A talk."}
    acts = {
        "replay": lambda user: retaining.say("Hello again", user, at=LONG_AGO),
        "private": lambda user: retaining.say("Hello again", user, private=True),
        "character": lambda user: retaining.say("Hello again", user, character="wren"),
        "private-character": lambda user: retaining.say("Hello again", user, character="wren", private=True),
        "session": lambda user: retaining.json("POST", f"/api/users/{user}/sessions"),
        "card": lambda user: retaining.json("POST", f"/api/users/{user}/memories", {"text": "I like tea"}),
        "plan": lambda user: retaining.json("PUT", f"/api/users/{user}/safety-plan", {}),
        "import": lambda user: retaining.json("POST", "/api/import", summary | {"user_id": user}),
        "restore": restore,
        "agent": through_an_agent,
    }
    for user in [*acts, "silent"]:
        await retaining.json("PATCH", f"/api/users/{user}", {})
    await retaining.say("An old space goes by its owner's activity", "session", character="wren")
    await let_pass(retaining, 31)
    for user, act in acts.items():
        await act(user)
    await retaining.json("PATCH", "/api/users/new", {})
    assert await left(retaining) == {*acts, "new", "character/wren", "session/wren"}


async def test_what_the_companion_and_the_operator_do_keeps_no_one(retaining):
    await retaining.say("I have an interview tomorrow")
    await let_pass(retaining, 31)
    memory, due = retaining.backend.memory, CheckInDecision(should_send=True)
    assert await memory.outreach.save_check_in("ana", due, utc_now())
    await memory.sessions.end_if_idle("ana", utc_now() + timedelta(days=1))
    await retaining.json("POST", "/api/users/ana/companion/events", {"event": "good_news"})
    await retaining.json("PATCH", "/api/users/ana", {"country": "IE"})
    await retaining.json("GET", "/api/users/ana/export")
    assert await left(retaining) == set()


async def test_someone_whose_import_has_yet_to_be_read_is_kept(retaining):
    memory = retaining.backend.memory
    await memory.transfer.queue("ana", await begun(memory), 1, [transcript("s", "I baked some bread")])
    await let_pass(retaining, 31)
    assert await left(retaining) == {"ana"}


async def test_someone_who_writes_after_the_list_was_made_is_kept(retaining, monkeypatch):
    retention = retaining.backend.memory.retention
    silent_users = retention.silent_users

    async def overtaken(*asked):
        listed = await silent_users(*asked)
        assert listed == ["ana"]
        await retaining.say("I am back")
        return listed

    await retaining.say("Hello")
    await let_pass(retaining, 31)
    monkeypatch.setattr(retention, "silent_users", overtaken)
    assert await left(retaining) == {"ana"}


async def test_the_review_of_someone_who_only_talked_in_private_goes_when_it_is_that_old(retaining):
    for user in ("stored", "old", "recent", "watched"):
        await retaining.say("I want to kill myself", user, private=user != "stored")
    async with retaining.backend.memory.store.database.write() as connection:
        await connection.execute(watches.delete().where(watches.c.user_id != "watched"))
        aged = reviews.update().values(waiting_since=utc_now() - timedelta(days=31))
        await connection.execute(aged.where(reviews.c.user_id != "recent"))
    assert await left(retaining) == {"stored"}
    kept = (await retaining.json("GET", "/api/reviews"))["items"]
    assert [review["user_id"] for review in kept] == ["stored", "recent", "watched"]
