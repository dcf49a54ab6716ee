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

_last_request = 0.0


def note_request() -> None:
    global _last_request
    _last_request = time.monotonic()


class Pace:
    def __init__(self) -> None:
        self._began = self._resumed = time.monotonic()

    async def rest(self) -> None:
        """Call it often: it returns at once until a slice has been used up."""
        now = time.monotonic()
        worked = now - self._resumed
        if worked >= SLICE_SECONDS:
            in_company = _last_request > max(self._began, now - COMPANY_SECONDS)
            await asyncio.sleep(min(REST_FACTOR * worked, LONGEST_REST_SECONDS) if in_company else 0)
            self._resumed = time.monotonic()

    async def over(self, items: Iterable[Item]) -> AsyncIterator[Item]:
        for item in items:
            yield item
            await self.rest()
