"""Everything that the gateway works with, whichever way it was wired."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from heartkeep.contracts.events import Event
from heartkeep.contracts.services import Memory, Perception, Planner, Responder, Service
from heartkeep.crisis import Lines, load_lines
from heartkeep.problems import Unavailable
from heartkeep.runtime.background import stop
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.streams import Streams
from heartkeep_gateway.coordination import Coordination, open_coordination

Result = TypeVar("Result")

PUBLISH_SECONDS = 2
READY_SECONDS = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    perception: Perception
    memory: Memory
    planner: Planner
    responder: Responder


@dataclass(frozen=True)
class Backend(Services):
    settings: Settings
    streams: Streams
    coordination: Coordination
    lines: Lines
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    _tasks: set[asyncio.Task[Any]] = field(default_factory=set)

    def detach(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        """Run `work` to its end, even if the client hangs up or the server is asked to stop."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def publish(self, events: Sequence[Event]) -> bool:
        """Events are safe to lose, so a failure is only reported."""
        try:
            async with asyncio.timeout(PUBLISH_SECONDS):
                await self.streams.publish(events)
        except Exception as error:
            log.warning("Could not publish events: %s", type(error).__name__)
            return False
        return True

    async def ready(self) -> None:
        services: dict[str, Service] = {name: getattr(self, name) for name in Services.__annotations__}
        checks = (asyncio.wait_for(service.ready(), READY_SECONDS) for service in services.values())
        outcomes = await asyncio.gather(*checks, return_exceptions=True)
        if failed := [name for name, outcome in zip(services, outcomes, strict=True) if outcome is not None]:
            raise Unavailable(f"not ready: {', '.join(failed)}")

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=self.settings.llm_reply_seconds + 5)
        await stop(self._tasks)


@asynccontextmanager
async def open_backend(settings: Settings, services: Services, streams: Streams) -> AsyncIterator[Backend]:
    lines = load_lines(settings.crisis_lines)
    async with open_coordination(settings) as coordination:
        backend = Backend(**vars(services), settings=settings, streams=streams, coordination=coordination, lines=lines)
        try:
            yield backend
        finally:
            await backend.finish()
