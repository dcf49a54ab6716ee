"""Streams for one process. They last as long as it does; memory's sweeper finishes what a restart interrupts."""

import asyncio
import bisect
import contextlib
import logging
import time
from collections import deque
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from heartkeep.contracts.events import Event
from heartkeep.runtime.streams import Handler

KEPT_EVENTS = 10_000
DELIVERIES = 3

EntryId = tuple[int, int]

log = logging.getLogger(__name__)


class _Entry(NamedTuple):
    """As JSON, an event takes a third of the memory."""

    id: EntryId
    user_id: str
    json: str


class LocalStreams:
    name = "in-process"

    def __init__(self) -> None:
        self._events: deque[_Entry] = deque(maxlen=KEPT_EVENTS)
        self._episodes: deque[tuple[Event, int]] = deque(maxlen=KEPT_EVENTS)
        self._once: deque[str] = deque(maxlen=KEPT_EVENTS)
        self._last: EntryId = (0, 0)
        self._changed = asyncio.Condition()

    async def publish(self, events: Sequence[Event]) -> None:
        async with self._changed:
            for event in events:
                if event.type == "episode":
                    self._episodes.append((event, 0))
                else:
                    self._last = max((time.time_ns() // 1_000_000, 0), (self._last[0], self._last[1] + 1))
                    self._events.append(_Entry(self._last, event.user_id, event.model_dump_json(exclude_none=True)))
            self._changed.notify_all()

    async def publish_once(self, key: str, event: Event) -> None:
        if key not in self._once:
            self._once.append(key)
            await self.publish([event])

    async def last_id(self) -> str:
        return _spell(self._last)

    async def read(self, after: str, wait_seconds: float) -> list[tuple[str, Event]]:
        milliseconds, _, sequence = after.partition("-")
        position = (int(milliseconds), int(sequence or 0))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(wait_seconds), self._changed:
                await self._changed.wait_for(lambda: self._events and self._events[-1].id > position)
        entries = list(self._events)
        start = bisect.bisect_right(entries, position, key=lambda entry: entry.id)
        return [(_spell(entry.id), Event.model_validate_json(entry.json)) for entry in entries[start:]]

    async def consume(self, handle: Handler) -> None:
        while True:
            async with self._changed:
                await self._changed.wait_for(lambda: self._episodes)
                episode, deliveries = self._episodes.popleft()
            try:
                await handle(episode)
            except Exception:
                log.exception("An episode record failed")
                if deliveries + 1 < DELIVERIES:
                    self._episodes.append((episode, deliveries + 1))

    async def purge(self, user_id: str) -> int:
        before = len(self._events) + len(self._episodes)
        self._events = deque((entry for entry in self._events if entry.user_id != user_id), KEPT_EVENTS)
        self._episodes = deque((entry for entry in self._episodes if entry[0].user_id != user_id), KEPT_EVENTS)
        return before - len(self._events) - len(self._episodes)

    async def trim(self, before: datetime) -> None:
        while self._events and self._events[0].id[0] < before.timestamp() * 1000:
            self._events.popleft()


def _spell(entry_id: EntryId) -> str:
    return f"{entry_id[0]}-{entry_id[1]}"
