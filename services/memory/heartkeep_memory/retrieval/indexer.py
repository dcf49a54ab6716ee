"""Keeps the vector index in step with SQL. After any failure, the index is left alone until it is repaired."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from itertools import groupby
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

log = logging.getLogger(__name__)


class Indexer:
    def __init__(self, database: Database, index: VectorIndex, encoder: Encoder) -> None:
        self._database = database
        self._index = index
        self._encoder = encoder
        self._repairing = asyncio.Lock()
        self._in_doubt = True
        self.name = index.name
        self.was_checked = False

    async def nearest(self, user_id: str, vector: Vectors, limit: int) -> list[int] | None:
        """None while the index is down or under repair."""
        if self._in_doubt:
            return None
        try:
            async with asyncio.timeout(SEARCH_SECONDS):
                return await self._index.nearest(user_id, vector, limit)
        except Exception as error:
            self._failed(error)
            return None

    async def index_pending(self, user_id: str) -> None:
        """While the index is in doubt, this is left to the repair."""
        if not self._in_doubt:
            await self._attempt(self._index_pending(user_id))

    async def remove(self, user_id: str, card_ids: Sequence[str]) -> None:
        await self._insist(self._index.delete([point_of(user_id, card_id) for card_id in card_ids]))

    async def remove_user(self, user_id: str) -> None:
        await self._insist(self._index.delete_user(user_id))

    def doubt(self) -> None:
        self._in_doubt = True

    async def repair(self) -> None:
        """Reconcile the index with SQL if anything has put it in doubt, and index whatever is still waiting."""
        async with self._repairing:
            await self._attempt(self._reconcile(afresh=False) if self._in_doubt else self._index_all_pending())

    async def rebuild(self) -> int:
        async with self._repairing:
            self.doubt()
            await self._insist(self._reconcile(afresh=True))
            return await self._index.count()

    async def _insist(self, work: Awaitable[object]) -> None:
        if not await self._attempt(work):
            raise Unavailable(f"the vector index ({self.name}) failed")

    async def _attempt(self, work: Awaitable[object]) -> bool:
        try:
            await work
        except Unavailable:
            raise  # The database, not the index.
        except Exception as error:
            self._failed(error)
            return False
        return True

    def _failed(self, error: Exception) -> None:
        log.warning("The vector index (%s) failed: %s", self.name, type(error).__name__)
        self.doubt()

    async def _reconcile(self, *, afresh: bool) -> None:
        await self._index.prepare()
        encoder = f"{self._encoder.name} {self._encoder.dimensions}"
        built_with = await self._database.get_meta(ENCODER_KEY)
        if afresh or built_with not in (None, encoder):
            await self._index.clear()
        if built_with != encoder:
            await self._database.set_meta(ENCODER_KEY, encoder)
        # The index is read first: a point that SQL lacks afterwards can only be that of a deleted card.
        strays = await self._index.points()
        async for page in repository.every_key(self._database):
            points = [point_of(key.user_id, key.id) for key in page]
            await self._mark_pending([key for key, point in zip(page, points, strict=True) if point not in strays])
            strays.difference_update(points)
        for batch in batches(list(strays)):
            await self._index.delete(batch)
        await self._index_all_pending()
        self._in_doubt = False
        self.was_checked = True
        await self._index_all_pending()  # Cards that were committed, and skipped, during the first pass.

    async def _mark_pending(self, keys: list[Any]) -> None:
        if keys:
            log.warning("The vector index lacks %d cards; indexing them from the database", len(keys))
        for user_id, theirs in groupby(keys, key=lambda key: key.user_id):
            await repository.mark_unindexed(self._database, user_id, [key.id for key in theirs])

    async def _index_all_pending(self) -> None:
        for user_id in await repository.users_with_unindexed(self._database):
            await self._index_pending(user_id)

    async def _index_pending(self, user_id: str) -> None:
        while rows := await repository.unindexed(self._database, user_id, BATCH):
            vectors = await card_vectors(rows, self._encoder)
            await self._index.put(user_id, [point_of(user_id, row.id) for row in rows], vectors)
            if gone := await self._mark_indexed(user_id, rows, vectors):
                await self._index.delete([point_of(user_id, card_id) for card_id in gone])
            if len(rows) < BATCH:
                return

    async def _mark_indexed(self, user_id: str, rows: list[Any], vectors: Vectors) -> set[str]:
        """Gives the cards that were forgotten while they were being indexed."""
        indexed = [
            (row, None if has_vector(row, self._encoder) else self._encoder.pack(vector))
            for row, vector in zip(rows, vectors, strict=True)
        ]
        return await repository.mark_indexed(self._database, user_id, indexed)
