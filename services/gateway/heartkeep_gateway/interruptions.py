"""A slow model or an import holds up a user's turns. It gives way when their next message shows risk."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from heartkeep import crisis
from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS
from heartkeep.contracts.vocabulary import CONCERN_URGENCY


class Interruptions:
    def __init__(self) -> None:
        self._waits: dict[str, asyncio.Timeout] = {}

    @asynccontextmanager
    async def allowed(self, user_id: str, seconds: float | None = None) -> AsyncIterator[None]:
        """For the holder of the user's lock. If it is interrupted or out of time, the body just ends."""
        try:
            async with asyncio.timeout(seconds) as wait:
                self._waits[user_id] = wait
                yield
        except TimeoutError:
            if not wait.expired():
                raise
        finally:
            self._waits.pop(user_id, None)

    async def hear(self, user_id: str, message: str) -> None:
        if user_id not in self._waits:
            return
        signal = await asyncio.to_thread(crisis.screen, message[:MAX_MESSAGE_CHARACTERS])
        if signal.urgency >= CONCERN_URGENCY and (wait := self._waits.pop(user_id, None)):
            wait.reschedule(0)
