"""Coordination on Redis. While Redis is down each replica falls back on its own, so that people still get replies."""

import asyncio
import logging
import re
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

from redis.asyncio import Redis
from redis.exceptions import RedisError

from heartkeep.problems import Unavailable
from heartkeep.runtime.background import running
from heartkeep_gateway.coordination.local import LocalCoordination

LOCK_SECONDS = 6.0
"""How long a dead replica's lock outlives it. A living one renews it."""
RETRY_SECONDS = 1.0

_HOLD = """
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
"""
_RELEASE = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"
_SET_NEWEST = """
local held = tonumber(string.match(redis.call('GET', KEYS[1]) or '', '^(%d+)|')) or 0
if held <= tonumber(ARGV[1]) then redis.call('SET', KEYS[1], ARGV[1] .. '|' .. ARGV[2], 'PX', ARGV[3]) end
"""
_VERSION = re.compile(r"\A\d+\|")
_ADMIT = """
local clock = redis.call('TIME')
local now, window = clock[1] * 1000 + math.floor(clock[2] / 1000), tonumber(ARGV[2])
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now - window)
if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[1]) then
  return redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] + window - now
end
redis.call('ZADD', KEYS[1], now, ARGV[3])
redis.call('PEXPIRE', KEYS[1], window)
return 0
"""

log = logging.getLogger(__name__)


class _Note(NamedTuple):
    version: int
    value: str
    until: float


class RedisCoordination:
    def __init__(self, redis: Redis, lock_seconds: float = LOCK_SECONDS) -> None:
        self._redis: Any = redis
        self._lock_seconds = lock_seconds
        self._local = LocalCoordination()
        self._replica = uuid.uuid4().hex
        self._down_until = 0.0
        self._unsent: dict[str, _Note] = {}

    @asynccontextmanager
    async def lock(self, user_id: str) -> AsyncIterator[bool]:
        key = f"heartkeep:lock:{user_id}"
        async with self._local.lock(user_id):
            if not await self._acquire(key):
                yield False
                return
            try:
                async with running(self._renew(key)):
                    yield True
            finally:
                with suppress(Unavailable):
                    await self._command("EVAL", _RELEASE, 1, key, self._replica)

    async def admit(self, user_id: str, limit: int, seconds: float) -> float:
        arguments = (f"heartkeep:rate:{user_id}", limit, _milliseconds(seconds), uuid.uuid4().hex)
        try:
            return float(await self._command("EVAL", _ADMIT, 1, *arguments)) / 1000
        except Unavailable:
            return await self._local.admit(user_id, limit, seconds)

    async def lease(self, name: str, seconds: float, if_alone: bool = False) -> bool:
        try:
            return await self._hold(f"heartkeep:lease:{name}", seconds)
        except Unavailable:
            return if_alone

    async def get(self, key: str) -> str | None:
        try:
            await self._send(key)
            value: str | None = await self._command("GET", f"heartkeep:{key}")
        except Unavailable:
            return await self._local.get(key)
        return value and _VERSION.sub("", value)

    async def set(self, key: str, value: str, seconds: float, version: int = 0) -> None:
        await self._local.set(key, value, seconds, version)
        if key not in self._unsent or self._unsent[key].version <= version:
            self._unsent[key] = _Note(version, value, time.monotonic() + seconds)
        with suppress(Unavailable):
            await self._send(key)

    async def send_unsent(self) -> None:
        with suppress(Unavailable):
            for key in list(self._unsent):
                await self._send(key)

    async def erase(self, user_id: str, keys: list[str]) -> None:
        await self._local.erase(user_id, keys)
        for key in keys:
            self._unsent.pop(key, None)
        await self._command("DEL", f"heartkeep:rate:{user_id}", *(f"heartkeep:{key}" for key in keys))

    async def _send(self, key: str) -> None:
        if note := self._unsent.get(key):
            left = _milliseconds(note.until - time.monotonic())
            await self._command("EVAL", _SET_NEWEST, 1, f"heartkeep:{key}", note.version, note.value, left)
            if self._unsent.get(key) is note:
                del self._unsent[key]

    async def _acquire(self, key: str) -> bool:
        pause = 0.002
        try:
            while not await self._hold(key, self._lock_seconds):
                await asyncio.sleep(pause)
                pause = min(2 * pause, 0.05)
        except Unavailable:
            return False
        return True

    async def _renew(self, key: str) -> None:
        while True:
            await asyncio.sleep(self._lock_seconds / 3)
            with suppress(Unavailable):
                await self._hold(key, self._lock_seconds)

    async def _hold(self, key: str, seconds: float) -> bool:
        return bool(await self._command("EVAL", _HOLD, 1, key, self._replica, _milliseconds(seconds)))

    async def _command(self, *words: object) -> Any:
        # After a failure, not every command of a turn waits out its own timeout.
        if time.monotonic() >= self._down_until:
            try:
                return await self._redis.execute_command(*words)
            except (RedisError, OSError) as error:
                log.warning("Redis is unavailable: %s", type(error).__name__)
                self._down_until = time.monotonic() + RETRY_SECONDS
        raise Unavailable("Redis cannot be reached")


def _milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))
