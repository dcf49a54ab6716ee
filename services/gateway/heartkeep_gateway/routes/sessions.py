from fastapi import APIRouter

from heartkeep.contracts.api import SessionRequest
from heartkeep.contracts.base import Identifier, Moment, utc_now
from heartkeep.contracts.cards import Page
from heartkeep.contracts.outreach import CheckIn, CheckInDecision, OpenedSession
from heartkeep.contracts.users import Exchange, Session
from heartkeep_gateway import outreach
from heartkeep_gateway.routes.parameters import Cursor, Limit, PathSpace, PathUser, TheBackend, TheCaller

router = APIRouter(prefix="/api/users/{user_id}", tags=["Sessions"])


@router.post("/sessions")
async def open_session(
    user_id: PathUser, backend: TheBackend, caller: TheCaller, body: SessionRequest | None = None
) -> OpenedSession:
    """End the open session and start another. The opener follows up on an open thread when that is safe."""
    body = body or SessionRequest()
    at = caller.moment(body.at, utc_now()) or utc_now()
    return await outreach.open_session(backend, user_id, at, await backend.character(body.character), body.persona)


@router.get("/sessions")
async def sessions(space: PathSpace, backend: TheBackend, limit: Limit = 50, cursor: Cursor = None) -> Page[Session]:
    """Newest first."""
    return await backend.memory.sessions.page(space, limit, cursor)


@router.get("/history")
async def history(
    space: PathSpace,
    backend: TheBackend,
    limit: Limit = 50,
    cursor: Cursor = None,
    session_id: Identifier | None = None,
) -> Page[Exchange]:
    """The stored turns, newest first."""
    return await backend.memory.turns.history(space, limit, cursor, session_id)


@router.get("/check-in")
async def preview_check_in(
    user_id: PathUser, backend: TheBackend, caller: TheCaller, at: Moment | None = None
) -> CheckInDecision:
    """Whether a check-in would be sent at `at`, which may lie ahead. Nothing is sent or stored."""
    caller.moment(at, at or utc_now())
    return await outreach.decide_check_in(backend, user_id, at or utc_now())


@router.get("/check-ins/{checkin_id}")
async def check_in(user_id: PathUser, checkin_id: Identifier, backend: TheBackend) -> CheckIn:
    """The check-in that a `checkin.due` event names, with its copy."""
    return await backend.memory.outreach.check_in(user_id, checkin_id)
