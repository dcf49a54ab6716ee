import asyncio
import contextlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

from heartkeep.contracts.base import microseconds, utc_now
from heartkeep.contracts.events import Event
from heartkeep_memory.events import repository
from heartkeep_memory.events.tasks import BATCH, LAST_POSITION, Relay
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.transaction import Transaction


class EventService:
    """With Redis, an event stays in the outbox until it is relayed. Without, the outbox is the event stream."""

    def __init__(self, database: Database, relay: Relay | None) -> None:
        self._database = database
        self._relay = relay
        self._last = 0
        """A position is a time in microseconds, which makes an id like those of Redis."""
        self._uncommitted: set[int] = set()
        self._committed = asyncio.Event()

    async def resume(self) -> None:
        self._last = await repository.last_position(self._database)

    @asynccontextmanager
    async def follow(self, transaction: Transaction) -> AsyncIterator[None]:
        if transaction.erased:
            transaction.erased_events = await repository.delete_user(transaction)
        events = [event for event in transaction.events if self._relay or event.type != "episode"]
        if not events:
            yield
            return
        first = max(self._last + 1, microseconds(utc_now()))
        self._last = first + len(events) - 1
        self._uncommitted.add(first)
        try:
            await repository.add(transaction.owner, events, first)
            yield
        finally:
            self._uncommitted.remove(first)
            self._committed.set()
            self._committed = asyncio.Event()
        if self._relay:
            purged = await self._relay.send(events)
            transaction.events_delayed, transaction.erased_events = purged is None, purged or 0

    async def last_id(self) -> str:
        return _spell(self._settled())

    async def read(self, after: str, wait_seconds: float) -> list[tuple[str, Event]]:
        milliseconds, _, sequence = after.partition("-")
        position = min(int(milliseconds) * 1000 + min(int(sequence or 0), 999), LAST_POSITION)
        committed = self._committed
        if not (found := await repository.between(self._database, position, self._settled(), BATCH)):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait_seconds):
                    await committed.wait()
            found = await repository.between(self._database, position, self._settled(), BATCH)
        return [(_spell(place), event) for place, event in found]

    async def trim(self, before: datetime) -> None:
        if self._relay:
            await self._relay.trim(before)
            return
        while old := await repository.between(self._database, 0, microseconds(before), BATCH):
            await repository.delete(self._database, [event for _, event in old])

    def _settled(self) -> int:
        """Postgres can commit out of order, and a reader must not pass an event that has yet to appear."""
        return min(self._uncommitted, default=self._last + 1) - 1


def _spell(position: int) -> str:
    return f"{position // 1000}-{position % 1000}"
