"""Start a turn so that it finishes whether or not anyone is still listening."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any, Generic, TypeVar

from heartkeep_gateway.backend import Backend
from heartkeep_gateway.turn.run import OnToken
from heartkeep_gateway.turn.utterance import Utterance

Result = TypeVar("Result")
Taking = Callable[[Backend, Utterance, OnToken, Callable[[], None]], Coroutine[Any, Any, Result]]


class LiveTurn(Generic[Result]):
    def __init__(self, backend: Backend, utterance: Utterance, take: Taking[Result]) -> None:
        self._tokens: asyncio.Queue[str | None] = asyncio.Queue()
        self._decided = asyncio.Event()
        self._task = backend.detach(take(backend, utterance, self._tokens.put_nowait, self._decided.set))
        self._task.add_done_callback(self._finish)

    async def accepted(self) -> None:
        """Raises if the turn is refused, so that a stream has not yet begun with 200."""
        await self._decided.wait()
        if self._task.done():
            self._task.result()

    async def tokens(self, quiet_seconds: float) -> AsyncIterator[str]:
        """With an empty one after each silence that long, since a slow model can outlast a client's read timeout."""
        while True:
            try:
                async with asyncio.timeout(quiet_seconds):
                    token = await self._tokens.get()
            except TimeoutError:
                token = ""
            if token is None:
                return
            yield token

    async def result(self) -> Result:
        return await asyncio.shield(self._task)

    def _finish(self, _: object) -> None:
        self._decided.set()
        self._tokens.put_nowait(None)
