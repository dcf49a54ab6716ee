"""The scheduler looks only at users who may be due, several at a time."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from heartkeep.contracts.base import utc_now
from heartkeep_gateway import coordination, scheduler
from heartkeep_gateway.scheduler import end_idle_sessions, send_check_ins
from tests.support.gateway import changed, running_gateway
from tests.support.serving import eventually

START = datetime(2026, 3, 1, 12, tzinfo=UTC)
CALM = "I baked some bread"


async def join(gateway, *user_ids):
    """Learning from a turn changes the user's records too, so it waits for that."""

    async def has_learned():
        return not await gateway.backend.memory.installation.lag()

    for user_id in user_ids:
        await gateway.json("PATCH", f"/api/users/{user_id}", {"check_ins": True})
        await gateway.say(CALM, user_id, at=START.isoformat())
    await eventually(has_learned)


def watch(gateway, monkeypatch, meanwhile=None):
    """Gives a function that runs one round, and gives the users who were looked at."""
    outreach, looked_at = gateway.backend.memory.outreach, set()
    threads = outreach.threads

    async def noting(user_id, at):
        looked_at.add(user_id)
        found = await threads(user_id, at)
        if meanwhile:
            await meanwhile(user_id)
        return found

    async def round_at(**later):
        looked_at.clear()
        await send_check_ins(gateway.backend, START + timedelta(**later))
        return sorted(looked_at)

    monkeypatch.setattr(outreach, "threads", noting)
    return round_at


async def told(gateway):
    return sorted(event.user_id for event in await gateway.published() if event.type == "checkin.due")


async def test_a_user_is_looked_at_only_after_a_change_or_when_due(settings, database_url, monkeypatch):
    async with running_gateway(changed(settings, database_url=database_url)) as gateway:
        await gateway.say(CALM, "never-asked", at=START.isoformat())
        await join(gateway, "ana", "bo")
        round_at = watch(gateway, monkeypatch)
        assert await round_at(minutes=1) == []
        await end_idle_sessions(gateway.backend, utc_now() + timedelta(days=1))
        assert await round_at(days=1) == ["ana", "bo"]
        assert await round_at(days=6) == []
        await gateway.json("PATCH", "/api/users/bo", {"quiet_hours": {"start": "11:00", "end": "15:00"}})
        assert await round_at(days=6, hours=1) == ["bo"]
        assert (await round_at(days=7, minutes=-1), await told(gateway)) == ([], [])
        assert (await round_at(days=7), await told(gateway)) == (["ana"], ["ana"])
        assert (await round_at(days=7, hours=3), await told(gateway)) == (["ana", "bo"], ["ana", "bo"])
        assert await round_at(days=7, hours=4) == ["bo"]
        assert await round_at(days=8) == []


async def test_an_edited_policy_counts_at_once(settings, tmp_path, monkeypatch):
    policy = tmp_path / "policy.yaml"
    policy.write_text("reengagement: {enabled: false}")
    async with running_gateway(changed(settings, policy=policy)) as gateway:
        await join(gateway, "ana")
        round_at = watch(gateway, monkeypatch)
        assert [await round_at(days=8), await round_at(days=9)] == [["ana"], []]
        policy.write_text("reengagement: {enabled: true}")
        assert (await round_at(days=9), await told(gateway)) == (["ana"], ["ana"])


async def test_a_change_while_a_user_is_looked_at_is_not_missed(gateway, monkeypatch):
    async def wake(user_id):
        while zones:
            await gateway.json("PATCH", f"/api/users/{user_id}", {"timezone": zones.pop()})

    zones = ["Asia/Tokyo"]
    await join(gateway, "ana")
    round_at = watch(gateway, monkeypatch, wake)
    await round_at(days=7, hours=12)
    assert await told(gateway) == []
    await round_at(days=7, hours=12, minutes=1)
    assert await told(gateway) == ["ana"]


async def test_a_talk_with_another_character_is_a_change(gateway, monkeypatch):
    await gateway.json("PUT", "/api/characters/wren", {"name": "Wren", "persona": "A poet.", "memory": "own"})
    await join(gateway, "ana")
    round_at = watch(gateway, monkeypatch)
    assert [await round_at(days=3), await round_at(days=4)] == [["ana"], []]
    await gateway.say(CALM, character="wren", at=(START + timedelta(days=4)).isoformat())
    assert await round_at(days=5) == ["ana"]


@pytest.fixture
def few(monkeypatch):
    monkeypatch.setattr(scheduler, "AT_ONCE", 2)
    monkeypatch.setattr(scheduler, "BATCH", 3)


async def test_so_many_are_seen_to_at_once_and_no_more(gateway, monkeypatch, few):
    inside, counts, together = set(), [], asyncio.Event()

    async def meet(user_id):
        inside.add(user_id)
        counts.append(len(inside))
        if len(inside) == 2:
            together.set()
        await together.wait()
        await asyncio.sleep(0.01)
        inside.remove(user_id)

    await join(gateway, *"abcde")
    await watch(gateway, monkeypatch, meet)(days=8)
    assert (max(counts), await told(gateway)) == (2, [*"abcde"])


async def test_a_busy_or_failing_user_holds_nobody_up_and_is_tried_again(gateway, monkeypatch, few):
    failing = {"b"}

    async def fail(user_id):
        if user_id in failing:
            raise RuntimeError

    monkeypatch.setattr(coordination, "CHORE_WAIT_SECONDS", 0.05)
    await join(gateway, *"abcde")
    round_at = watch(gateway, monkeypatch, fail)
    async with gateway.backend.coordination.lock("a"):
        await round_at(days=8)
    assert await told(gateway) == [*"cde"]
    failing.clear()
    await round_at(days=8, minutes=5)
    assert await told(gateway) == [*"abcde"]


async def test_every_idle_session_is_ended_in_one_round_but_a_busy_users(gateway, monkeypatch, few):
    monkeypatch.setattr(coordination, "CHORE_WAIT_SECONDS", 0.05)
    await join(gateway, *"abcde")
    later = utc_now() + timedelta(days=1)
    async with gateway.backend.coordination.lock("a"):
        await end_idle_sessions(gateway.backend, later)
    assert await gateway.backend.memory.sessions.idle_users(later, 10) == ["a"]
