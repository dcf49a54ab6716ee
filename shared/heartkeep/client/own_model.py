"""A whole turn around the app's own model call."""

from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypedDict, Unpack

from heartkeep.client.operations import Operations
from heartkeep.client.transport import AsyncTransport, BlockingTransport
from heartkeep.contracts.own_reply import PreparedTurn
from heartkeep.contracts.turn import Turn
from heartkeep.problems import Problem

Prompt = list[Any]
"""OpenAI's messages. Each provider's library has a type of its own for them."""


class TurnOptions(TypedDict, total=False):
    user_id: str | None
    request_id: str | None
    at: datetime | None
    private: bool
    persona: str | None
    character: str | None


class BlockingOwnModel(Operations, BlockingTransport):
    def chat_with(self, write: Callable[[Prompt], str | None], message: str, **options: Unpack[TurnOptions]) -> Turn:
        """As `chat`, with the reply that `write` gives for the prompt. At risk, a failed `write` still gets a reply."""
        *_, turn = self.stream_with(lambda prompt: [write(prompt)], message, **options)
        assert isinstance(turn, Turn)
        return turn

    def stream_with(
        self, write: Callable[[Prompt], Iterable[str | None]], message: str, **options: Unpack[TurnOptions]
    ) -> Iterator[str | Turn]:
        """As `stream`. Pieces are not checked until the end, so at risk they are held back until then."""
        turn, text, shown, whole = self.begin_turn(message, **options), "", "", ""
        with _unless_at_risk(turn, Exception):
            for piece in filter(None, [] if turn.required_reply else write(turn.messages)):
                text += piece
                if not _is_at_risk(turn):
                    shown = text
                    yield piece
            whole = text
        response = _by_code(turn)
        with _unless_at_risk(turn, Problem):
            if not turn.required_reply:
                response = self.finish_turn(turn.turn_id, whole, user_id=options.get("user_id"), guided=True).response
        yield from _ending(turn, response, shown)


class AsyncOwnModel(Operations, AsyncTransport):
    async def chat_with(
        self, write: Callable[[Prompt], Awaitable[str | None]], message: str, **options: Unpack[TurnOptions]
    ) -> Turn:
        """As `chat`, with the reply that `write` gives for the prompt. At risk, a failed `write` still gets a reply."""

        async def at_once(prompt: Prompt) -> AsyncIterator[str | None]:
            yield await write(prompt)

        *_, turn = [piece async for piece in self.stream_with(at_once, message, **options)]
        assert isinstance(turn, Turn)
        return turn

    async def stream_with(
        self, write: Callable[[Prompt], AsyncIterable[str | None]], message: str, **options: Unpack[TurnOptions]
    ) -> AsyncIterator[str | Turn]:
        """As `stream`. Pieces are not checked until the end, so at risk they are held back until then."""
        turn, text, shown, whole = await self.begin_turn(message, **options), "", "", ""
        response = _by_code(turn)
        if not turn.required_reply:
            with _unless_at_risk(turn, Exception):
                async for piece in write(turn.messages):
                    text += piece or ""
                    if piece and not _is_at_risk(turn):
                        shown = text
                        yield piece
                whole = text
            with _unless_at_risk(turn, Problem):
                checked = await self.finish_turn(turn.turn_id, whole, user_id=options.get("user_id"), guided=True)
                response = checked.response
        for last in _ending(turn, response, shown):
            yield last


def _is_at_risk(turn: PreparedTurn) -> bool:
    return turn.safety.level != "none"


def _by_code(turn: PreparedTurn) -> str:
    return turn.required_reply or " ".join(turn.must_include)


@contextmanager
def _unless_at_risk(turn: PreparedTurn, failure: type[Exception]) -> Iterator[None]:
    """A failure must not keep the protocol's words from someone who needs them."""
    try:
        yield
    except failure:
        if not (_is_at_risk(turn) and turn.must_include):
            raise
        turn.degraded.append("reply")


def _ending(turn: PreparedTurn, response: str, shown: str) -> Iterator[str | Turn]:
    if response.startswith(shown) and (rest := response.removeprefix(shown)):
        yield rest
    yield Turn.model_validate(dict(turn) | {"response": response})
