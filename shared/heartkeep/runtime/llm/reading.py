"""Read one answer against its deadlines."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator

from heartkeep.contracts.passthrough import Outcome
from heartkeep.runtime.llm.failures import CutShort, LlmFailure
from heartkeep.runtime.llm.models import OLLAMA, Model
from heartkeep.runtime.llm.provider import Delta
from heartkeep.runtime.llm.thoughts import Thoughts
from heartkeep.runtime.llm.tokens import count_tokens

_PROBATION_SECONDS = 0.5
_RELEASE = Delta()
_CUT = ("length", "content_filter")


async def read_answer(
    model: Model, deltas: AsyncGenerator[Delta], structured: bool, first_word_by: float, end: float, outcome: Outcome
) -> AsyncGenerator[str]:
    """Times are the event loop's."""
    thoughts = Thoughts(wary=model.wary_for > 0, structured=structured)
    # The first reply of a model that the operator serves is held a moment, in case a closing tag follows.
    untried = not (model.has_replied or structured) and (model.on_own_server or model.provider == OLLAMA)
    release = None
    delta = Delta()
    async with _arriving(deltas) as arrivals:
        while not delta.ending:
            async with asyncio.timeout_at(end if thoughts.answer else first_word_by):
                arrival = await arrivals.get()
            if isinstance(arrival, Exception):
                if not thoughts.suspect and (piece := thoughts.take(ended=True)):
                    yield piece
                raise arrival
            delta = arrival
            first_word_by = end if delta.is_call else first_word_by
            _note(delta, thoughts, model)
            if untried and delta.text and not release:
                release = asyncio.get_running_loop().call_later(_PROBATION_SECONDS, arrivals.put_nowait, _RELEASE)
            untried = untried and delta is not _RELEASE
            if not untried and (piece := thoughts.take()):
                yield piece
    count_tokens(model.name, delta.usage)
    _note_ending(delta, outcome)
    if not (delta.ending in _CUT and thoughts.suspect):
        if not (structured or thoughts.unmarked):
            model.note_plain_reply()
        if piece := thoughts.take(ended=True):
            yield piece
    _check_ending(delta, thoughts)


def _note_ending(delta: Delta, outcome: Outcome) -> None:
    """A call that was cut short is left out, since a client would run it."""
    outcome.usage = delta.usage
    if delta.ending in _CUT:
        outcome.finish_reason = "length" if delta.ending == "length" else "content_filter"
    elif delta.tool_calls:
        outcome.finish_reason, outcome.tool_calls = "tool_calls", delta.tool_calls


def _check_ending(delta: Delta, thoughts: Thoughts) -> None:
    if delta.ending in _CUT:
        raise CutShort(filtered=delta.ending == "content_filter")
    if not (thoughts.answer or delta.tool_calls):
        raise LlmFailure("the model's answer was empty")


def _note(delta: Delta, thoughts: Thoughts, model: Model) -> None:
    thoughts.add(delta.text)
    if delta.is_thought:
        thoughts.wary = False
    if delta.is_thought or thoughts.found:
        model.has_thought = True
    if thoughts.unmarked:
        model.note_unmarked_thoughts()


@contextlib.asynccontextmanager
async def _arriving(deltas: AsyncGenerator[Delta]) -> AsyncIterator[asyncio.Queue[Delta | Exception]]:
    arrivals: asyncio.Queue[Delta | Exception] = asyncio.Queue()

    async def receive() -> None:
        try:
            async for delta in deltas:
                arrivals.put_nowait(delta)
        except Exception as error:
            arrivals.put_nowait(error)

    task = asyncio.create_task(receive())
    try:
        yield arrivals
    finally:
        task.cancel()
        await asyncio.wait([task])
