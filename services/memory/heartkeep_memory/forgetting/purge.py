"""A user's transaction, with what must follow it outside SQL: the vector index and SQLite's files."""

import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import select

from heartkeep_memory.cards.repository import batches
from heartkeep_memory.forgetting import sqlite_file as scrubbing
from heartkeep_memory.retrieval import Retrieval
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.tables import cards, meta
from heartkeep_memory.storage.transaction import Account, new_id, open_account

_REMOVAL = "unindex:"

log = logging.getLogger(__name__)


class Store:
    def __init__(self, database: Database, retrieval: Retrieval) -> None:
        self.database = database
        self.retrieval = retrieval

    @asynccontextmanager
    async def account(self, user_id: str, create: bool = False) -> AsyncIterator[Account]:
        """What it deletes is noted in the same transaction, so that the sweeper can finish after a crash."""
        key = removal = None
        async with open_account(self.database, user_id, create) as account:
            yield account
            if account.removed_words:
                await scrubbing.mark_due(account)
            if account.erased or account.removed_card_ids:
                key = _REMOVAL + new_id()
                removal = json.dumps([user_id, None if account.erased else account.removed_card_ids])
                await self.database.put_meta(account.connection, key, removal)
        if key and removal:
            await self._unindex(key, removal)
        if account.removed_words:
            await scrubbing.scrub(self.database, inline=True)

    async def finish_removals(self) -> None:
        async with self.database.read() as connection:
            owed = await connection.execute(select(meta).where(meta.c.key.startswith(_REMOVAL)))
        for key, removal in owed:
            await self._unindex(key, removal)
        await scrubbing.scrub(self.database)

    async def _unindex(self, key: str, removal: str) -> None:
        user_id, card_ids = json.loads(removal)
        # An edited card, or a restored user, has the same ids as what was removed, and must be indexed again.
        again = cards.update().where(cards.c.user_id == user_id).values(indexed=False)
        try:
            await (self.retrieval.remove(user_id, card_ids) if card_ids else self.retrieval.remove_user(user_id))
            async with open_account(self.database, user_id) as account:
                for change in [again.where(cards.c.id.in_(ids)) for ids in batches(card_ids)] if card_ids else [again]:
                    await account.connection.execute(change)
                await account.connection.execute(meta.delete().where(meta.c.key == key))
        except Exception as error:
            log.warning("Removing cards from the vector index will be tried again: %s", type(error).__name__)
