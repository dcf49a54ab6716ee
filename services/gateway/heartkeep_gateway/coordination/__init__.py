"""Locks, rate limits and short-lived notes: in this process, or on Redis for all replicas. Never any user's words."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Protocol

from heartkeep.runtime.background import every, running
from heartkeep.runtime.redis_server import connect
from heartkeep.runtime.settings import Settings
from heartkeep_gateway.coordination.local import LocalCoordination
from heartkeep_gateway.coordination.redis import RETRY_SECONDS, RedisCoordination

CHORE_WAIT_SECONDS = 5.0


class Coordination(Protocol):
    def lock(self, user_id: str) -> AbstractAsyncContextManager[bool]:
        """One holder a user. It gives False when Redis is down and the lock covers this replica only."""

    async def admit(self, user_id: str, limit: int, seconds: float) -> float:
        """Count a turn and give 0, or, past `limit` turns in the window, the seconds until there is room."""

    async def lease(self, name: str, seconds: float, if_alone: bool = False) -> bool:
        """Whether this replica is the one that does `name` for the next while; `if_alone`, while Redis is down."""

    async def get(self, key: str) -> str | None: ...

    async def set(self, key: str, value: str, seconds: float, version: int = 0) -> None:
        """Unless the note already has a higher `version`. One set while Redis is down is sent once it is back."""

    async def erase(self, user_id: str, keys: list[str]) -> None:
        """Delete these notes and the user's rate count, or raise."""


@asynccontextmanager
async def lock_for_a_chore(coordination: Coordination, user_id: str) -> AsyncIterator[None]:
    """`TimeoutError` if the user is busy, since a chore can be done later and others wait behind it."""
    async with asyncio.timeout(CHORE_WAIT_SECONDS) as waiting, coordination.lock(user_id):
        waiting.reschedule(None)
        yield


@asynccontextmanager
async def open_coordination(settings: Settings) -> AsyncIterator[Coordination]:
    if settings.redis_url is None:
        yield LocalCoordination()
        return
    async with connect(settings.redis_url) as redis:
        coordination = RedisCoordination(redis)
        async with running(every(RETRY_SECONDS, coordination.send_unsent)):
            yield coordination
