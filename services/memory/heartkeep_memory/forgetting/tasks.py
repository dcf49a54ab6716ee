"""What must follow a deletion: the vector index, the affective tier, and SQLite's files.

Each is noted as a debt in the deleting transaction, so that the sweeper can finish after a crash.
"""

import json
import logging
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from heartkeep.problems import Unavailable
from heartkeep_memory.affective.service import AffectiveService
from heartkeep_memory.retrieval import RetrievalService
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import new_id
from heartkeep_memory.storage.sqlite_file import SqliteFile
from heartkeep_memory.storage.transaction import Transaction

UNINDEX, RELEARN, SCRUB = "unindex:", "relearn:", "scrub_due"
QUIET_SECONDS = 2.0
OVERDUE_SECONDS = 3600.0
"""Then the file is rewritten even though writers must wait."""
RELEARNT_AT_ONCE_RECORDS = 1000
"""The tier of a user with more turns and cards follows within seconds. It holds numbers, and no words."""
REWRITTEN_AT_ONCE_BYTES = 64 * 2**20

log = logging.getLogger(__name__)


class Purger:
    def __init__(
        self, database: Database, file: SqliteFile | None, retrieval: RetrievalService, affective: AffectiveService
    ) -> None:
        self._database = database
        self._file = file
        self._retrieval = retrieval
        self._affective = affective
        self._in_hand: set[str] = set()
        self._owed_since: float | None = None

    @asynccontextmanager
    async def follow(self, transaction: Transaction) -> AsyncIterator[None]:
        user_id, removed, mark = transaction.user_id, transaction.removed_card_ids, new_id()
        unindexed = (
            json.dumps([user_id, None if transaction.erased else removed]) if transaction.erased or removed else ""
        )
        unindex = {UNINDEX + mark: unindexed} if unindexed else {}
        relearn = {RELEARN + mark: user_id} if transaction.relearns else {}
        scrub = {f"{SCRUB}:{mark}": ""} if self._file and transaction.deleted_words is not None else {}
        debts = unindex | relearn | scrub
        self._in_hand.update(debts)
        try:
            for key, debt in debts.items():
                await self._database.put_meta(transaction.connection, key, debt)
            yield
            if removed:
                await self._retrieval.uncache(user_id, removed, transaction.epochs)
            out_of_the_index = await self._pay(unindex)
            if transaction.user.turns + transaction.user.last_position <= RELEARNT_AT_ONCE_RECORDS:
                await self._pay(relearn)
            if self._file and scrub and await self._scrub(self._file, transaction.deleted_words or ()):
                transaction.purged = out_of_the_index
                await self._settle(scrub)
        finally:
            self._in_hand.difference_update(debts)

    async def relearn(self) -> None:
        await self._pay(await self._owed(RELEARN))

    async def sweep(self) -> None:
        await self._pay(await self._owed(UNINDEX))
        if not self._file or not (owed := await self._owed(SCRUB)):
            self._owed_since = None
            return
        self._owed_since = self._owed_since or time.monotonic()
        overdue = time.monotonic() - self._owed_since > OVERDUE_SECONDS
        # One rewrite serves every deletion so far. While a backup holds the log, it would only fill the log.
        due = await self._file.empty_log(self._database) and (overdue or self._database.idle_seconds > QUIET_SECONDS)
        if due and await self._file.rewrite(self._database, gives_way=not overdue):
            self._owed_since = None
            await self._settle(owed)

    async def _scrub(self, file: SqliteFile, words: Collection[str]) -> bool:
        """Whether the files are now clear of the words; of anything deleted, if no words are given."""
        if not await file.empty_log(self._database):
            return False
        if words and not await file.has_strays(words):
            return True
        return file.size <= REWRITTEN_AT_ONCE_BYTES and await file.rewrite(self._database, gives_way=True)

    async def _pay(self, debts: dict[str, str]) -> bool:
        """Never fails: the deletion is already committed."""
        outcomes: dict[str, bool] = {}
        for key, debt in debts.items():
            try:
                if debt not in outcomes:
                    outcomes[debt] = await (
                        self._unindex(debt) if key.startswith(UNINDEX) else self._affective.relearn(debt)
                    )
            except Exception as error:
                log.warning("Clearing up after a deletion will be tried again: %s", type(error).__name__)
        paid = [key for key, debt in debts.items() if outcomes.get(debt)]
        await self._settle(paid)
        return len(paid) == len(debts)

    async def _unindex(self, debt: str) -> bool:
        user_id, card_ids = json.loads(debt)
        await (self._retrieval.remove(user_id, card_ids) if card_ids else self._retrieval.remove_user(user_id))
        return True

    async def _owed(self, prefix: str) -> dict[str, str]:
        in_hand = set(self._in_hand)
        debts = await self._database.meta_under(prefix)
        return {key: debt for key, debt in debts.items() if key not in in_hand | self._in_hand}

    async def _settle(self, keys: Collection[str]) -> None:
        if not keys:
            return
        try:
            async with self._database.write() as connection:
                await self._database.drop_meta(connection, *keys)
        except Unavailable as problem:
            log.warning("Clearing up after a deletion will be done again: %s", problem.detail)
