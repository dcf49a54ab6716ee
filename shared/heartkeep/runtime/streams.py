"""The episode and event streams on Redis, shared by every replica."""

import asyncio
import contextlib
import json
import logging
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from datetime import datetime
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

from heartkeep.contracts.events import EPISODES, EVENTS, Event
from heartkeep.runtime import stream_scripts
from heartkeep.runtime.redis_server import LONGEST_WAIT_SECONDS, connect, require_suitable
from heartkeep.runtime.settings import Settings

Handler = Callable[[Event], Awaitable[None]]

GROUP = "memory"
DELIVERIES = 3
BATCH = 200
PUBLISHED = "heartkeep:published"
"""The ids of recent events, by the time at which they were published."""
PUBLISHED_SECONDS = 3600

log = logging.getLogger(__name__)


class Streams:
    def __init__(self, redis: Redis, claim_after_seconds: float = 60) -> None:
        self._redis: Any = redis  # The client's annotations cover every protocol at once, and fit no one reply.
        self._claim_after = claim_after_seconds

    async def publish(self, events: Sequence[Event]) -> int:
        """Each `event_id` once. An erasure first purges its user's entries, and their number is given."""
        purged, start = 0, 0
        for place, event in enumerate(events):
            if event.type == "user.erased" and await self._redis.zscore(PUBLISHED, event.event_id) is None:
                await self._add(events[start:place])
                purged, start = purged + await self._purge(event), place
        await self._add(events[start:])
        return purged

    async def last_id(self) -> str:
        newest = await self._redis.xrevrange(EVENTS, count=1)
        return str(newest[0][0]) if newest else "0-0"

    async def read(self, after: str, wait_seconds: float) -> list[tuple[str, Event]]:
        wait = max(1, int(min(wait_seconds, LONGEST_WAIT_SECONDS) * 1000))
        found = await self._redis.xread({EVENTS: after}, count=BATCH, block=wait)
        return [(entry_id, Event.model_validate(fields)) for _, entries in found for entry_id, fields in entries]

    async def consume(self, handle: Handler) -> None:
        """Hand episode records to `handle` until cancelled, sharing them with any other consumers.

        A record is acknowledged once `handle` returns. If it raises, or its consumer dies, the record is delivered
        again, a few times at most: SQL knows which turns are unfinished, so the stream may give up on one.
        """
        consumer = uuid.uuid4().hex
        while True:
            try:
                # Each time, because Redis may have come back without its data.
                with contextlib.suppress(ResponseError):
                    await self._redis.xgroup_create(EPISODES, GROUP, id="0", mkstream=True)
                await self._consume_as(consumer, handle)
            except (RedisError, OSError) as error:
                log.warning("The episode stream is unavailable: %s", type(error).__name__)
                await asyncio.sleep(1)

    async def trim(self, before: datetime) -> None:
        """Drop older entries, but never one that a consumer has yet to finish. Index what 0.1.0 wrote."""
        await self._redis.zremrangebyscore(PUBLISHED, 0, time.time() - PUBLISHED_SECONDS)
        for stream in (EPISODES, EVENTS):
            if not await self._redis.exists(stream):
                continue
            groups = await self._redis.xinfo_groups(stream)
            keep_from = [int(before.timestamp() * 1000) if groups or stream == EVENTS else 0]
            for group in groups:
                oldest = (await self._redis.xpending(stream, group["name"]))["min"] or group["last-delivered-id"]
                keep_from.append(int(oldest.partition("-")[0]))
            if min(keep_from) > 0:
                await self._in_batches(stream_scripts.TRIM, stream, min(keep_from) - 1)
            await self._in_batches(stream_scripts.CATCH_UP, stream)

    async def _add(self, events: Sequence[Event]) -> None:
        keys = (PUBLISHED, EPISODES, index_of(EPISODES), EVENTS, index_of(EVENTS))
        entries = [
            {"id": event.event_id, "stream": 1 + keys.index(_stream_of(event)), "fields": _fields(event)}
            for event in events
        ]
        if entries:
            await self._redis.eval(stream_scripts.PUBLISH, len(keys), *keys, time.time(), json.dumps(entries))

    async def _purge(self, erasure: Event) -> int:
        whose = (erasure.user_id, erasure.event_id, GROUP)
        return sum([await self._in_batches(stream_scripts.PURGE, stream, *whose) for stream in (EVENTS, EPISODES)])

    async def _in_batches(self, script: str, stream: str, *arguments: object) -> int:
        removed, is_done = 0, False
        while not is_done:
            count, is_done = await self._redis.eval(script, 3, PUBLISHED, stream, index_of(stream), *arguments)
            removed += count
        return removed

    async def _consume_as(self, consumer: str, handle: Handler) -> None:
        clock = asyncio.get_running_loop().time
        wait = int(min(LONGEST_WAIT_SECONDS, self._claim_after) * 1000)
        claim_at = clock()
        while True:
            if clock() >= claim_at:
                await self._claim_abandoned(consumer, handle)
                claim_at = clock() + self._claim_after / 2
            for _, entries in await self._redis.xreadgroup(GROUP, consumer, {EPISODES: ">"}, count=20, block=wait):
                for entry_id, fields in entries:
                    await self._deliver(entry_id, fields, handle)

    async def _claim_abandoned(self, consumer: str, handle: Handler) -> None:
        cursor = "0-0"
        while True:
            cursor, entries, *_ = await self._redis.xautoclaim(
                EPISODES, GROUP, consumer, int(self._claim_after * 1000), cursor, count=20
            )
            for entry_id, fields in entries:
                if entry_id:  # Redis 6.2 gives a blank for an entry that was deleted.
                    await self._deliver(entry_id, fields, handle)
            if cursor == "0-0":
                return

    async def _deliver(self, entry_id: str, fields: dict[str, str], handle: Handler) -> None:
        try:
            await handle(Event.model_validate(fields))
        except Exception:
            log.exception("An episode record failed")
            pending = await self._redis.xpending_range(EPISODES, GROUP, entry_id, entry_id, 1)
            if pending and pending[0]["times_delivered"] < DELIVERIES:
                return
        await self._redis.xack(EPISODES, GROUP, entry_id)


@contextlib.asynccontextmanager
async def open_streams(settings: Settings) -> AsyncIterator[Streams | None]:
    """None without Redis: memory's outbox is then the event stream."""
    if settings.redis_url is None:
        yield None
        return
    async with connect(settings.redis_url) as redis:
        await require_suitable(redis)
        yield Streams(redis)


def index_of(stream: str) -> str:
    return f"{stream}:by-user"


def _stream_of(event: Event) -> str:
    return EPISODES if event.type == "episode" else EVENTS


def _fields(event: Event) -> list[str]:
    return [str(part) for field in event.model_dump(mode="json", exclude_none=True).items() for part in field]
