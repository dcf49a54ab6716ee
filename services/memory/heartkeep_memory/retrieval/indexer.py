"""Keeps the vector index in step with SQL. After a failure, that user's points are not used until repaired."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from itertools import count, groupby
from typing import Any

from heartkeep.problems import Unavailable
from heartkeep.runtime.encoder import Encoder, Vectors
from heartkeep_memory.retrieval import repository
from heartkeep_memory.retrieval.embedding import card_vectors, has_vector
from heartkeep_memory.retrieval.index import VectorIndex, point_of
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import batches

ENCODER_KEY = "index_encoder"
BATCH = 256
SEARCH_SECONDS = 1.0
FAILED_USERS = 3
"""Once it has failed so many in a row, the index is down, and nobody else waits to find that out."""

log = logging.getLogger(__name__)


class Indexer:
    def __init__(self, database: Database, index: VectorIndex, encoder: Encoder) -> None:
        self._database = database
        self._index = index
        self._encoder = encoder
        self._repairing = asyncio.Lock()
        self._is_reconciled = False
        self._failing: set[str] = set()
        self._is_down = False
        self._doubts: dict[str, int] = {}
        """Numbered, so that a repair does not clear a doubt that arose while it ran."""
        self._numbers = count()
        self._most_points = 0
        """It leaves out deletions, so that the index need only be counted when it may be full."""
        self.name = index.name
        self.was_checked = False
        self.is_outgrown = False
        """There are more cards than the index has room for. It takes no more, and searches go without it."""

    async def nearest(self, user_id: str, vector: Vectors, limit: int) -> list[int] | None:
        """None while the index is down, or this user's points await repair."""
        if not self._serves(user_id):
            return None
        try:
            async with asyncio.timeout(SEARCH_SECONDS):
                points = await self._index.nearest(user_id, vector, limit)
        except Exception as error:
            self._failed(error, user_id)
            return None
        self._failing.clear()
        return points

    async def index_pending(self, user_id: str) -> None:
        """While the user's points are in doubt, this is left to the repair."""
        if self._serves(user_id):
            await self._attempt(self._index_pending(user_id), user_id)

    async def index_some(self, is_wanted: Callable[[str], bool]) -> bool:
        """A batch of those users' cards. Whether more may be waiting."""
        room = BATCH
        for user_id in filter(is_wanted, await repository.users_with_unindexed(self._database)):
            rows = await repository.unindexed(self._database, user_id, room) if self._serves(user_id) else []
            if rows and not await self._attempt(self._index_rows(user_id, rows), user_id):
                return False
            if not (room := room - len(rows)):
                return True
        return False

    async def remove(self, user_id: str, card_ids: Sequence[str]) -> None:
        await self._insist(self._index.delete([point_of(user_id, card_id) for card_id in card_ids]), user_id)

    async def remove_user(self, user_id: str) -> None:
        await self._insist(self._index.delete_user(user_id), user_id)

    def doubt(self, user_id: str) -> None:
        self._doubts[user_id] = next(self._numbers)

    async def repair(self) -> None:
        """Reconcile with SQL whatever is in doubt, and index whatever is still waiting."""
        async with self._repairing:
            if (self._doubts or self._is_down or not self._is_reconciled) and not await self._attempt(self._recover()):
                return
            for user_id in sorted(self._doubts, key=self._doubts.__getitem__):
                if not self._is_down:
                    await self._attempt(self._reconcile_user(user_id), user_id)
            for user_id in await repository.users_with_unindexed(self._database):
                await self.index_pending(user_id)

    async def rebuild(self) -> int:
        async with self._repairing:
            self._is_reconciled = False
            await self._insist(self._recover(afresh=True))
            return await self._index.count()

    def _serves(self, user_id: str) -> bool:
        return self._is_reconciled and not self._is_down and user_id not in self._doubts

    async def _insist(self, work: Awaitable[object], user_id: str | None = None) -> None:
        if not await self._attempt(work, user_id):
            raise Unavailable(f"the vector index ({self.name}) failed")

    async def _attempt(self, work: Awaitable[object], user_id: str | None = None) -> bool:
        try:
            await work
        except Unavailable:
            raise  # The database, not the index.
        except Exception as error:
            self._failed(error, user_id)
            return False
        self._failing.clear()
        return True

    def _failed(self, error: Exception, user_id: str | None) -> None:
        log.warning("The vector index (%s) failed: %s", self.name, type(error).__name__)
        if user_id:
            self.doubt(user_id)
            self._failing.add(user_id)
        self._is_down |= user_id is None or len(self._failing) >= FAILED_USERS

    async def _recover(self, *, afresh: bool = False) -> None:
        """Everyone's points are read only at the start, and when the index has been lost."""
        if await self._index.prepare():
            self._is_reconciled = False
        self._is_down = False
        if not self._is_reconciled:
            await self._reconcile(afresh=afresh)

    async def _reconcile(self, *, afresh: bool) -> None:
        doubts = dict(self._doubts)
        encoder = f"{self._encoder.name} {self._encoder.dimensions}"
        built_with = await self._database.get_meta(ENCODER_KEY)
        if afresh or built_with not in (None, encoder):
            await self._index.clear()
        if built_with != encoder:
            await self._database.set_meta(ENCODER_KEY, encoder)
        self.is_outgrown = self._exceeds_room(await repository.count_cards(self._database))
        # The index is read first: a point that SQL lacks afterwards can only be that of a deleted card.
        strays = await self._index.points()
        self._most_points = len(strays)
        async for page in repository.every_key(self._database):
            await self._match(page, strays)
        await self._delete(strays)
        await self._index_all_pending()
        self._is_reconciled = self.was_checked = True
        self._doubts = dict(self._doubts.items() - doubts.items())
        await self._index_all_pending()  # Cards that were committed, and skipped, during the first pass.

    def _exceeds_room(self, points: int) -> bool:
        return self._index.capacity is not None and points > self._index.capacity

    async def _reconcile_user(self, user_id: str) -> None:
        doubt = self._doubts[user_id]
        strays = await self._index.points(user_id)
        await self._match(await repository.keys_of(self._database, user_id), strays)
        await self._delete(strays)
        await self._index_pending(user_id)
        if self._doubts[user_id] == doubt:
            del self._doubts[user_id]

    async def _match(self, keys: Sequence[Any], strays: set[int]) -> None:
        """Take these cards' points out of `strays`. A card whose point is not there must be indexed again."""
        cards = {point_of(key.user_id, key.id): key for key in keys}
        missing = [] if self.is_outgrown else [key for point, key in cards.items() if point not in strays]
        if missing:
            log.warning("The vector index lacks %d cards; indexing them from the database", len(missing))
        for user_id, theirs in groupby(missing, key=lambda key: key.user_id):
            await repository.mark_unindexed(self._database, user_id, [key.id for key in theirs])
        strays.difference_update(cards)

    async def _delete(self, points: set[int]) -> None:
        for batch in batches(list(points)):
            await self._index.delete(batch)

    async def _index_all_pending(self) -> None:
        for user_id in await repository.users_with_unindexed(self._database):
            await self._index_pending(user_id)

    async def _index_pending(self, user_id: str) -> None:
        while rows := await repository.unindexed(self._database, user_id, BATCH):
            await self._index_rows(user_id, rows)
            if len(rows) < BATCH:
                return

    async def _index_rows(self, user_id: str, rows: list[Any]) -> None:
        vectors = await card_vectors(rows, self._encoder)
        self._most_points += len(rows)
        if self._exceeds_room(self._most_points) and not self.is_outgrown:
            self._most_points = await self._index.count() + len(rows)
            self.is_outgrown = self._exceeds_room(self._most_points)
        if not self.is_outgrown:
            await self._index.put(user_id, [point_of(user_id, row.id) for row in rows], vectors)
        if gone := await self._mark_indexed(user_id, rows, vectors):
            await self._index.delete([point_of(user_id, card_id) for card_id in gone])

    async def _mark_indexed(self, user_id: str, rows: list[Any], vectors: Vectors) -> set[str]:
        """Gives the cards that were forgotten while they were being indexed."""
        indexed = [
            (row, None if has_vector(row, self._encoder) else self._encoder.pack(vector))
            for row, vector in zip(rows, vectors, strict=True)
        ]
        return await repository.mark_indexed(self._database, user_id, indexed)
