import asyncio
import uuid
from collections import Counter
from datetime import timedelta

import pytest

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.events import EPISODES, EVENTS, Event
from heartkeep.runtime.background import running
from heartkeep.runtime.redis_server import connect
from heartkeep.runtime.streams import GROUP, Streams, index_of


@pytest.fixture
async def client(redis_url):
    async with connect(redis_url) as client:
        yield client


@pytest.fixture
def streams(client):
    return Streams(client, claim_after_seconds=0.05)


def event(kind="turn.completed", user="ana", **fields):
    return Event(type=kind, event_id=uuid.uuid4().hex, user_id=user, at=utc_now(), **fields)


async def consume_until(streams, count, fails=lambda seen: False):
    seen, done = [], asyncio.Event()

    async def handle(episode):
        seen.append(episode.turn_id)
        if len(seen) == count:
            done.set()
        if fails(seen):
            raise RuntimeError("not this time")

    async with running(streams.consume(handle)):
        await asyncio.wait_for(done.wait(), 20)
    return seen


async def test_events_are_read_in_order_and_reading_resumes(streams):
    first, second = event(turn=1, valence=-0.5), event(turn=2)
    await streams.publish([first, event("episode"), second])
    entries = await streams.read("0", 0.01)
    assert [found for _, found in entries] == [first, second]
    assert await streams.read(entries[0][0], 0.01) == entries[1:]
    assert await streams.read(await streams.last_id(), 0.01) == []


async def test_a_failed_record_is_delivered_again(streams):
    await streams.publish([event("episode", turn_id="a")])
    assert await consume_until(streams, 2, fails=lambda seen: len(seen) == 1) == ["a", "a"]


async def test_an_event_is_published_once(streams):
    due = event("checkin.due")
    for _ in range(2):
        await streams.publish([due])
    assert len(await streams.read("0", 0.01)) == 1


async def test_an_erasure_purges_its_user_once_and_leaves_the_others(streams):
    await streams.publish(
        [event(), event("episode", turn_id="a"), event(user="bo"), event("episode", "bo", turn_id="b")]
    )
    erasure = [event(), event("user.erased"), event("memory.saved")]
    assert [await streams.publish(erasure) for _ in range(2)] == [3, 0]
    assert [(found.user_id, found.type) for _, found in await streams.read("0", 0.01)] == [
        ("bo", "turn.completed"),
        ("ana", "user.erased"),
        ("ana", "memory.saved"),
    ]
    assert await consume_until(streams, 1) == ["b"]


async def test_an_erasure_that_is_relayed_twice_at_once_does_not_purge_itself(streams, redis_url):
    erasure = [event("user.erased"), event("episode", turn_id="a"), event("memory.saved")]
    async with connect(redis_url) as slow:
        ask = slow.zscore

        async def overtaken(*arguments):
            answer = await ask(*arguments)
            await streams.publish(erasure)
            return answer

        slow.zscore = overtaken
        await Streams(slow).publish(erasure)
    assert [found.type for _, found in await streams.read("0", 0.01)] == ["user.erased", "memory.saved"]
    assert await consume_until(streams, 1) == ["a"]


async def test_trimming_keeps_unfinished_work(streams):
    await streams.publish([event(), event("episode", turn_id="a")])
    await streams.trim(utc_now() + timedelta(days=1))
    assert await streams.read("0", 0.01) == []
    assert await consume_until(streams, 1) == ["a"]


async def write_as_the_first_release(client, user, count):
    async with client.pipeline() as pipeline:
        for stream, kind in ((EVENTS, "turn.completed"), (EPISODES, "episode")) * count:
            pipeline.xadd(stream, event(kind, user).model_dump(mode="json", exclude_none=True))
        await pipeline.execute()


async def users_in(client):
    """Of the streams' entries, and of their indexes."""
    entries = [fields for stream in (EVENTS, EPISODES) for _, fields in await client.xrange(stream)]
    members = [member for stream in (EVENTS, EPISODES) for member in await client.zrange(index_of(stream), 0, -1)]
    indexed = [member.partition(" ")[0] for member in members if not member.startswith(" ")]
    return Counter(fields["user_id"] for fields in entries), Counter(indexed)


async def test_an_erasure_costs_the_same_however_many_entries_others_have(streams, client):
    async def commands_to_erase(user):
        await write_as_the_first_release(client, user, 5)
        await streams.trim(utc_now() - timedelta(days=1))
        await streams.publish([event(user=user)])
        await client.config_resetstat()
        assert await streams.publish([event("user.erased", user)]) == 11
        return {name: stats["calls"] for name, stats in (await client.info("commandstats")).items()}

    alone = await commands_to_erase("ana")
    await write_as_the_first_release(client, "bo", 2100)
    assert await commands_to_erase("cy") == alone


@pytest.mark.parametrize("loses_index", [False, True])
async def test_an_erasure_finds_entries_that_are_not_indexed_yet(streams, client, loses_index):
    await streams.publish([event(), event("episode")])
    if loses_index:
        await client.delete(index_of(EVENTS), index_of(EPISODES))
    for user in ("an", "ana", "ana.b"):
        await write_as_the_first_release(client, user, 250)
    assert await streams.publish([event("user.erased")]) == 502
    assert await users_in(client) == ({"an": 500, "ana": 1, "ana.b": 500},) * 2


async def test_an_erased_record_is_not_left_pending(streams, client):
    await streams.publish([event("episode")])
    await client.xgroup_create(EPISODES, GROUP, id="0")
    await client.xreadgroup(GROUP, "since-dead", {EPISODES: ">"})
    await streams.publish([event("user.erased")])
    assert (await client.xpending(EPISODES, GROUP))["pending"] == 0


async def test_trimming_takes_a_user_out_of_the_index_too(streams, client):
    await streams.publish([event() for _ in range(450)])
    tomorrow = utc_now() + timedelta(days=1)
    await client.xadd(EVENTS, {"user_id": "bo"}, id=f"{int(tomorrow.timestamp() * 1000)}-0")
    await streams.trim(tomorrow)
    assert await users_in(client) == ({"bo": 1},) * 2
