"""The shared index: a Qdrant server."""

from collections.abc import Sequence
from typing import cast
from urllib.parse import urlsplit

import httpx
from pydantic import SecretStr
from qdrant_client import AsyncQdrantClient, models

from heartkeep.problems import Misconfigured
from heartkeep.runtime.encoder import Vectors
from heartkeep_memory.retrieval.index import TENANT_FIELD, tenant_of

COLLECTION = "heartkeep_cards_v1"
TIMEOUT_SECONDS = 10


def connect(url: str, api_key: SecretStr | None) -> AsyncQdrantClient:
    try:
        return AsyncQdrantClient(
            url,
            # For a URL with no port. Qdrant's own serves plain HTTP, and TLS is usually a proxy's.
            port=443 if urlsplit(url).scheme == "https" else 6333,
            api_key=api_key.get_secret_value() if api_key else None,
            timeout=TIMEOUT_SECONDS,
            check_compatibility=False,
            # Without limits of our own, the client turns keep-alive off for localhost.
            limits=httpx.Limits(max_connections=16, max_keepalive_connections=16),
        )
    except ValueError:
        raise Misconfigured("HEARTKEEP_QDRANT_URL must be like http://host:6333 or https://host") from None


class ServerIndex:
    capacity: int | None = None
    name = "qdrant"

    def __init__(self, client: AsyncQdrantClient, dimensions: int, collection: str = COLLECTION) -> None:
        self._client = client
        self._dimensions = dimensions
        self._collection = collection

    async def prepare(self) -> bool:
        if is_new := not await self._client.collection_exists(self._collection):
            await self._client.create_collection(
                self._collection,
                models.VectorParams(size=self._dimensions, distance=models.Distance.DOT),
                # Every query names one user, so a graph for each replaces the global one.
                hnsw_config=models.HnswConfigDiff(m=0, payload_m=16),
            )
        tenant = models.KeywordIndexParams(type=models.KeywordIndexType.KEYWORD, is_tenant=True)
        await self._client.create_payload_index(self._collection, TENANT_FIELD, tenant)
        return is_new

    async def put(self, user_id: str, points: Sequence[int], vectors: Vectors) -> None:
        payloads = [{TENANT_FIELD: tenant_of(user_id)}] * len(points)
        batch = models.Batch(ids=[*points], vectors=vectors.tolist(), payloads=payloads)
        await self._client.upsert(self._collection, batch)

    async def nearest(self, user_id: str, vector: Vectors, limit: int) -> list[int]:
        found = await self._client.query_points(
            self._collection, vector.tolist(), query_filter=_of_user(user_id), limit=limit, with_payload=False
        )
        return [cast(int, point.id) for point in found.points]

    async def delete(self, points: Sequence[int]) -> None:
        if points:
            await self._client.delete(self._collection, models.PointIdsList(points=[*points]))

    async def delete_user(self, user_id: str) -> None:
        await self._client.delete(self._collection, models.FilterSelector(filter=_of_user(user_id)))

    async def count(self) -> int:
        return (await self._client.count(self._collection)).count

    async def points(self, user_id: str | None = None) -> set[int]:
        among = _of_user(user_id) if user_id else None
        points: set[int] = set()
        offset = None
        while True:
            records, offset = await self._client.scroll(
                self._collection, among, limit=10_000, offset=offset, with_payload=False
            )
            points.update(cast(int, record.id) for record in records)
            if offset is None:
                return points

    async def clear(self) -> None:
        await self._client.delete_collection(self._collection)
        await self.prepare()

    async def close(self) -> None:
        await self._client.close()


def _of_user(user_id: str) -> models.Filter:
    tenant = models.FieldCondition(key=TENANT_FIELD, match=models.MatchValue(value=tenant_of(user_id)))
    return models.Filter(must=[tenant])
