"""Everything that the gateway works with, whichever way it was wired."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from heartkeep.contracts.characters import DEFAULT_CHARACTER, Character
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.memory import Events
from heartkeep.contracts.services import Memory, Perception, Planner, Responder, Service
from heartkeep.crisis import Lines, load_lines
from heartkeep.problems import Unavailable
from heartkeep.runtime.background import every, running, stop
from heartkeep.runtime.metering import SAVE_SECONDS, Meter
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.streams import Streams, open_streams
from heartkeep_gateway.coordination import Coordination, open_coordination
from heartkeep_gateway.interruptions import Interruptions
from heartkeep_gateway.private_talks import PrivateTalks
from heartkeep_gateway.risk.held_records import open_held_records
from heartkeep_gateway.risk.watch_keeper import WatchKeeper

Result = TypeVar("Result")

RETRY_SECONDS = 1
READY_SECONDS = 3


@dataclass(frozen=True)
class Services:
    perception: Perception
    memory: Memory
    planner: Planner
    responder: Responder


@dataclass(frozen=True)
class Backend(Services):
    settings: Settings
    streams: Streams | None
    coordination: Coordination
    watches: WatchKeeper
    lines: Lines
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    private_talks: PrivateTalks = field(default_factory=PrivateTalks)
    interruptions: Interruptions = field(default_factory=Interruptions)
    meter: Meter = field(default_factory=Meter)
    import_worker: asyncio.Lock = field(default_factory=asyncio.Lock)
    _tasks: set[asyncio.Task[Any]] = field(default_factory=set)

    @property
    def events(self) -> Events:
        return self.streams or self.memory.events

    async def llm_config(self) -> LlmConfig:
        return self.settings.llm_config(await self.memory.installation.config())

    async def character(self, character_id: str | None) -> Character | None:
        """None for the default."""
        named = character_id and character_id != DEFAULT_CHARACTER
        return await self.memory.characters.get(str(character_id)) if named else None

    def queueing_lock(self, user_id: str) -> AbstractAsyncContextManager[bool]:
        """Held while an import queues the user's texts, and by whatever removes their words, after their own lock."""
        return self.coordination.lock(f"queueing/{user_id}")

    async def once_imported(
        self,
        user_id: str,
        removal: Callable[[], Awaitable[Result]],
        *,
        call_seconds: float | None = None,
        patience: float | None = None,
    ) -> Result:
        """A removal must reach all of an import, and so waits for it, but not while a message that shows risk does.

        The caller holds the user's lock.
        """
        async with AsyncExitStack() as held:
            restores = True
            async with self.interruptions.allowed(user_id, patience):
                await held.enter_async_context(self.queueing_lock(user_id))
                while restores:
                    restores = await asyncio.wait_for(self.memory.transfer.restore_next(user_id), call_seconds)
            if restores:
                raise Unavailable("nothing was removed, since this user's import is under way; try again")
            return await asyncio.wait_for(removal(), call_seconds)

    def detach(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        """Run `work` to its end, even if the client hangs up or the server is asked to stop."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def ready(self) -> None:
        services: dict[str, Service] = {name: getattr(self, name) for name in Services.__annotations__}
        checks = (asyncio.wait_for(service.ready(), READY_SECONDS) for service in services.values())
        outcomes = await asyncio.gather(*checks, return_exceptions=True)
        if failed := [name for name, outcome in zip(services, outcomes, strict=True) if outcome is not None]:
            raise Unavailable(f"not ready: {', '.join(failed)}")

    async def save_tally(self) -> None:
        await self.meter.save(self.memory.stats.save_tally)

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=self.settings.llm_reply_seconds + 5)
        await stop(self._tasks)


@asynccontextmanager
async def open_backend(settings: Settings, services: Services) -> AsyncIterator[Backend]:
    lines = load_lines(settings.crisis_lines)
    async with (
        open_streams(settings) as streams,
        open_coordination(settings) as coordination,
        open_held_records(settings) as held,
    ):
        watches = WatchKeeper(services.memory.risk, coordination, streams, held)
        backend = Backend(
            **vars(services),
            settings=settings,
            streams=streams,
            coordination=coordination,
            watches=watches,
            lines=lines,
        )
        try:
            async with running(every(RETRY_SECONDS, watches.save_held), every(SAVE_SECONDS, backend.save_tally)):
                yield backend
        finally:
            await backend.finish()
            with suppress(Exception):
                await watches.save_held()
                await asyncio.wait_for(backend.save_tally(), READY_SECONDS)
