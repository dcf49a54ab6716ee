"""Keeping the catalogue in step: rows are entered in the background, and struck out as their words go."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager

from heartkeep.runtime.pacing import Pace
from heartkeep_memory.forgetting import repository
from heartkeep_memory.forgetting.catalogue import CATALOGUED, Place, Shelf, block_of, entries_of, numbers_on, rewritten
from heartkeep_memory.forgetting.keys import keys_of
from heartkeep_memory.storage.scope import PACED_ROWS, batches
from heartkeep_memory.storage.transaction import Store, Transaction

WAITING_ROWS = 32
"""Rows are entered once so many of one table wait, which spares most turns a write. Till then a forget reads them."""


class Cataloguer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._written: set[str] = set()
        self._has_seen_everyone = False

    @asynccontextmanager
    async def follow(self, transaction: Transaction) -> AsyncIterator[None]:
        """A row that has changed since it was entered may have lost words, now or earlier, so it is struck out too."""
        if transaction.exists and (transaction.removed_rows or transaction.deleted_words is not None):
            stale = [*repository.removed_places(transaction), *await repository.uncatalogued(transaction)]
            await _rewrite(transaction, dict.fromkeys(stale, ()))
        yield
        self._written.add(transaction.user_id)

    async def sweep(self) -> None:
        """Those whom this process has written for; everyone at first, and after a failure."""
        written = list(self._written) if self._has_seen_everyone else None
        self._written, self._has_seen_everyone = set(), False
        for user_id in await repository.users_with_uncatalogued(self._store.database, WAITING_ROWS, written):
            await self.catch_up(user_id)
        self._has_seen_everyone = True

    async def catch_up(self, user_id: str) -> None:
        async with self._store.read(user_id) as scope:
            waiting = await repository.uncatalogued(scope)
        for shelf in CATALOGUED:
            for numbers in batches(numbers_on(shelf, waiting), PACED_ROWS):
                await self._enter(user_id, shelf, numbers)

    async def _enter(self, user_id: str, shelf: Shelf, numbers: Sequence[int]) -> None:
        """Their words are hashed before the writer's lock is taken, so a row that changes meanwhile is left waiting."""
        async with self._store.read(user_id) as scope:
            rows = await repository.numbered(scope, shelf, numbers)
        hashed = {row.id: (row, entries_of(row.place, keys_of(row))) async for row in Pace().over(rows)}
        async with self._store.transaction(user_id) as transaction:
            now = await repository.unchanging(transaction, shelf, numbers)
            unchanged = [row for row in now if row.id in hashed and hashed[row.id][0] == row]
            await _rewrite(transaction, {row.place: hashed[row.id][1] for row in unchanged})
            await repository.mark_catalogued(transaction, shelf, [row.id for row in unchanged])


async def _rewrite(transaction: Transaction, rows: Mapping[Place, Collection[int]]) -> None:
    by_block: defaultdict[int, dict[Place, Collection[int]]] = defaultdict(dict)
    for place, entries in rows.items():
        by_block[block_of(place)][place] = entries
    old = defaultdict(bytes, await repository.blocks(transaction, list(by_block)))
    new = {block: rewritten(old[block], its_rows) for block, its_rows in by_block.items()}
    await repository.replace_blocks(transaction, {block: new[block] for block in new if new[block] != old[block]})
