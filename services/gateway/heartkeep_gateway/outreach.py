"""Opening a session and deciding on a check-in, with the model's words where there is a model."""

import contextlib
from datetime import datetime

from heartkeep import crisis
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.characters import Character, space_for, voice_of
from heartkeep.contracts.outreach import CheckInDecision, OpenedSession, Opener
from heartkeep.problems import Unavailable
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.coordination import lock_for_a_chore
from heartkeep_gateway.turn.fallback_words import words_in
from heartkeep_gateway.turn.screening import load_watched


async def open_session(
    backend: Backend, user_id: str, at: datetime, character: Character | None = None, persona: str | None = None
) -> OpenedSession:
    memory, space = backend.memory, space_for(user_id, character)
    async with backend.coordination.lock(user_id):
        backend.private_talks.end(user_id)
        threads = await memory.outreach.threads(space, at)
        context, watch = await load_watched(backend, user_id, at)
        if space != user_id:  # On a first meeting there is no space to take them from.
            threads.settings = context.settings
        if watch.risk.level != "none":
            threads = threads.model_copy(update={"candidates": [], "last_session_sensitive": True})
        llm = backend.settings.llm_config(context.config)
        # The briefing holds the last session's summary, so that session must end first.
        session_id = await memory.sessions.open(space, at, []) if llm.model else None
        opener = Opener(text=words_in(threads.language).hello)
        with contextlib.suppress(Unavailable):
            async with backend.interruptions.allowed(user_id):
                known = await memory.briefing.for_session(space, session_id, at) if session_id else None
                opener = await backend.responder.open(threads, known, llm, voice_of(character, persona))
        if session_id:
            await memory.sessions.keep_opener(space, opener, at)
        else:
            session_id = await memory.sessions.open(space, at, [card.id for card in opener.memories_used])
    return OpenedSession(
        session_id=session_id,
        opening_message=opener.text,
        notice=crisis.notice(None, at, minor=threads.settings.minor, language=threads.language),
        memories_used=opener.memories_used,
    )


async def decide_check_in(backend: Backend, user_id: str, at: datetime) -> CheckInDecision:
    """The briefing is loaded only once a check-in is due, which is seldom."""
    threads = await backend.memory.outreach.threads(user_id, at)
    decision = await backend.responder.check_in(threads)
    if decision.should_send and (llm := await backend.llm_config()).model:
        return await backend.responder.check_in(threads, await backend.memory.briefing.as_of(user_id, at), llm)
    return decision


async def send_or_put_off_check_in(backend: Backend, user_id: str, now: datetime, taken_until: datetime) -> None:
    due_at = await backend.responder.next_check_in(await backend.memory.outreach.threads(user_id, now))
    if due_at > now:
        await backend.memory.outreach.put_off(user_id, taken_until, due_at)
    else:
        await _send_check_in(backend, user_id, now)


async def _send_check_in(backend: Backend, user_id: str, now: datetime) -> None:
    """The model writes outside the user's lock, so that no turn waits for it. They may have come back meanwhile."""
    if (decision := await decide_check_in(backend, user_id, now)).should_send:
        async with lock_for_a_chore(backend.coordination, user_id):
            threads = await backend.memory.outreach.threads(user_id, max(now, utc_now()))
            if (await backend.responder.check_in(threads.model_copy(update={"at": now}))).should_send:
                await backend.memory.outreach.save_check_in(user_id, decision, now)
