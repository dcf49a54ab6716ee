"""The embedded index: Qdrant Edge, in the data folder."""

import asyncio
import errno
import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

import qdrant_edge as edge

from heartkeep.problems import Misconfigured
from heartkeep.runtime.encoder import Vectors
from heartkeep_memory.retrieval.index import TENANT_FIELD, tenant_of

BATCH = 64  # Edge holds the GIL for the whole of an update.
SPARE_MEGABYTES = 8
MOST_POINTS = 100_000
"""Each keeps 300 bytes resident. Edge's leaner segments cannot be overwritten, which deleting a vector needs."""
REOPENED_AFTER = 8192
"""Points written. Their vectors stay resident for as long as the shard stays open."""

log = logging.getLogger(__name__)


class EdgeIndex:
    """It keeps no log of its own, since SQL is one: a folder that was not closed cleanly is thrown away."""

    name = "qdrant-edge"
    capacity: int | None = MOST_POINTS

    def __init__(self, folder: Path, dimensions: int) -> None:
        self._folder = folder
        self._dimensions = dimensions
        self._closed_mark = folder / f"closed-v2-{dimensions}"
        self._damaged = False
        self._written = 0
        try:
            self._shard = self._load() or self._create()
        except OSError as error:
            raise Misconfigured(f"The vector index cannot be made in {folder}: {error.strerror}") from None

    async def prepare(self) -> bool:
        """A shard that has failed a write refuses every later one, so it is replaced."""
        if was_damaged := self._damaged:
            await self.clear()
        return was_damaged

    async def put(self, user_id: str, points: Sequence[int], vectors: Vectors) -> None:
        payload = {TENANT_FIELD: tenant_of(user_id)}
        for start in range(0, len(points), BATCH):
            batch = zip(points[start : start + BATCH], vectors[start : start + BATCH].tolist(), strict=True)
            self._update(edge.UpdateOperation.upsert_points([edge.Point(*point, payload) for point in batch]))
            await asyncio.sleep(0)
        self._written += len(points)
        if self._written >= REOPENED_AFTER:
            self._reopen()

    async def nearest(self, user_id: str, vector: Vectors, limit: int) -> list[int]:
        query = edge.Query.Nearest(vector.tolist())
        found = self._shard.query(edge.QueryRequest(limit, query=query, filter=_of_user(user_id), with_payload=False))
        return [cast(int, point.id) for point in found]

    async def delete(self, points: Sequence[int]) -> None:
        """Overwrite first: a delete only marks, and much of a sentence can be recovered from its vector."""
        blank = [0.0] * self._dimensions
        for start in range(0, len(points), BATCH):
            batch = list(points[start : start + BATCH])
            self._update(edge.UpdateOperation.upsert_points([edge.Point(point, blank) for point in batch]))
            self._update(edge.UpdateOperation.delete_points([*batch]))
            await asyncio.sleep(0)
        if points:
            with self._writing():
                self._shard.flush()

    async def delete_user(self, user_id: str) -> None:
        await self.delete(self._scroll(_of_user(user_id)))

    async def count(self) -> int:
        return self._shard.count(edge.CountRequest())

    async def points(self, user_id: str | None = None) -> set[int]:
        return set(self._scroll(_of_user(user_id) if user_id else None))

    async def clear(self) -> None:
        self._require_room()
        with suppress(Exception):  # It is thrown away, saved or not.
            self._shard.close()
        with self._writing():
            self._shard = self._create()
        self._damaged = False

    async def close(self) -> None:
        try:
            self._shard.flush()
            self._shard.close()
            if not self._damaged:
                self._closed_mark.touch()
        except Exception as error:
            log.warning("The vector index could not be saved (%s), so it will be rebuilt", type(error).__name__)

    def _reopen(self) -> None:
        self._written = 0
        with self._writing():
            self._shard.flush()
            self._shard.close()
            self._shard = edge.EdgeShard.load(str(self._folder / "shard"))

    def _update(self, operation: edge.UpdateOperation) -> None:
        self._require_room()
        with self._writing():
            self._shard.update(operation)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self._damaged = True
            raise

    def _require_room(self) -> None:
        """Edge writes through memory maps of sparse files, where a full disk is no error but a fatal SIGBUS."""
        if shutil.disk_usage(self._folder).free < SPARE_MEGABYTES << 20:
            raise OSError(errno.ENOSPC, f"the disk has less than {SPARE_MEGABYTES} MB free")

    def _scroll(self, among: edge.Filter | None) -> list[int]:
        points: list[int] = []
        offset = None
        while True:
            records, offset = self._shard.scroll(edge.ScrollRequest(offset, 10_000, among, with_payload=False))
            points += [cast(int, record.id) for record in records]
            if offset is None:
                return points

    def _load(self) -> edge.EdgeShard | None:
        if not self._closed_mark.exists():
            return None
        self._closed_mark.unlink()
        try:
            return edge.EdgeShard.load(str(self._folder / "shard"))
        except Exception as error:
            log.warning("The vector index could not be read (%s), so it will be rebuilt", type(error).__name__)
            return None

    def _create(self) -> edge.EdgeShard:
        shutil.rmtree(self._folder, ignore_errors=True)
        (self._folder / "shard").mkdir(parents=True)
        self._require_room()
        vectors = edge.EdgeVectorParams(self._dimensions, edge.Distance.Dot, memory=edge.Memory.Cold)
        config = edge.EdgeConfig(vectors, max_search_threads=1, wal_enabled=False)
        shard = edge.EdgeShard.create(str(self._folder / "shard"), config)
        shard.update(edge.UpdateOperation.create_field_index(TENANT_FIELD, edge.KeywordIndexParams(is_tenant=True)))
        return shard


def _of_user(user_id: str) -> edge.Filter:
    return edge.Filter(must=[edge.FieldCondition(TENANT_FIELD, match=edge.MatchValue(tenant_of(user_id)))])
