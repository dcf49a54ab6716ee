"""Changes of risk that memory could not take. They wait on Redis, so that any gateway can hand them over."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from redis.asyncio import Redis

from heartkeep.contracts.watch import RiskRecord
from heartkeep.runtime.redis_server import connect
from heartkeep.runtime.settings import Settings

KEY = "heartkeep:held"


class HeldRecords:
    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis

    async def add(self, user_id: str, record: RiskRecord) -> None:
        await self._redis.hset(KEY, _field(user_id, record), record.model_dump_json())

    async def oldest_first(self) -> list[tuple[str, RiskRecord]]:
        found = (await self._redis.hgetall(KEY)).items()
        held = [(field.partition(" ")[0], RiskRecord.model_validate_json(record)) for field, record in found]
        return sorted(held, key=lambda one: one[1].watch.stamp)

    async def remove(self, user_id: str, record: RiskRecord) -> None:
        await self._redis.hdel(KEY, _field(user_id, record))


@asynccontextmanager
async def open_held_records(settings: Settings) -> AsyncIterator[HeldRecords | None]:
    if settings.redis_url is None:
        yield None
        return
    async with connect(settings.redis_url) as redis:
        yield HeldRecords(redis)


def _field(user_id: str, record: RiskRecord) -> str:
    return f"{user_id} {record.watch.stamp}"
