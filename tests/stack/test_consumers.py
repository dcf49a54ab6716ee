"""Two memory replicas on one Postgres and one Redis. Each has an index of its own, as no Qdrant server is at hand."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack

from heartkeep.contracts.events import Event
from heartkeep.runtime.background import running
from heartkeep.runtime.streams import open_streams
from heartkeep_memory.service import open_memory
from tests.memory.driving import Person
from tests.support.serving import eventually

USERS, TURNS, COPIES = 4, 15, 3


async def test_two_consumers_share_the_episodes_and_apply_each_once(settings, postgres_url, redis_url, tmp_path):
    shared = {"database_url": postgres_url, "redis_url": redis_url}
    handled = Counter()

    async def consume(memory, streams):
        async def handle(record):
            await memory.consumer.handle(record)
            handled[memory] += 1

        await streams.consume(handle)

    async def talk(user):
        person = Person(memories[0], user)
        for number in range(TURNS):
            person.memory = memories[number % 2]
            turn = await person.say(f"Work was hard again on day {number}.", valence=-0.5, topic="work")
            # Several times, one after another, so that both consumers go for the same turn.
            for copy in range(COPIES - 1):
                await streams[0].publish(
                    [
                        Event(
                            type="episode",
                            event_id=f"{turn.turn_id}-{copy}",
                            user_id=user,
                            at=person.at,
                            turn_id=turn.turn_id,
                        )
                    ]
                )

    async def all_handled():
        return handled.total() == USERS * TURNS * COPIES

    async with AsyncExitStack() as stack:
        replicas = [settings.model_copy(update=shared | {"data_dir": tmp_path / name}) for name in ("one", "two")]
        memories = [await stack.enter_async_context(open_memory(replica)) for replica in replicas]
        streams = [await stack.enter_async_context(open_streams(replica)) for replica in replicas]
        users = [f"user-{number}" for number in range(USERS)]
        async with running(*map(consume, memories, streams)):
            await asyncio.gather(*map(talk, users))
            await eventually(all_handled)
        profiles = [await memories[0].affective.profile(user) for user in users]

    assert len(handled) == 2
    assert [(profile.baseline.turns, profile.triggers["work"].count) for profile in profiles] == [
        (TURNS, TURNS)
    ] * USERS
