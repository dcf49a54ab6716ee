"""Where a watch is kept: in memory's database, and among the gateways for when memory is down."""

import asyncio
import contextlib

from redis.exceptions import RedisError

from heartkeep.contracts.context import Context
from heartkeep.contracts.memory import Risk
from heartkeep.contracts.watch import WATCH_LIFETIME, RiskRecord, Watch
from heartkeep.runtime.streams import Streams
from heartkeep_gateway.coordination import Coordination
from heartkeep_gateway.risk.watch import newest

PUBLISH_SECONDS = 1
SAVE_SECONDS = 2


def watch_key(user_id: str) -> str:
    return f"watch:{user_id}"


class WatchKeeper:
    def __init__(self, memory: Risk, coordination: Coordination, streams: Streams | None) -> None:
        self._memory = memory
        self._coordination = coordination
        self._streams = streams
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
        """Until memory can take it. Its events do not wait for that if Redis is up."""
        if earlier := self._unsaved.get(user_id):
            record = RiskRecord(watch=record.watch, events=[*earlier.events, *record.events])
        self._unsaved[user_id] = record
        # In this order, or after a death in between a retry would find nothing left to announce.
        await self._publish(record)
        await self.share(user_id, record.watch)

    async def save_held(self) -> None:
        for record in list(self._unsaved.values()):
            await self._publish(record)
        for user_id, record in list(self._unsaved.items()):
            async with asyncio.timeout(SAVE_SECONDS):
                await self._memory.save(user_id, record)
            if self._unsaved.get(user_id) is record:
                del self._unsaved[user_id]

    def drop(self, user_id: str) -> None:
        self._unsaved.pop(user_id, None)

    async def _publish(self, record: RiskRecord) -> None:
        if self._streams and record.events:
            with contextlib.suppress(RedisError, OSError):
                async with asyncio.timeout(PUBLISH_SECONDS):
                    await self._streams.publish(record.events)
                record.events = []
