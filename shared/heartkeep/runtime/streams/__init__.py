"""The episode and event streams: in this process, or on Redis."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Protocol

from heartkeep.contracts.events import Event
from heartkeep.runtime.settings import Settings

Handler = Callable[[Event], Awaitable[None]]


class Streams(Protocol):
    name: str

    async def publish(self, events: Sequence[Event]) -> None:
        """Episode records go to the episode stream, and everything else to the event stream."""

    async def publish_once(self, key: str, event: Event) -> None:
        """Publish unless something was already published under `key`."""

    async def last_id(self) -> str:
        """Reading after this id gives only what is published from now on."""

    async def read(self, after: str, wait_seconds: float) -> list[tuple[str, Event]]:
        """Entries of the event stream after an id (`0` is the start), waiting a while if there are none."""

    async def consume(self, handle: Handler) -> None:
        """Hand episode records to `handle` until cancelled, sharing them with any other consumers.

        A record is acknowledged once `handle` returns. If it raises, or its consumer dies, the record is delivered
        again, a few times at most: SQL knows which turns are unfinished, so the stream may give up on one.
        """

    async def purge(self, user_id: str) -> int:
        """Delete a user's entries from both streams."""

    async def trim(self, before: datetime) -> None:
        """Drop older entries, but never one that a consumer has yet to finish."""


@asynccontextmanager
async def open_streams(settings: Settings) -> AsyncIterator[Streams]:
    from heartkeep.runtime.streams.local import LocalStreams
    from heartkeep.runtime.streams.redis import RedisStreams, connect

    if settings.redis_url is None:
        yield LocalStreams()
        return
    async with connect(settings.redis_url) as redis:
        yield RedisStreams(redis)
