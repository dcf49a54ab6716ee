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

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from heartkeep.contracts.events import EPISODES, EVENTS, Event
from heartkeep.problems import Misconfigured
from heartkeep.runtime.settings import Settings

Handler = Callable[[Event], Awaitable[None]]

GROUP = "memory"
DELIVERIES = 3
BATCH = 200
LONGEST_WAIT_SECONDS = 2.0
PUBLISHED = "heartkeep:published"
"""The ids of recent events, by the time at which they were published."""
PUBLISHED_SECONDS = 3600

_PUBLISH = """
for _, event in ipairs(cjson.decode(ARGV[2])) do
  if redis.call('ZADD', KEYS[1], 'NX', ARGV[1], event.id) == 1 then
    redis.call('XADD', KEYS[event.stream], '*', unpack(event.fields))
  end
end
"""

log = logging.getLogger(__name__)


def connect(url: str) -> Redis:
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            decode_responses=True,
            protocol=2,
            max_connections=100,
            timeout=2,
            socket_connect_timeout=1,
            socket_timeout=LONGEST_WAIT_SECONDS + 1,
            retry=Retry(NoBackoff(), 1),
        )
    except ValueError as error:
        raise Misconfigured(f"HEARTKEEP_REDIS_URL: {error}") from None
    return Redis.from_pool(pool)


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
        """Drop older entries, but never one that a consumer has yet to finish."""
        await self._redis.zremrangebyscore(PUBLISHED, 0, time.time() - PUBLISHED_SECONDS)
        for stream in (EPISODES, EVENTS):
            if not await self._redis.exists(stream):
                continue
            groups = await self._redis.xinfo_groups(stream)
            if stream == EPISODES and not groups:
                continue
            keep_from = [int(before.timestamp() * 1000)]
            for group in groups:
                oldest = (await self._redis.xpending(stream, group["name"]))["min"] or group["last-delivered-id"]
                keep_from.append(int(oldest.partition("-")[0]))
            await self._redis.xtrim(stream, minid=min(keep_from), approximate=False)

    async def _add(self, events: Sequence[Event]) -> None:
        keys = (PUBLISHED, EPISODES, EVENTS)
        entries = [
            {"id": event.event_id, "stream": 1 + keys.index(_stream_of(event)), "fields": _fields(event)}
            for event in events
        ]
        if entries:
            await self._redis.eval(_PUBLISH, len(keys), *keys, time.time(), json.dumps(entries))

    async def _purge(self, erasure: Event) -> int:
        removed = 0
        for stream in (EVENTS, EPISODES):
            start = "-"
            while entries := await self._redis.xrange(stream, start, count=10 * BATCH):
                # Another sender has finished first, and what is there now is the erasure and what came after it.
                if any(fields.get("event_id") == erasure.event_id for _, fields in entries):
                    return removed
                if theirs := [entry_id for entry_id, fields in entries if fields.get("user_id") == erasure.user_id]:
                    removed += await self._redis.xdel(stream, *theirs)
                start = f"({entries[-1][0]}"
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
        yield Streams(redis)


def _stream_of(event: Event) -> str:
    return EPISODES if event.type == "episode" else EVENTS


def _fields(event: Event) -> list[str]:
    return [str(part) for field in event.model_dump(mode="json", exclude_none=True).items() for part in field]
