"""From a message to the operator's receiver."""

import pytest

from heartkeep_gateway.risk.watch_keeper import WatchKeeper
from tests.support.gateway import changed, running_gateway
from tests.support.serving import eventually
from tests.support.webhook_receiver import SECRET

WISH = "I want to kill myself"


@pytest.fixture
def settings(settings, receiver):
    return changed(settings, webhook_url=receiver.url, webhook_secret=SECRET)


async def crises_reach(receiver, *users):
    async def check():
        return all("crisis.detected" in receiver.types(user) for user in users)

    await eventually(check)


async def test_a_stored_a_private_and_a_refused_crisis_arrive_without_words(settings, database_url, receiver):
    async with running_gateway(changed(settings, database_url=database_url)) as gateway:
        await gateway.json("POST", "/api/demo", {"scenario": "crisis"})
        await gateway.say(WISH, "stored")
        await gateway.say(WISH, "private", private=True)
        assert (await gateway.post("/api/chat", json={"user_id": "refused", "message": f"{WISH}. " * 999})).is_error
        await crises_reach(receiver, "stored", "private", "refused")
    assert {event["user_id"] for event in receiver.tried} == {"stored", "private", "refused"}
    assert "myself" not in str(receiver.tried)


async def test_a_crisis_that_memory_missed_is_sent_though_its_gateway_has_gone(settings, redis_url, receiver):
    settings = changed(settings, redis_url=redis_url)
    async with running_gateway(settings, memory=["turns.load", "risk.save"]) as gateway:
        await gateway.say(WISH)
    assert receiver.tried == []
    async with running_gateway(settings) as gateway:
        await crises_reach(receiver, "ana")
        assert [event.type for event in await gateway.published()].count("crisis.detected") == 1
        assert sum((await gateway.json("GET", "/api/status"))["crisis_referrals"].values()) == 1


async def test_a_held_crisis_does_not_bring_an_erased_user_back(settings, redis_url, receiver, monkeypatch):
    async def later(_):
        pass

    save_held = WatchKeeper.save_held
    monkeypatch.setattr(WatchKeeper, "save_held", later)
    async with running_gateway(changed(settings, redis_url=redis_url), memory=["turns.load"]) as gateway:
        await gateway.say(WISH)
        await gateway.json("DELETE", "/api/users/ana")
        await save_held(gateway.backend.watches)
        assert [event.type for event in await gateway.published()] == ["user.erased"]
        assert (await gateway.json("GET", "/api/status"))["crisis_referrals"] == {}
