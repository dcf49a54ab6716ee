from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime

from prometheus_client import Gauge

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.events import PUBLIC_TYPES
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.transaction import Transaction
from heartkeep_memory.webhooks import repository
from heartkeep_memory.webhooks.lanes import LANES
from heartkeep_memory.webhooks.receiver import Receiver
from heartkeep_memory.webhooks.tasks import Sender

BACKLOG = Gauge("heartkeep_webhook_backlog", "Events that the receiver has yet to accept", ["lane"])
LAG = Gauge("heartkeep_webhook_lag_seconds", "How long the oldest of them has waited", ["lane"])


class WebhookService:
    def __init__(
        self, database: Database, receiver: Receiver | None, listed: list[str], clock: Callable[[], datetime] = utc_now
    ) -> None:
        self._database = database
        self._clock = clock
        self._types = (listed or PUBLIC_TYPES) if receiver else []
        self.sender = Sender(database, receiver, self._types, clock) if receiver else None

    @asynccontextmanager
    async def follow(self, transaction: Transaction) -> AsyncIterator[None]:
        if transaction.erased:  # Also while webhooks are off, since some may be left from when they were on.
            await repository.delete_user(transaction)
        if wanted := [event for event in transaction.events if event.type in self._types]:
            await repository.add(transaction.owner, wanted, self._clock())
        yield

    async def measure(self) -> None:
        waiting = await repository.waiting(self._database, self._types) if self._types else {}
        now = self._clock()
        for lane in LANES:
            count, oldest = waiting.get(lane.name, (0, now))
            BACKLOG.labels(lane.name).set(count)
            LAG.labels(lane.name).set(max(0, (now - oldest).total_seconds()))

    async def trim(self, before: datetime) -> None:
        """Only events that the settings do not ask for. One that they do is kept however long it takes."""
        await repository.drop_others(self._database, self._types, before)
