"""Counting what no user's transaction records, such as a model's tokens.

Work counts on the meter of whoever asked for it, which a call to another service brings back with its answer. So only
the gateway and memory keep a meter for long, and they save it.
"""

import uuid
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cached_property

from starlette.types import ASGIApp, Receive, Scope, Send

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.stats import Tally

SAVE_SECONDS = 5.0

Save = Callable[[str, date, Tally], Awaitable[None]]

_meter: ContextVar["Meter | None"] = ContextVar("meter", default=None)


class Meter:
    """It keeps running totals under a name of its own, so that saving them twice counts nothing twice."""

    def __init__(self) -> None:
        self.days: defaultdict[date, Counter[str]] = defaultdict(Counter)
        self._saved: dict[date, Tally] = {}

    @cached_property
    def name(self) -> str:
        return uuid.uuid4().hex

    def take(self) -> Tally | None:
        """All that was counted since it was last taken."""
        total = sum(self.days.values(), Counter[str]())
        self.days.clear()
        return Tally(**total) if total else None

    async def save(self, save: Save) -> None:
        today = utc_now().date()
        for day, counts in list(self.days.items()):
            if (tally := Tally(**counts)) != self._saved.get(day):
                await save(self.name, day, tally)
                self._saved[day] = tally
            if day < today:
                self.days.pop(day, None)
                self._saved.pop(day, None)


def count(tally: Tally) -> None:
    if meter := _meter.get():
        meter.days[utc_now().date()].update(dict(tally))


@contextmanager
def metering(meter: Meter) -> Iterator[None]:
    """For the block, and for the tasks that it starts."""
    token = _meter.set(meter)
    try:
        yield
    finally:
        _meter.reset(token)


class Metered:
    def __init__(self, app: ASGIApp, meter: Meter) -> None:
        self._app = app
        self._meter = meter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with metering(self._meter):
            await self._app(scope, receive, send)
