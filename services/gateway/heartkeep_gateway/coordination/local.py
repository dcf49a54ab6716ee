import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

Value = TypeVar("Value")

SWEEP_SECONDS = 60


class _Expiring(Generic[Value]):
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._entries: dict[str, tuple[float, Value]] = {}
        self._swept = clock()

    def get(self, key: str) -> Value | None:
        entry = self._entries.get(key)
        return entry[1] if entry and entry[0] > self._clock() else None

    def set(self, key: str, value: Value, seconds: float) -> None:
        now = self._clock()
        if now - self._swept > SWEEP_SECONDS:
            self._entries = {name: entry for name, entry in self._entries.items() if entry[0] > now}
            self._swept = now
        self._entries[key] = (now + seconds, value)

    def delete(self, key: str) -> None:
        self._entries.pop(key, None)


class LocalCoordination:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._notes = _Expiring[tuple[int, str]](clock)
        self._admitted = _Expiring[list[float]](clock)

    @asynccontextmanager
    async def lock(self, user_id: str) -> AsyncIterator[bool]:
        async with self._locks.setdefault(user_id, asyncio.Lock()):
            yield True

    async def admit(self, user_id: str, limit: int, seconds: float) -> float:
        now = self._clock()
        recent = [moment for moment in self._admitted.get(user_id) or [] if moment > now - seconds]
        if len(recent) >= limit:
            return recent[0] + seconds - now
        self._admitted.set(user_id, [*recent, now], seconds)
        return 0

    async def lease(self, name: str, seconds: float, if_alone: bool = False) -> bool:
        return True

    async def get(self, key: str) -> str | None:
        note = self._notes.get(key)
        return note[1] if note else None

    async def set(self, key: str, value: str, seconds: float, version: int = 0) -> None:
        note = self._notes.get(key)
        if note is None or note[0] <= version:
            self._notes.set(key, (version, value), seconds)

    async def erase(self, user_id: str, keys: list[str]) -> None:
        self._admitted.delete(user_id)
        for key in keys:
            self._notes.delete(key)
