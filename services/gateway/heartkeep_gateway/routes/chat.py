import json
from collections.abc import AsyncIterator
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from heartkeep.contracts.api import AblationChange, Feedback, PerceiveRequest, Readings, SessionEnded, UserRequest
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.turn import ChatRequest, State, Turn, TurnRequest
from heartkeep.contracts.users import Ablation
from heartkeep.problems import Problem
from heartkeep.runtime.web import as_problem
from heartkeep_gateway.access.callers import Caller
from heartkeep_gateway.access.request_checks import oversized
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.routes import sse
from heartkeep_gateway.routes.parameters import QuerySpace, QueryUser, TheBackend, TheCaller
from heartkeep_gateway.routes.refusals import with_help
from heartkeep_gateway.turn.run import take_turn
from heartkeep_gateway.turn.size_and_rate_limits import admit
from heartkeep_gateway.turn.streaming import LiveTurn
from heartkeep_gateway.turn.utterance import Utterance

router = APIRouter(prefix="/api", tags=["Chat"])


@router.post("/chat", response_model=Turn, responses={200: {"content": {sse.MEDIA_TYPE: {}}}})
async def chat(body: ChatRequest, request: Request, backend: TheBackend, caller: TheCaller) -> Response:
    """Take one turn. With `stream`, the answer is `token` events and then one `turn` event, or `error`."""
    live = LiveTurn(backend, await admitted(body, request, backend, caller), take_turn)
    if body.stream:
        await live.accepted()
        return sse.response(_events(backend, live))
    return Response((await live.result()).model_dump_json(), media_type="application/json")


async def admitted(body: TurnRequest, request: Request, backend: Backend, caller: Caller) -> Utterance:
    said = Utterance(
        user_id=caller.user(body.user_id),
        message=body.message,
        request_id=body.request_id,
        private=body.private,
        persona=body.persona,
        character=body.character,
        token_issued_at=caller.issued_at,
    )
    refusal: Problem | None = oversized(request.scope)
    try:
        said = replace(said, at=caller.moment(body.at, utc_now()))
    except Problem as problem:
        refusal = refusal or problem
    await admit(backend, said, refusal)
    return said


async def _events(backend: Backend, live: LiveTurn[Turn]) -> AsyncIterator[str]:
    async for token in live.tokens(sse.KEEP_ALIVE_SECONDS):
        yield sse.event(json.dumps({"text": token}), "token") if token else sse.KEEP_ALIVE
    try:
        turn = await live.result()
    except Exception as error:
        yield sse.event(json.dumps(with_help(backend, as_problem(error)).body()), "error")
    else:
        yield sse.event(json.dumps(turn.model_dump(mode="json")), "turn")


@router.post("/perceive")
async def perceive(body: PerceiveRequest, backend: TheBackend) -> Readings:
    """Read messages with the local models. Nothing is stored."""
    return Readings(readings=[perceived.reading for perceived in await backend.perception.read(body.texts)])


@router.post("/feedback")
async def feedback(body: Feedback, backend: TheBackend, caller: TheCaller) -> Feedback:
    """Say whether a reply helped. This replaces whatever was inferred for that turn."""
    user_id = caller.user(body.user_id)
    async with backend.coordination.lock(user_id):
        await backend.memory.affective.rate(user_id, body.turn_id, body.helpful)
    return body.model_copy(update={"user_id": user_id})


@router.get("/state")
async def state(space: QuerySpace, backend: TheBackend) -> State:
    """The state after the user's latest stored turn."""
    return await backend.memory.users.state(space)


@router.post("/reset")
async def reset(backend: TheBackend, caller: TheCaller, body: UserRequest | None = None) -> SessionEnded:
    """End the session, with every character. Long-term memory stays."""
    user_id = caller.user(body.user_id if body else None)
    async with backend.coordination.lock(user_id):
        backend.private_talks.end(user_id)
        return SessionEnded(user_id=user_id, session_id=await backend.memory.sessions.end(user_id, utc_now()))


@router.get("/ablation")
async def ablation(user_id: QueryUser, backend: TheBackend) -> Ablation:
    """The user's three research switches."""
    return (await backend.memory.turns.load(user_id, utc_now())).ablation


@router.post("/ablation")
async def change_ablation(body: AblationChange, backend: TheBackend, caller: TheCaller) -> Ablation:
    """Change the switches that are sent, and leave the others."""
    user_id = caller.user(body.user_id)
    async with backend.coordination.lock(user_id):
        current = await ablation(user_id, backend)
        changed = current.model_copy(update=body.model_dump(exclude={"user_id"}, exclude_none=True))
        await backend.memory.users.save_ablation(user_id, changed)
    return changed
