"""The work that follows a turn. Records only say whom to look at: SQL knows what is unfinished, and in what order."""

import asyncio
import logging
from datetime import timedelta
from typing import NoReturn

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.characters import space_of
from heartkeep.contracts.events import Event
from heartkeep_memory.affective.service import AffectiveService
from heartkeep_memory.retrieval import RetrievalService
from heartkeep_memory.storage.database import Database
from heartkeep_memory.turns import repository

OVERDUE = timedelta(seconds=2)
SWEPT_USERS = 500

log = logging.getLogger(__name__)


class Consumer:
    def __init__(self, database: Database, retrieval: RetrievalService, affective: AffectiveService) -> None:
        self._database = database
        self._retrieval = retrieval
        self._affective = affective
        self._woken: asyncio.Queue[str] | None = None

    def wake(self, user_id: str) -> None:
        if self._woken:
            self._woken.put_nowait(user_id)

    async def run(self) -> NoReturn:
        """In place of the episode stream, where there is no Redis."""
        self._woken = self._woken or asyncio.Queue()
        while True:
            await self.finish(await self._woken.get())

    async def handle(self, record: Event) -> None:
        await self.finish(space_of(record.user_id, record.character))

    async def finish(self, user_id: str) -> None:
        try:
            await self._retrieval.index_pending(user_id)
        finally:
            await self._affective.learn(user_id)

    async def sweep(self) -> None:
        """Finish whatever a lost record or a crash left undone."""
        failures = []
        for user_id in await repository.users_behind(self._database, utc_now() - OVERDUE, SWEPT_USERS):
            try:
                await self.finish(user_id)
            except Exception as error:
                failures.append(type(error).__name__)
        if failures:
            log.warning("The sweeper could not finish %d users' turns: %s", len(failures), failures[0])
