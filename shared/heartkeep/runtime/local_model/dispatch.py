"""Who has the model. It does one call at a time, and a lesser call gives way to a greater."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import httpx

from heartkeep.contracts.local_model import Completion, Ending
from heartkeep.problems import Unavailable
from heartkeep.runtime.local_model.engine import Engine, Slot
from heartkeep.runtime.local_model.pace import unread

USUAL_SHARE = 0.5
"""Of its token limit, what an answer is expected to take."""


class Rank(IntEnum):
    BACKGROUND = 0
    WARMING = 1
    WAITED_FOR = 2


@dataclass
class _Call:
    completion: Completion
    rank: Rank
    expected_end: float = 0

    @property
    def slot(self) -> Slot:
        is_chore = self.rank == Rank.BACKGROUND or self.completion.response_format
        return Slot.CHORES if is_chore else Slot.CONVERSATION


class Dispatcher:
    def __init__(self, engine: Engine, reply_seconds: float) -> None:
        self._engine = engine
        self._reply_seconds = reply_seconds
        self._floor = asyncio.Lock()
        self._calls: dict[asyncio.Task[Ending], _Call] = {}

    def start(self, completion: Completion, say: Callable[[str], None]) -> asyncio.Task[Ending]:
        """The task is cancelled if the call must give way."""
        return self._start(_Call(completion, Rank.BACKGROUND if completion.background else Rank.WAITED_FOR), say)

    def warm(self, messages: list[dict[str, str]]) -> None:
        self._start(_Call(Completion(messages=messages, max_tokens=1), Rank.WARMING), lambda _: None)

    def cancel_all(self) -> None:
        for task in self._calls:
            task.cancel()

    def _start(self, call: _Call, say: Callable[[str], None]) -> asyncio.Task[Ending]:
        task = asyncio.create_task(self._attempt(call, say))
        self._calls[task] = call
        task.add_done_callback(self._calls.pop)
        return task

    async def _attempt(self, call: _Call, say: Callable[[str], None]) -> Ending:
        if call.rank == Rank.BACKGROUND and next(iter(self._calls.values())) is not call:
            return Ending(outcome="busy", detail="the local model has other work in hand")
        limit = call.completion.seconds or (self._reply_seconds if call.rank == Rank.WAITED_FOR else None)
        try:
            async with asyncio.timeout(limit):
                return await self._serve(call, say, limit)
        except TimeoutError:
            return Ending(outcome="failed", detail="the model was too slow")
        except httpx.HTTPError:
            return Ending(outcome="busy", detail="the local model's process has ended")
        except Unavailable as problem:
            return Ending(outcome="failed", detail=problem.detail)

    async def _serve(self, call: _Call, say: Callable[[str], None], limit: float | None) -> Ending:
        engine, completion = self._engine, call.completion
        prompt = await engine.tokens(completion)
        if limit and not self._book(call, prompt, limit):
            if call.slot == Slot.CONVERSATION and not self._waited_for():
                self.warm(completion.messages)  # So that the next turn is not refused too.
            return Ending(outcome="busy", detail=f"the local model cannot answer within {limit:.0f} s")
        self._clear_the_way(call)
        async with self._floor:
            deadline = engine.pace.deadline(unread(prompt, engine.cached[call.slot]), completion.max_tokens)
            try:
                async with asyncio.timeout(deadline):
                    return await engine.answer(completion, prompt, call.slot, say)
            except TimeoutError:
                engine.pace = engine.pace.halved()
                raise

    def _book(self, call: _Call, prompt: list[int], limit: float) -> bool:
        """Whether it should end in time. With no limit of the caller's, it is enough that it can begin to write."""
        pace, now = self._engine.pace, time.monotonic()
        start = max([now, *(other.expected_end for other in self._waited_for())])
        to_read = unread(prompt, self._engine.cached[call.slot])
        end = start + pace.seconds(to_read, USUAL_SHARE * call.completion.max_tokens)
        if (end if call.completion.seconds else start + pace.seconds(to_read, 0)) > now + limit:
            return False
        call.expected_end = end
        return True

    def _waited_for(self) -> list[_Call]:
        return [call for call in self._calls.values() if call.rank == Rank.WAITED_FOR and call.expected_end]

    def _clear_the_way(self, call: _Call) -> None:
        """What a cancelled call has read stays in its slot. Of two warmings, the later one counts."""
        earlier = True
        for task, other in self._calls.items():
            earlier = earlier and other is not call
            if other.rank < call.rank or (earlier and other.rank == call.rank == Rank.WARMING):
                task.cancel()
