"""Checking and storing the reply that an app wrote for a turn."""

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.characters import space_of
from heartkeep.contracts.own_reply import CheckedReply, OwnReply
from heartkeep.contracts.requests import AwaitedReply, ReviewRequest
from heartkeep.contracts.risk import RiskState
from heartkeep.problems import NotFound
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.masking import without_secrets
from heartkeep_gateway.turn import fallbacks
from heartkeep_gateway.turn.handover import Note, note_key


async def accept_reply(backend: Backend, user_id: str, turn_id: str, reply: OwnReply) -> CheckedReply:
    memory = backend.memory
    async with backend.coordination.lock(user_id):
        stored = await memory.turns.awaited_reply(user_id, turn_id)
        turn = stored or await _unstored(backend, user_id, turn_id)
        context = await memory.turns.load(user_id, turn.at)
        if turn.terms.is_fixed:
            settings = context.settings
            country, risk = settings.country or backend.settings.country, turn.terms.risk or RiskState()
            plain = fallbacks.plain_reply(risk, backend.lines, country, context.safety_plan, minor=settings.minor)
            words = turn.response or plain.text
            problems = ["is not the required reply"] * (words != reply.text)
            return CheckedReply(response=words, changed=bool(problems), problems=problems, stored=bool(stored))
        reviewed = await backend.responder.review(
            ReviewRequest(
                # The app has the message as it was typed. A value that they asked to have kept may be a secret.
                text=reply.text if turn.terms.value_ids else without_secrets(reply.text, None),
                message=turn.message,
                terms=turn.terms,
                cards=turn.cards,
                known=await memory.briefing.for_session(turn.space, turn.session_id, turn.at),
                settings=context.settings,
                safety_plan=context.safety_plan,
            )
        )
        reviewed.follows_guidance &= reply.guided
        kept = bool(stored) and await memory.turns.keep_own_reply(turn.space, turn_id, reviewed)
    changed = reviewed.response != reply.text
    return CheckedReply(response=reviewed.response, changed=changed, problems=reviewed.problems, stored=kept)


async def _unstored(backend: Backend, user_id: str, turn_id: str) -> AwaitedReply:
    if (noted := await backend.coordination.get(note_key(user_id, turn_id))) is None:
        raise NotFound("turn_id: this user has no such turn; one that was not stored waits 15 minutes for its reply")
    note = Note.model_validate_json(noted)
    space = space_of(user_id, note.space_character)
    return AwaitedReply(
        space=space,
        session_id=note.session_id,
        at=utc_now(),
        response=note.fixed_words,
        terms=note.terms,
        cards=await backend.memory.cards.by_ids(space, note.terms.value_ids),
    )
