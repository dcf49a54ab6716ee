"""Long work on the event loop, done in slices so that other people's requests do not wait for it.

A plain thread would not do: it keeps the interpreter for 5 ms each time that the loop lets go of it. Work that cannot
be cut into slices goes `off_the_loop`, and calls `give_way`.
"""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple

Item = TypeVar("Item")
Arguments = TypeVarTuple("Arguments")

SLICE_SECONDS = 0.001
REST_FACTOR = 4
"""How many times as long as it worked the work rests, while others are being served."""
LONGEST_REST_SECONDS = 0.05
COMPANY_SECONDS = 0.25
LONG_SECONDS = 5.0
"""Work that has gone on for this long rests no longer than it works, so that it ends before its caller gives up."""
LONGEST_WAY_GIVEN_SECONDS = 2.0
PATIENT_THREADS = 8


class _Slice(threading.local):
    began: float | None = None
    """None in any thread but `off_the_loop`'s."""


_last_request = 0.0
_last_turn = 0.0
_live_turns = 0
_slice = _Slice()
_patient_threads = ThreadPoolExecutor(PATIENT_THREADS, "patient")


def note_request() -> None:
    global _last_request
    _last_request = time.monotonic()


@asynccontextmanager
async def live_turn() -> AsyncIterator[None]:
    global _last_turn, _live_turns
    _live_turns += 1
    try:
        yield
    finally:
        _last_turn, _live_turns = time.monotonic(), _live_turns - 1


@asynccontextmanager
async def giving_way(rest_factor: float) -> AsyncIterator[None]:
    """One step of long work, and then a rest of so many times its length if a turn was taken meanwhile."""
    began = time.monotonic()
    yield
    if _live_turns or _last_turn > began - COMPANY_SECONDS:
        await asyncio.sleep(min(rest_factor * (time.monotonic() - began), LONGEST_WAY_GIVEN_SECONDS))


async def off_the_loop(work: Callable[[*Arguments], Item], *arguments: *Arguments) -> Item:
    """In a thread that no turn needs, and in which `give_way` rests."""

    def in_slices() -> Item:
        _slice.began = time.monotonic()
        return work(*arguments)

    return await asyncio.get_running_loop().run_in_executor(_patient_threads, in_slices)


def give_way() -> None:
    """Call it often: it returns at once until a slice has been used up."""
    if _slice.began is not None and (now := time.monotonic()) - _slice.began >= SLICE_SECONDS:
        if _live_turns or _last_request > now - COMPANY_SECONDS:
            time.sleep(REST_FACTOR * SLICE_SECONDS)
        _slice.began = time.monotonic()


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
