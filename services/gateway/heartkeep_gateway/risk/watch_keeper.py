"""Where a watch is kept: in memory's database, and among the gateways for when memory is down."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from redis.exceptions import RedisError

from heartkeep.contracts.context import Context
from heartkeep.contracts.memory import Risk
from heartkeep.contracts.watch import WATCH_LIFETIME, RiskRecord, Watch
from heartkeep.runtime.streams import Streams
from heartkeep_gateway.coordination import Coordination
from heartkeep_gateway.risk.held_records import HeldRecords
from heartkeep_gateway.risk.watch import newest

REDIS_SECONDS = 1
SAVE_SECONDS = 2


def watch_key(user_id: str) -> str:
    return f"watch:{user_id}"


class WatchKeeper:
    def __init__(
        self, memory: Risk, coordination: Coordination, streams: Streams | None, held: HeldRecords | None
    ) -> None:
        self._memory = memory
        self._coordination = coordination
        self._streams = streams
        self._held = held
        self._unsaved: dict[str, RiskRecord] = {}

    async def shared(self, user_id: str) -> Watch | None:
        kept = await self._coordination.get(watch_key(user_id))
        return Watch.model_validate_json(kept) if kept else None

    async def share(self, user_id: str, watch: Watch) -> None:
        seconds = WATCH_LIFETIME.total_seconds()
        await self._coordination.set(watch_key(user_id), watch.model_dump_json(), seconds, version=watch.stamp)

    async def catch_up(self, user_id: str, shared: Watch | None, context: Context | None) -> Watch:
        """The newest watch. A gateway that died straight after a commit has left the shared copy behind."""
        watch = newest(shared, context)
        if context and watch is context.watch:
            await self.share(user_id, watch)
        return watch

    async def save(self, user_id: str, record: RiskRecord) -> None:
        """For a message that no turn is stored for. It never fails."""
        try:
            async with asyncio.timeout(SAVE_SECONDS):
                await self._memory.save(user_id, record)
        except Exception:
            await self.hold(user_id, record)
        else:
            await self.share(user_id, record.watch)

    async def hold(self, user_id: str, record: RiskRecord) -> None:
        """Until memory can take it. If Redis is up, its events reach the stream now, and outlast this gateway."""
        if earlier := self._unsaved.get(user_id):
            record = RiskRecord(watch=record.watch, events=[*earlier.events, *record.events])
        self._unsaved[user_id] = record
        # In this order, or after a death in between a retry would find nothing left to announce.
        await self._publish(user_id, record)
        await self.share(user_id, record.watch)

    async def save_held(self) -> None:
        for user_id, record in list(self._unsaved.items()):
            await self._publish(user_id, record)
        if self._held:
            await self._hand_over(self._held)
        for user_id, record in list(self._unsaved.items()):
            async with asyncio.timeout(SAVE_SECONDS):
                await self._memory.save(user_id, record)
            if self._unsaved.get(user_id) is record:
                del self._unsaved[user_id]

    def drop(self, user_id: str) -> None:
        self._unsaved.pop(user_id, None)

    async def _publish(self, user_id: str, record: RiskRecord) -> None:
        if self._streams and self._held and record.events:
            async with _if_redis_answers():
                await self._held.add(user_id, record)
                await self._streams.publish(record.events)
                record.events = []

    async def _hand_over(self, held: HeldRecords) -> None:
        """Whichever gateway held them. Memory sends their webhooks, and the stream ignores what it already has."""
        waiting = []
        async with _if_redis_answers():
            waiting = await held.oldest_first()
        for user_id, record in waiting:
            async with asyncio.timeout(SAVE_SECONDS):
                await self._memory.save(user_id, record)
            async with _if_redis_answers():
                await held.remove(user_id, record)


@contextlib.asynccontextmanager
async def _if_redis_answers() -> AsyncIterator[None]:
    with contextlib.suppress(RedisError, OSError):
        async with asyncio.timeout(REDIS_SECONDS):
            yield
