"""Work that runs beside a service."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, NoReturn

from heartkeep.problems import Unavailable

SAMPLE_SECONDS = 0.25
BUSY_SHARE = 0.45
"""Of the event loop's time. Its threads want the interpreter too, so it is full well before 1."""

log = logging.getLogger(__name__)


@asynccontextmanager
async def running(*workers: Coroutine[Any, Any, object]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(worker) for worker in workers]
    try:
        yield
    finally:
        await stop(tasks)


async def stop(tasks: Iterable[asyncio.Task[Any]]) -> None:
    # Again and again, because Python 3.11's `wait_for`, which the Redis client uses, can swallow a cancellation.
    pending = set(tasks)
    while pending:
        for task in pending:
            task.cancel()
        _, pending = await asyncio.wait(pending, timeout=0.5)


async def every(seconds: float, chore: Callable[[], Awaitable[object]]) -> NoReturn:
    """Do `chore` now and after each pause. A failure is logged, and does not end the loop."""
    while True:
        try:
            await chore()
        except Unavailable as problem:
            log.warning("A background chore must wait: %s", problem.detail)
        except Exception:
            log.exception("A background chore failed")
        await asyncio.sleep(seconds)


async def lull(most_seconds: float) -> None:
    """Wait until this process has had CPU to spare, so that work which can wait does not slow a reply."""
    for _ in range(round(most_seconds / SAMPLE_SECONDS)):
        began = time.thread_time()
        await asyncio.sleep(SAMPLE_SECONDS)
        if time.thread_time() - began < BUSY_SHARE * SAMPLE_SECONDS:
            return
