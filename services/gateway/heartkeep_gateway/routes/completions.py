import json
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import JSONResponse

from heartkeep.contracts.base import JsonObject, UserId
from heartkeep.problems import Invalid, Problem
from heartkeep.runtime.web import as_problem
from heartkeep_gateway.access.request_checks import oversized
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.protocols.openai.answers import Completion, full_text, rest_of
from heartkeep_gateway.protocols.openai.requests import (
    MODEL,
    TASK_ANSWER,
    CompletionRequest,
    housekeeping_task,
    utterance_in,
)
from heartkeep_gateway.routes import sse
from heartkeep_gateway.routes.parameters import TheBackend, TheCaller
from heartkeep_gateway.routes.refusals import explain
from heartkeep_gateway.turn.screening import gravest, is_alarming
from heartkeep_gateway.turn.size_and_rate_limits import admit
from heartkeep_gateway.turn.streaming import LiveTurn
from heartkeep_gateway.turn.utterance import Utterance

NO_USER = (
    "user: is required with the operator's key, or everyone would share one memory. Send `user` or "
    "X-OpenWebUI-User-Id (in Open WebUI, set ENABLE_FORWARD_USER_INFO_HEADERS), or use a user token"
)

router = APIRouter(prefix="/v1", tags=["OpenAI protocol"])


@router.get("/models")
async def models() -> JsonObject:
    """The one model, `heartkeep`."""
    return {"object": "list", "data": [{"id": MODEL, "object": "model", "created": 0, "owned_by": MODEL}]}


@router.post("/chat/completions", response_model=JsonObject, responses={200: {"content": {sse.MEDIA_TYPE: {}}}})
async def completions(
    body: CompletionRequest,
    request: Request,
    backend: TheBackend,
    caller: TheCaller,
    forwarded_user: Annotated[UserId | None, Header(alias="X-OpenWebUI-User-Id")] = None,
) -> Response:
    """Take a turn on the newest user message. The same history again replaces the last reply."""
    try:
        user_id = caller.user(forwarded_user or body.user)
    except Invalid:
        raise Invalid(NO_USER) from None
    said = replace(utterance_in(body, user_id), token_issued_at=caller.issued_at)
    if (setting := housekeeping_task(said)) is not None and not await _shows_risk(backend, setting, said):
        return _at_once(body, TASK_ANSWER)
    try:
        await admit(backend, said, oversized(request.scope))
    except Problem as refusal:
        if "response" not in refusal.extra:
            raise
        return _at_once(body, refusal.extra["response"])
    live = LiveTurn(backend, said)
    if body.stream:
        await live.accepted()
        return sse.response(_framed(_chunks(body, live), request, backend))
    turn = await live.result()
    return JSONResponse(Completion().whole(full_text(turn), turn))


async def _shows_risk(backend: Backend, instructions: str, said: Utterance) -> bool:
    """Instructions that come before a quoted history are the client's own, so phrases are enough for them."""
    return is_alarming(await gravest(backend, [instructions], may_read=instructions == said.message))


def _at_once(body: CompletionRequest, text: str) -> Response:
    completion = Completion()
    if not body.stream:
        return JSONResponse(completion.whole(text))
    chunks = [completion.chunk(text), *completion.last_chunks(None, _wants_usage(body))]
    return Response("".join(map(sse.event, [*map(json.dumps, chunks), "[DONE]"])), media_type=sse.MEDIA_TYPE)


async def _chunks(body: CompletionRequest, live: LiveTurn) -> AsyncIterator[JsonObject]:
    completion, streamed = Completion(), ""
    async for token in live.tokens(sse.KEEP_ALIVE_SECONDS):
        streamed += token
        yield completion.chunk(token)
    turn = await live.result()
    if rest := rest_of(full_text(turn), streamed):
        yield completion.chunk(rest)
    for chunk in completion.last_chunks(turn, _wants_usage(body)):
        yield chunk


async def _framed(chunks: AsyncIterator[JsonObject], request: Request, backend: TheBackend) -> AsyncIterator[str]:
    try:
        async for chunk in chunks:
            yield sse.event(json.dumps(chunk))
    except Exception as error:
        yield sse.event(json.dumps(explain(backend, request.scope, as_problem(error)).body()))
    yield sse.event("[DONE]")


def _wants_usage(body: CompletionRequest) -> bool:
    return bool(body.stream_options and body.stream_options.include_usage)
