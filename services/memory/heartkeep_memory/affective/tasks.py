"""The work that follows a turn. Records only say whom to look at: SQL knows what is unfinished, and in what order."""

import logging
from datetime import timedelta

from prometheus_client import Gauge
from sqlalchemy import func, select

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.events import Event
from heartkeep_memory.affective import learning
from heartkeep_memory.forgetting.purge import Store
from heartkeep_memory.storage.tables import turns

OVERDUE = timedelta(seconds=2)
SWEPT_USERS = 500

LAG = Gauge("heartkeep_consumer_lag", "Stored turns that the consumer has yet to finish")
PENDING_TURNS = select(func.count()).where(turns.c.pending_since.is_not(None))

log = logging.getLogger(__name__)


class Consumer:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def handle(self, record: Event) -> None:
        await self.finish(record.user_id)

    async def finish(self, user_id: str) -> None:
        try:
            await self._store.retrieval.index_pending(user_id)
        finally:
            await self.learn(user_id)

    async def learn(self, user_id: str) -> None:
        more = True
        while more:
            async with self._store.account(user_id) as account:
                more = await learning.learn(account)

    async def sweep(self) -> None:
        """Finish whatever a lost record or a crash left undone."""
        since = turns.c.pending_since
        behind = (
            select(turns.c.user_id).where(since.is_not(None), since < utc_now() - OVERDUE).group_by(turns.c.user_id)
        )
        async with self._store.database.read() as connection:
            LAG.set(await connection.scalar(PENDING_TURNS) or 0)
            # At random, so that users who keep failing cannot crowd out the rest.
            user_ids = (await connection.scalars(behind.order_by(func.random()).limit(SWEPT_USERS))).all()
        failures = []
        for user_id in user_ids:
            try:
                await self.finish(user_id)
            except Exception as error:
                failures.append(type(error).__name__)
        if failures:
            log.warning("The sweeper could not finish %d users' turns: %s", len(failures), failures[0])
        await self._store.finish_removals()
