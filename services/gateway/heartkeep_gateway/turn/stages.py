"""Run one stage of a turn under its deadline, and keep the account of times and failures."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Iterable
from typing import TypeVar

from prometheus_client import Counter, Histogram

from heartkeep.problems import Problem
from heartkeep.runtime.web import SECONDS_BUCKETS

Result = TypeVar("Result")

CALL_SECONDS = 8.0
STAGE_SECONDS = Histogram("heartkeep_stage_seconds", "Time in each stage of a turn", ["stage"], buckets=SECONDS_BUCKETS)
DEGRADED_TURNS = Counter("heartkeep_degraded_turns", "Turns in which a part failed", ["part"])

log = logging.getLogger(__name__)


class Stages:
    def __init__(self) -> None:
        self.degraded: list[str] = []
        self.timings_ms: dict[str, float] = {}
        self._started = time.perf_counter()

    async def attempt(self, stage: str, part: str, seconds: float | None, work: Awaitable[Result]) -> Result | None:
        """None if it fails, and `part` is then named as degraded."""
        started = time.perf_counter()
        try:
            async with asyncio.timeout(seconds):
                return await work
        except Exception as error:
            expected = isinstance(error, Problem | TimeoutError)
            log.warning("The %s stage failed: %s", stage, type(error).__name__, exc_info=not expected)
            self.degrade([part])
            return None
        finally:
            self._time(stage, started)

    def degrade(self, parts: Iterable[str]) -> None:
        for part in parts:
            if part not in self.degraded:
                self.degraded.append(part)
                DEGRADED_TURNS.labels(part).inc()

    def finish(self) -> None:
        self._time("total", self._started)

    def _time(self, stage: str, started: float) -> None:
        seconds = time.perf_counter() - started
        STAGE_SECONDS.labels(stage).observe(seconds)
        self.timings_ms[stage] = round(seconds * 1000, 2)
