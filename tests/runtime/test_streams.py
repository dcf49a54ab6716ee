import asyncio
import uuid
from datetime import timedelta

import pytest

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.events import Event
from heartkeep.runtime.background import running
from heartkeep.runtime.streams import Streams, connect


@pytest.fixture
async def streams(redis_url):
    async with connect(redis_url) as client:
        yield Streams(client, claim_after_seconds=0.05)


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
