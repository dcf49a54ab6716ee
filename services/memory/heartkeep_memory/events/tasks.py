"""Relaying the outbox to the Redis streams. They ignore an event that they already have."""

import asyncio
import logging
import time
from collections.abc import Sequence
from datetime import datetime

from redis.exceptions import RedisError

from heartkeep.contracts.events import Event
from heartkeep.problems import Unavailable
from heartkeep.runtime.streams import Streams
from heartkeep_memory.events import repository
from heartkeep_memory.storage.database import Database

BATCH = 200
LAST_POSITION = 2**63 - 1
SEND_SECONDS = 2
RETRY_SECONDS = 1

log = logging.getLogger(__name__)


class Relay:
    def __init__(self, database: Database, streams: Streams) -> None:
        self._database = database
        self._streams = streams
        self._failed_at: float | None = -RETRY_SECONDS
        """Set while older events may be waiting, as they may at the start."""
        self._draining = asyncio.Lock()

    async def send(self, events: Sequence[Event]) -> int | None:
        """Straight after their commit. Gives the entries that an erasure purged, or None if `drain` must do it."""
        if self._failed_at is not None and time.monotonic() - self._failed_at < RETRY_SECONDS:
            return None
        try:
            # An erasure takes as long as its user has entries.
            async with asyncio.timeout(None if events[-1].type == "user.erased" else SEND_SECONDS):
                return await (self._streams.publish(events) if self._failed_at is None else self._drain())
        except (RedisError, OSError, Unavailable) as error:
            log.warning("Events will be relayed later: %s", type(error).__name__)
            self._failed_at = time.monotonic()
            return None

    async def drain(self) -> None:
        try:
            await self._drain()
        except (RedisError, OSError):
            self._failed_at = time.monotonic()
            raise Unavailable("Redis cannot be reached, so events wait in the outbox") from None

    async def trim(self, before: datetime) -> None:
        await self.drain()  # The streams must still know an event for as long as the outbox could send it again.
        await self._streams.trim(before)

    async def _drain(self) -> int:
        purged = 0
        async with self._draining:
            while events := [event for _, event in await repository.between(self._database, 0, LAST_POSITION, BATCH)]:
                purged += await self._streams.publish(events)
                await repository.delete(self._database, events)
                if len(events) < BATCH:
                    break
            self._failed_at = None
        return purged
