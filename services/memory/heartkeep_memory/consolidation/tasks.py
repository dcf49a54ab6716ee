"""Having the model read what is queued. The queue is in SQL and holds no words, so a kill loses and revives nothing."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NoReturn

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.problems import Unavailable
from heartkeep.runtime.background import every, lull, running, stop
from heartkeep.runtime.llm import Llm, LlmFailure, MalformedAnswer, ModelBusy
from heartkeep.runtime.settings import Settings
from heartkeep_memory.consolidation import gathering, operations, prompt, repository, writer
from heartkeep_memory.consolidation.batch import MESSAGES, MOST_MESSAGES, Batch
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.retrieval import RetrievalService
from heartkeep_memory.storage.records import User
from heartkeep_memory.storage.scope import writing
from heartkeep_memory.storage.transaction import Store

AT_ONCE = 8
POLL_SECONDS = 1.0
MOST_DEFERRED_SECONDS = 10.0
QUIET = timedelta(minutes=3)
LEASE_SECONDS = 40.0
BUSY_SECONDS = 3.0
RETRY_SECONDS = (2.0, 10.0, 30.0, 60.0, 120.0)
LONGEST_RETRY_SECONDS = 900.0
MALFORMED_TRIES = 3
"""At temperature 0 another try mostly gets the same answer."""
REPLIES_A_BATCH = 4
"""A batch's answer may take as long as this many replies."""

log = logging.getLogger(__name__)


class Consolidator:
    def __init__(
        self, store: Store, meanings: Meanings, retrieval: RetrievalService, llm: Llm, settings: Settings
    ) -> None:
        self.is_on = settings.llm_extraction and bool(settings.allowed_models)
        self._store = store
        self._meanings = meanings
        self._retrieval = retrieval
        self._llm = llm
        self._settings = settings
        self._reading: dict[str, asyncio.Task[None]] = {}
        self._finished = asyncio.Event()

    async def config(self) -> LlmConfig | None:
        """None unless a model is to read."""
        if not self.is_on:
            return None
        config = self._settings.llm_config(await repository.saved_config(self._store.database))
        return config if config.model else None

    async def run(self) -> NoReturn:
        try:
            await every(POLL_SECONDS, self._work)
        finally:
            await stop(self._reading.values())

    async def due(self, most: int) -> list[str]:
        now = utc_now()
        return await repository.users_due(self._store.database, now, now - QUIET, MESSAGES, most)

    async def read(self, user_id: str, config: LlmConfig) -> None:
        """The user's oldest batch, unless another replica has it."""
        async with self._store.transaction(user_id) as transaction:
            rows = await repository.oldest(transaction, utc_now(), MOST_MESSAGES + 1)
            ids = [row.id for row in rows]
            await repository.change(transaction, ids, held_until=utc_now() + timedelta(seconds=LEASE_SECONDS))
        if not rows:
            return
        try:
            async with running(self._renew(user_id, ids)):
                await self._consolidate(transaction.user, rows[0].session_id, ids, config)
        except ModelBusy:
            await self._hold(user_id, ids, BUSY_SECONDS)
        except Exception as error:
            await self._put_off(user_id, ids, rows[0].failures + 1, error)
        else:
            await self._hold(user_id, ids, 0)
            await self._retrieval.index_pending(user_id)

    async def _work(self) -> NoReturn:
        while True:
            self._finished.clear()
            config = await self.config()
            room = (1 if config.model == LOCAL else AT_ONCE) - len(self._reading) if config else 0
            for user_id in await self.due(room) if room > 0 else ():
                if config and user_id not in self._reading:
                    self._reading[user_id] = asyncio.create_task(self._read_in_a_lull(user_id, config))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._finished.wait()

    async def _read_in_a_lull(self, user_id: str, config: LlmConfig) -> None:
        try:
            await lull(MOST_DEFERRED_SECONDS)
            await self.read(user_id, config)
            self._finished.set()
        except Exception as error:
            log.warning("Consolidation will be tried again: %s", type(error).__name__)
        finally:
            del self._reading[user_id]

    async def _consolidate(self, user: User, session_id: str, ids: Sequence[str], config: LlmConfig) -> None:
        """If words that the model saw are forgotten meanwhile, its answer is dropped and the rest are read again."""
        batch = await gathering.gather(self._store, self._meanings, user, session_id, ids)
        notes = await self._ask(batch, config) if batch.messages else None
        pairs = operations.to_compare(notes.ops, batch) if notes else []
        relations = await self._meanings.relate(user.id, pairs, unkept={text for pair in pairs for text in pair})
        async with self._store.transaction(user.id) as transaction:
            standing = await gathering.as_it_stands(transaction, batch)
            if standing is None or not await repository.are_queued(transaction, batch.ids):
                return
            await repository.remove(transaction, batch.ids)
            if notes and transaction.user.settings.memory_enabled:
                await writer.write(transaction, standing, notes, relations)

    async def _ask(self, batch: Batch, config: LlmConfig) -> prompt.Notes:
        seconds = None if config.model == LOCAL else REPLIES_A_BATCH * self._settings.llm_reply_seconds
        asked = prompt.messages(batch)
        try:
            return await self._llm.ask(
                asked, config, prompt.Notes, max_tokens=prompt.MOST_TOKENS, seconds=seconds, background=True
            )
        except LlmFailure as failure:
            if notes := prompt.salvaged(failure.text):
                return notes
            raise

    async def _renew(self, user_id: str, ids: Sequence[str]) -> NoReturn:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 4)
            with contextlib.suppress(Unavailable):
                await self._hold(user_id, ids, LEASE_SECONDS)

    async def _put_off(self, user_id: str, ids: Sequence[str], failures: int, error: Exception) -> None:
        if failures >= (MALFORMED_TRIES if isinstance(error, MalformedAnswer) else len(RETRY_SECONDS) + 1):
            log.error("%d messages were parked unread: %s", len(ids), type(error).__name__)
            await self._hold(user_id, ids, 0, parked_at=utc_now())
            return
        log.warning("Consolidation will be tried again: %s", type(error).__name__)
        asked = min(error.retry_after or 0, LONGEST_RETRY_SECONDS) if isinstance(error, LlmFailure) else 0
        await self._hold(user_id, ids, max(RETRY_SECONDS[failures - 1], asked), failures=failures)

    async def _hold(self, user_id: str, ids: Sequence[str], seconds: float, **more: Any) -> None:
        async with writing(self._store.database, user_id) as scope:
            await repository.change(scope, ids, held_until=utc_now() + timedelta(seconds=seconds), **more)
