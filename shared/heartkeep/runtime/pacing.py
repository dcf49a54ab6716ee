"""Long work on the event loop, done in slices so that other people's requests do not wait for it.

A thread would not do: it keeps the interpreter for 5 ms each time that the loop lets go of it.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

Item = TypeVar("Item")

SLICE_SECONDS = 0.001
REST_FACTOR = 4
"""How many times as long as it worked the work rests, while others are being served."""
LONGEST_REST_SECONDS = 0.05
COMPANY_SECONDS = 0.25
LONG_SECONDS = 5.0
"""Work that has gone on for this long rests no longer than it works, so that it ends before its caller gives up."""

_last_request = 0.0


def note_request() -> None:
    global _last_request
    _last_request = time.monotonic()


class Pace:
    def __init__(self, rest_factor: float = REST_FACTOR) -> None:
        self._rest_factor = rest_factor
        self._began = self._resumed = time.monotonic()

    async def rest(self) -> None:
        """Call it often: it returns at once until a slice has been used up."""
        now = time.monotonic()
        worked = now - self._resumed
        if worked >= SLICE_SECONDS:
            in_company = _last_request > max(self._began, now - COMPANY_SECONDS)
            factor = self._rest_factor if now - self._began < LONG_SECONDS else min(self._rest_factor, 1)
            await asyncio.sleep(min(factor * worked, LONGEST_REST_SECONDS) if in_company else 0)
            self._resumed = time.monotonic()

    async def over(self, items: Iterable[Item]) -> AsyncIterator[Item]:
        # Fetching them counts as one slice: most of the time that it took was other tasks'.
        self._resumed = time.monotonic() - SLICE_SECONDS
        await self.rest()
        for item in items:
            yield item
            await self.rest()
