import contextlib

from fastapi import APIRouter

from heartkeep import crisis
from heartkeep.contracts.api import SessionRequest
from heartkeep.contracts.base import Identifier, Moment, utc_now
from heartkeep.contracts.cards import Page
from heartkeep.contracts.outreach import CheckIn, CheckInDecision, OpenedSession, Opener
from heartkeep.contracts.users import Exchange, Session
from heartkeep.problems import Unavailable
from heartkeep_gateway.routes.parameters import Cursor, Limit, PathUser, TheBackend, TheCaller
from heartkeep_gateway.turn.fallback_words import words_in
from heartkeep_gateway.turn.screening import load_watched

router = APIRouter(prefix="/api/users/{user_id}", tags=["Sessions"])


@router.post("/sessions")
async def open_session(
    user_id: PathUser, backend: TheBackend, caller: TheCaller, body: SessionRequest | None = None
) -> OpenedSession:
    """End the open session and start another. The opener follows up on an open thread when that is safe."""
    at = caller.moment(body.at if body else None, utc_now()) or utc_now()
    async with backend.coordination.lock(user_id):
        threads = await backend.memory.outreach.threads(user_id, at)
        _, watch = await load_watched(backend, user_id, at)
        if watch.risk.level != "none":
            threads = threads.model_copy(update={"candidates": [], "last_session_sensitive": True})
        opener = Opener(text=words_in(threads.language).hello)
        with contextlib.suppress(Unavailable):
            opener = await backend.responder.open(threads)
        session_id = await backend.memory.sessions.open(user_id, at, [card.id for card in opener.memories_used])
    return OpenedSession(
        session_id=session_id,
        opening_message=opener.text,
        notice=crisis.notice(None, at, minor=threads.settings.minor, language=threads.language),
        memories_used=opener.memories_used,
    )


@router.get("/sessions")
async def sessions(user_id: PathUser, backend: TheBackend, limit: Limit = 50, cursor: Cursor = None) -> Page[Session]:
    """Newest first."""
    return await backend.memory.sessions.page(user_id, limit, cursor)


@router.get("/history")
async def history(
    user_id: PathUser,
    backend: TheBackend,
    limit: Limit = 50,
    cursor: Cursor = None,
    session_id: Identifier | None = None,
) -> Page[Exchange]:
    """The stored turns, newest first."""
    return await backend.memory.turns.history(user_id, limit, cursor, session_id)


@router.get("/check-in")
async def preview_check_in(
    user_id: PathUser, backend: TheBackend, caller: TheCaller, at: Moment | None = None
) -> CheckInDecision:
    """Whether a check-in would be sent at `at`, which may lie ahead. Nothing is sent or stored."""
    caller.moment(at, at or utc_now())
    return await backend.responder.check_in(await backend.memory.outreach.threads(user_id, at or utc_now()))


@router.get("/check-ins/{checkin_id}")
async def check_in(user_id: PathUser, checkin_id: Identifier, backend: TheBackend) -> CheckIn:
    """The check-in that a `checkin.due` event names, with its copy."""
    return await backend.memory.outreach.check_in(user_id, checkin_id)
