"""Work that runs beside a service."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, NoReturn

from heartkeep.problems import Unavailable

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
