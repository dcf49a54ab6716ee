"""The requests in flight, so that a kill can be aimed at one, and it is known which it cut off."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

Kind = Literal["turn", "change of risk", "held risk", "forget", "erasure"]


@dataclass(eq=False)
class Flight:
    kind: Kind
    user: str
    request_id: str | None
    """None if it was acknowledged before."""
    is_whole: bool = False
    """It was answered, and no part had failed."""


class Flights:
    def __init__(self) -> None:
        self.open: list[Flight] = []
        self._latest_seconds: dict[Kind, float] = defaultdict(float)
        self._sent: dict[Kind, asyncio.Event] = defaultdict(asyncio.Event)

    @contextmanager
    def following(self, flight: Flight) -> Iterator[None]:
        started = time.monotonic()
        self.open.append(flight)
        self._sent[flight.kind].set()
        try:
            yield
        finally:
            self.open.remove(flight)
        # One that waited out a dead gateway's lock says nothing of how long the work takes.
        if flight.is_whole and (seconds := time.monotonic() - started) < 1:
            self._latest_seconds[flight.kind] = seconds

    async def part_way(self, kind: Kind, share: float) -> None:
        """Wait until the next request of this kind has had that share of the time that the latest took."""
        self._sent[kind].clear()
        await self._sent[kind].wait()
        await asyncio.sleep(share * self._latest_seconds[kind])
