"""Running litellm in a child process, and so on another core.

Its work on a streamed answer is a third of all the Python that a turn runs, and its import takes seconds. Where the
five services share one interpreter, every other turn would wait for both.
"""

import asyncio
import contextlib
import logging
import os
import socket
import subprocess
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextvars import ContextVar
from http import HTTPStatus
from itertools import count
from typing import Any

from heartkeep.runtime.llm import provider
from heartkeep.runtime.llm.channel import Order, packed, receive, send
from heartkeep.runtime.llm.failures import ProviderError
from heartkeep.runtime.llm.models import Model
from heartkeep.runtime.llm.provider import Delta, Providers
from heartkeep.runtime.settings import Settings

log = logging.getLogger(__name__)

_providers: ContextVar[Providers] = ContextVar("providers", default=provider)


def providers() -> Providers:
    return _providers.get()


@contextlib.asynccontextmanager
async def litellm_apart() -> AsyncIterator[None]:
    """For each `Llm` that is made in the block. Windows cannot hand a child a socket, and runs litellm in place."""
    apart = _Apart()
    token = _providers.set(apart if os.name == "posix" else provider)
    try:
        yield
    finally:
        _providers.reset(token)
        await apart.close()


class _Apart:
    """The child starts with the first call, and again with the first after its death."""

    def __init__(self) -> None:
        self._child: _Child | None = None
        self._calls = count()

    async def look_up(self, name: str, settings: Settings) -> Model:
        with self._running().asked(Order(next(self._calls), "look_up", (name, settings))) as results:
            model: Model = await _next(results)
        return model

    async def deltas(self, model: Model, request: dict[str, Any]) -> AsyncGenerator[Delta]:
        with self._running().asked(Order(next(self._calls), "deltas", (model, request))) as results:
            delta = Delta()
            while not delta.ending:
                yield (delta := await _next(results))

    async def close(self) -> None:
        if self._child:
            self._child.life.cancel()
            await asyncio.wait([self._child.life])

    def _running(self) -> "_Child":
        if self._child is None or self._child.life.done():
            self._child = _Child()
        return self._child


class _Child:
    def __init__(self) -> None:
        self._orders: asyncio.Queue[bytes] = asyncio.Queue()
        self._results: dict[int, asyncio.Queue[Any]] = {}
        self.life = asyncio.create_task(self._live())

    @contextlib.contextmanager
    def asked(self, order: Order) -> Iterator[asyncio.Queue[Any]]:
        """Leaving the block ends the call, so that the provider stops writing."""
        try:
            self._orders.put_nowait(packed(order))
        except RecursionError:  # A chat client's schema can be nested without limit.
            raise ProviderError("RecursionError", HTTPStatus.BAD_REQUEST) from None
        self._results[order.call] = asyncio.Queue()
        try:
            yield self._results[order.call]
        finally:
            del self._results[order.call]
            self._orders.put_nowait(packed(Order(order.call, "cancel")))

    async def _live(self) -> None:
        try:
            with _spawned() as connection:
                await self._relay(*await asyncio.open_connection(sock=connection))
            log.warning("The process that runs litellm has ended")
        except OSError as error:
            log.warning("The process that runs litellm could not start: %s", error.strerror)
        finally:
            for results in self._results.values():
                results.put_nowait(ProviderError("ChildProcessError"))

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def pass_orders() -> None:
            while True:
                send(writer, await self._orders.get())

        passing = asyncio.create_task(pass_orders())
        try:
            while result := await receive(reader):
                if results := self._results.get(result.call):
                    results.put_nowait(result.value)
        finally:
            passing.cancel()
            writer.close()


@contextlib.contextmanager
def _spawned() -> Iterator[socket.socket]:
    """What litellm prints can quote a prompt. In a session of its own, Ctrl-C leaves it to finish the turns in hand."""
    ours, theirs = socket.socketpair()
    command = [sys.executable, "-P", "-m", "heartkeep.runtime.llm.child"]
    with theirs:
        process = subprocess.Popen(
            command, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True
        )
    with process:
        try:
            yield ours
        finally:
            process.kill()


async def _next(results: asyncio.Queue[Any]) -> Any:
    if isinstance(result := await results.get(), ProviderError):
        raise result
    return result
