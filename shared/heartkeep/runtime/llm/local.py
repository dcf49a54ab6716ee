"""Calls to the local model. Its host sets their deadlines and their order, since every service shares it."""

import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import cast

from heartkeep.contracts.base import storable
from heartkeep.contracts.local_model import Completion, Ending, Piece
from heartkeep.contracts.passthrough import Outcome, Usage
from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.problems import Unavailable
from heartkeep.runtime.llm.failures import CutShort, LlmFailure, ModelBusy
from heartkeep.runtime.llm.requests import Messages
from heartkeep.runtime.llm.tokens import count_tokens
from heartkeep.runtime.local_model.client import host_of
from heartkeep.runtime.settings import Settings

log = logging.getLogger(__name__)


def plain(messages: Messages) -> list[dict[str, str]]:
    return [{"role": message["role"], "content": storable(message["content"])} for message in messages]


async def stream(settings: Settings, completion: Completion, outcome: Outcome) -> AsyncGenerator[str]:
    ending, spoke = Ending(outcome="busy", detail="the local model's host has stopped"), False
    try:
        async with (
            host_of(settings) as host,
            aclosing(cast(AsyncGenerator[Piece], host.complete(completion))) as pieces,
        ):
            async for piece in pieces:
                ending = piece.ending or ending
                if text := piece.text if spoke else piece.text.lstrip():
                    spoke = True
                    yield storable(text)
    except Unavailable as problem:
        raise ModelBusy(problem.detail) from None
    outcome.usage = Usage.model_validate(ending, from_attributes=True)
    outcome.finish_reason = "length" if ending.outcome == "cut" else "stop"
    count_tokens(LOCAL, outcome.usage)
    _conclude(ending, spoke)


def _conclude(ending: Ending, spoke: bool) -> None:
    if ending.outcome == "busy":
        raise ModelBusy(ending.detail)
    if ending.outcome == "failed" or not spoke:
        raise LlmFailure(ending.detail or "the model's answer was empty")
    if ending.outcome == "cut":
        raise CutShort(filtered=False)


async def warm(settings: Settings, messages: Messages) -> None:
    try:
        async with host_of(settings) as host:
            await host.warm(plain(messages))
    except Unavailable as problem:
        log.warning("The local model was not warmed: %s", problem.detail)
