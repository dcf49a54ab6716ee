"""The host: fetches the model, keeps it running, and says how that is going."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator

import httpx

from heartkeep.contracts.local_model import Completion, Ending, LocalModelStatus, Piece
from heartkeep.problems import Misconfigured, Unavailable
from heartkeep.runtime.local_model.dispatch import Dispatcher
from heartkeep.runtime.local_model.engine import ended, open_engine
from heartkeep.runtime.local_model.machine import require_memory, size_in_words
from heartkeep.runtime.local_model.model_file import obtain
from heartkeep.runtime.settings import Settings

LEAST_CONTEXT_TOKENS = 8192
ANSWER_TOKENS = 2048
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 120.0

log = logging.getLogger(__name__)


class Host:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._status = LocalModelStatus(state="loading", detail="Looking for the model.")
        self._dispatcher: Dispatcher | None = None

    async def ready(self) -> None:
        """The composer answers until the model does, so nothing waits for it."""

    async def status(self) -> LocalModelStatus:
        return self._status

    async def complete(self, completion: Completion) -> AsyncIterator[Piece]:
        if self._dispatcher is None:
            yield Piece(ending=Ending(outcome="busy", detail=f"the local model is not ready ({self._status.state})"))
            return
        texts: asyncio.Queue[str | None] = asyncio.Queue()
        call = self._dispatcher.start(completion, texts.put_nowait)
        call.add_done_callback(lambda _: texts.put_nowait(None))
        try:
            while (text := await texts.get()) is not None:
                yield Piece(text=text)
            gave_way = Ending(outcome="busy", detail="the local model gave way to other work")
            yield Piece(ending=gave_way if call.cancelled() else call.result())
        finally:
            call.cancel()

    async def warm(self, messages: list[dict[str, str]]) -> None:
        if self._dispatcher:
            self._dispatcher.warm(messages)

    def stop(self) -> None:
        """End the calls in hand, and take no more."""
        if self._dispatcher:
            self._dispatcher.cancel_all()
        self._dispatcher = None

    async def supervise(self) -> None:
        """Until it is cancelled, or meets a fault that only the operator can mend."""
        pause = FIRST_PAUSE_SECONDS
        while True:
            began = time.monotonic()
            try:
                await self._run()
            except Misconfigured as mistake:
                self._fail(str(mistake))
                return
            except Unavailable as problem:
                self._fail(problem.detail)
            except (httpx.HTTPError, OSError) as error:
                self._fail(f"The model did not start ({type(error).__name__}), and will be tried again.")
            if time.monotonic() - began > LONGEST_PAUSE_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    async def _run(self) -> None:
        settings = self._settings
        path = await obtain(settings.local_model, self._downloaded)
        require_memory(path.stat().st_size)
        self._report(LocalModelStatus(state="loading", progress=1, detail=f"Loading {path.name}."))
        async with open_engine(path, max(LEAST_CONTEXT_TOKENS, settings.prompt_tokens + ANSWER_TOKENS)) as engine:
            self._dispatcher = Dispatcher(engine, settings.local_reply_seconds)
            speed = f"reads {engine.pace.reads:.0f} tokens a second and writes {engine.pace.writes:.1f}"
            self._report(LocalModelStatus(state="ready", progress=1, detail=f"{path.name} is ready. It {speed}."))
            try:
                raise Unavailable(ended(await engine.process.wait()))
            finally:
                self.stop()

    def _downloaded(self, done: int, size: int) -> None:
        before = self._status
        detail = f"Downloading {self._settings.local_model} ({size_in_words(size)}). This happens once."
        self._status = LocalModelStatus(state="downloading", progress=min(1, round(done / size, 3)), detail=detail)
        if before.state != "downloading" or int(10 * before.progress) < int(10 * self._status.progress):
            log.info("%s", detail, extra={"fields": {"progress": self._status.progress}})

    def _fail(self, detail: str) -> None:
        self._report(LocalModelStatus(state="failed", progress=self._status.progress, detail=detail))

    def _report(self, status: LocalModelStatus) -> None:
        if status != self._status:
            log.log(logging.ERROR if status.state == "failed" else logging.INFO, "%s", status.detail)
        self._status = status
