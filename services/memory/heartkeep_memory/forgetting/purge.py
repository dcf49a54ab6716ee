"""What must follow a deletion outside SQL: the vector index and SQLite's files."""

import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from heartkeep_memory.retrieval import RetrievalService
from heartkeep_memory.storage import sqlite_file
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import new_id
from heartkeep_memory.storage.transaction import Transaction

_REMOVAL = "unindex:"

log = logging.getLogger(__name__)


class Purger:
    def __init__(self, database: Database, retrieval: RetrievalService) -> None:
        self._database = database
        self._retrieval = retrieval

    @asynccontextmanager
    async def follow(self, transaction: Transaction) -> AsyncIterator[None]:
        """What it deletes is noted in the same transaction, so that the sweeper can finish after a crash."""
        key = removal = None
        if transaction.removed_words:
            await sqlite_file.mark_due(transaction)
        if transaction.erased or transaction.removed_card_ids:
            key = _REMOVAL + new_id()
            removal = json.dumps([transaction.user_id, None if transaction.erased else transaction.removed_card_ids])
            await self._database.put_meta(transaction.connection, key, removal)
        yield
        if key and removal:
            await self._unindex(key, removal)
        if transaction.removed_words:
            await sqlite_file.scrub(self._database, inline=True)

    async def sweep(self) -> None:
        for key, removal in (await self._database.meta_under(_REMOVAL)).items():
            await self._unindex(key, removal)
        await sqlite_file.scrub(self._database)

    async def _unindex(self, key: str, removal: str) -> None:
        user_id, card_ids = json.loads(removal)
        try:
            await (self._retrieval.remove(user_id, card_ids) if card_ids else self._retrieval.remove_user(user_id))
            async with self._database.write() as connection:
                await self._database.drop_meta(connection, key)
        except Exception as error:
            log.warning("Removing cards from the vector index will be tried again: %s", type(error).__name__)
