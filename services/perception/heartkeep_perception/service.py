"""The perception service: reads messages off the event loop, and asks the LLM for a second opinion."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache

from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.cues import Earlier
from heartkeep.contracts.reading import Opinion, Perceived
from heartkeep.contracts.services import Perception
from heartkeep.network.reading import load_network
from heartkeep.runtime.encoder import load_encoder
from heartkeep.runtime.llm import Llm
from heartkeep.runtime.settings import Settings
from heartkeep_perception.llm_reading import ask_opinion
from heartkeep_perception.reader import Reader

TURN_THREADS = 4


class PerceptionService:
    """Batches share one thread of their own, so a turn never queues behind an import."""

    def __init__(self, reader: Reader, llm: Llm, turns: Executor, helpers: Executor, batches: Executor) -> None:
        self._reader = reader
        self._llm = llm
        self._turns = turns
        self._helpers = helpers
        self._batches = batches

    async def ready(self) -> None:
        await self.read(["hello"])

    async def read(
        self, texts: list[str], before: list[list[Earlier]] | None = None, can_wait: bool = False
    ) -> list[Perceived]:
        loop = asyncio.get_running_loop()
        lane, helper = (self._batches, None) if can_wait or len(texts) != 1 else (self._turns, self._helpers)
        # A text at a time: batches take turns with each other, and one that is cancelled stops.
        return [
            await loop.run_in_executor(lane, self._reader.read, text, earlier, helper)
            for text, earlier in zip(texts, before or [[]] * len(texts), strict=True)
        ]

    async def glance(self, query: str) -> Perceived:
        return await asyncio.get_running_loop().run_in_executor(self._turns, self._reader.glance, query, self._helpers)

    async def consult(self, text: str, llm: LlmConfig) -> Opinion:
        return await ask_opinion(self._llm, text, llm)


@cache
def _load_reader(encoder: str) -> Reader:
    return Reader(load_network(), load_encoder(encoder))


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Perception]:
    reader = await asyncio.to_thread(_load_reader, settings.encoder)
    llm = Llm(settings)
    await llm.warm()
    turns = ThreadPoolExecutor(TURN_THREADS, "perception-turn")
    helpers = ThreadPoolExecutor(TURN_THREADS, "perception-helper")
    batches = ThreadPoolExecutor(1, "perception-batch")
    try:
        yield PerceptionService(reader, llm, turns, helpers, batches)
    finally:
        for lane in (turns, helpers, batches):
            await asyncio.to_thread(lane.shutdown, cancel_futures=True)
