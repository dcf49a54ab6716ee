"""Start a turn so that it finishes whether or not anyone is still listening."""

import asyncio
from collections.abc import AsyncIterator

from heartkeep.contracts.turn import Turn
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.turn.run import take_turn
from heartkeep_gateway.turn.utterance import Utterance


class LiveTurn:
    def __init__(self, backend: Backend, utterance: Utterance) -> None:
        self._tokens: asyncio.Queue[str | None] = asyncio.Queue()
        self._task = backend.detach(take_turn(backend, utterance, self._tokens.put_nowait))
        self._task.add_done_callback(lambda _: self._tokens.put_nowait(None))

    async def tokens(self) -> AsyncIterator[str]:
        while (token := await self._tokens.get()) is not None:
            yield token

    async def result(self) -> Turn:
        return await asyncio.shield(self._task)
