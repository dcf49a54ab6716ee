import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import JSONResponse

from heartkeep.contracts.base import JsonObject, UserId
from heartkeep.contracts.characters import Character
from heartkeep.contracts.passthrough import Outcome
from heartkeep.problems import Invalid, Problem
from heartkeep.runtime.web import as_problem
from heartkeep_gateway.access.callers import require_unended
from heartkeep_gateway.access.request_checks import oversized
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.protocols.openai.answers import Completion, full_text, model_list, rest_of
from heartkeep_gateway.protocols.openai.client_prompts import chore_in
from heartkeep_gateway.protocols.openai.requests import CompletionRequest
from heartkeep_gateway.protocols.openai.utterances import utterance_in
from heartkeep_gateway.routes import sse
from heartkeep_gateway.routes.parameters import TheBackend, TheCaller
from heartkeep_gateway.routes.refusals import explain
from heartkeep_gateway.turn.proxied import Proxied, take_proxied
from heartkeep_gateway.turn.screening import gravest, is_alarming
from heartkeep_gateway.turn.size_and_rate_limits import admit
from heartkeep_gateway.turn.streaming import LiveTurn
from heartkeep_gateway.turn.utterance import Utterance

NO_USER = (
    "user: is required with the operator's key, or everyone would share one memory. Send `user` or "
    "X-OpenWebUI-User-Id (in Open WebUI, set ENABLE_FORWARD_USER_INFO_HEADERS), or use a user token"
)
LISTING_SECONDS = 3
PAGE = 500

router = APIRouter(prefix="/v1", tags=["OpenAI protocol"])


@router.get("/models")
async def models(backend: TheBackend, caller: TheCaller) -> JsonObject:
    """`heartkeep`, and `heartkeep/{id}` for each stored character. With memory down, only the first."""
    characters: list[Character] = []
    ended_at = None
    # A client that cannot list a model will not send a message, and a message may be a crisis.
    with suppress(Exception):
        async with asyncio.timeout(LISTING_SECONDS):
            ended_at = await backend.memory.users.tokens_ended_at(caller.token_user) if caller.token_user else None
            characters = [character async for character in _characters(backend)]
    require_unended(caller.issued_at, ended_at)
    return model_list(characters)


@router.post("/chat/completions", response_model=JsonObject, responses={200: {"content": {sse.MEDIA_TYPE: {}}}})
async def completions(
    body: CompletionRequest,
    request: Request,
    backend: TheBackend,
    caller: TheCaller,
    forwarded_user: Annotated[UserId | None, Header(alias="X-OpenWebUI-User-Id")] = None,
    chat_id: Annotated[str | None, Header(alias="X-OpenWebUI-Chat-Id")] = None,
) -> Response:
    """Take a turn on the newest user message. The same history again, or with tool results, replaces the last reply."""
    try:
        user_id = caller.user(forwarded_user or body.user)
    except Invalid:
        raise Invalid(NO_USER) from None
    said, refusal = utterance_in(body, user_id, chat_id)
    said = replace(said, token_issued_at=caller.issued_at)
    if chore := chore_in(said.message):
        if not await _shows_risk(backend, chore.instructions, said):
            return _at_once(body, chore.answer)
        said = replace(said, private=True, thread=None)
    try:
        await admit(backend, said, oversized(request.scope) or refusal)
        return await _answered(body, LiveTurn(backend, said, take_proxied), request, backend)
    except Problem as problem:
        if "response" not in problem.extra:
            raise
        return _at_once(body, problem.extra["response"])


async def _characters(backend: Backend) -> AsyncIterator[Character]:
    cursor = None
    while True:
        page = await backend.memory.characters.page(PAGE, cursor)
        for character in page.items:
            yield character
        if not (cursor := page.next):
            return


async def _shows_risk(backend: Backend, instructions: str, said: Utterance) -> bool:
    """Instructions that come before a quoted history are the client's own, so phrases are enough for them."""
    return is_alarming(await gravest(backend, [instructions], may_read=instructions == said.message))


def _at_once(body: CompletionRequest, text: str) -> Response:
    completion = Completion(body.answering_model)
    if not body.stream:
        return JSONResponse(completion.whole(text, Outcome()))
    chunks = [completion.chunk(text), *completion.last_chunks(Outcome(), None, body.wants_usage)]
    return Response("".join(map(sse.event, [*map(json.dumps, chunks), "[DONE]"])), media_type=sse.MEDIA_TYPE)


async def _answered(body: CompletionRequest, live: LiveTurn[Proxied], request: Request, backend: Backend) -> Response:
    if body.stream:
        await live.accepted()
        chunks = _chunks(body, live)
        # Until the first words, a failure can still have its own status.
        return sse.response(_framed(await anext(chunks), chunks, request, backend))
    answer = await live.result()
    return JSONResponse(Completion(body.answering_model).whole(full_text(answer), answer.outcome, answer.turn))


async def _chunks(body: CompletionRequest, live: LiveTurn[Proxied]) -> AsyncIterator[JsonObject]:
    completion, streamed = Completion(body.answering_model), ""
    async for token in live.tokens(sse.KEEP_ALIVE_SECONDS):
        streamed += token
        yield completion.chunk(token)
    answer = await live.result()
    if rest := rest_of(full_text(answer), streamed):
        yield completion.chunk(rest)
    for chunk in completion.last_chunks(answer.outcome, answer.turn, body.wants_usage):
        yield chunk


async def _framed(
    first: JsonObject, chunks: AsyncIterator[JsonObject], request: Request, backend: Backend
) -> AsyncIterator[str]:
    yield sse.event(json.dumps(first))
    try:
        async for chunk in chunks:
            yield sse.event(json.dumps(chunk))
    except Exception as error:
        yield sse.event(json.dumps(explain(backend, request.scope, as_problem(error)).body()))
    yield sse.event("[DONE]")
