"""Checking and storing the reply that an app wrote for a turn."""

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.briefing import Known
from heartkeep.contracts.characters import space_of
from heartkeep.contracts.context import Context
from heartkeep.contracts.own_reply import CheckedReply, OwnReply
from heartkeep.contracts.requests import AwaitedReply, ReviewRequest
from heartkeep.contracts.risk import RiskState
from heartkeep.problems import NotFound
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.masking import without_secrets
from heartkeep_gateway.turn import fallbacks
from heartkeep_gateway.turn.handover import Note, note_key
from heartkeep_gateway.turn.screening import load_watched
from heartkeep_gateway.turn.stages import CALL_SECONDS, Stages


async def accept_reply(backend: Backend, user_id: str, turn_id: str, reply: OwnReply) -> CheckedReply:
    """With memory down, a turn that was not stored can still be finished."""
    memory, stages = backend.memory, Stages()
    async with backend.coordination.lock(user_id):
        unstored = await _unstored(backend, user_id, turn_id, stages)
        if (turn := unstored or await memory.turns.awaited_reply(user_id, turn_id)) is None:
            raise NotFound("turn_id: this user has no such turn; one that was not stored waits 15 minutes for a reply")
        context, _ = await load_watched(backend, user_id, turn.at)
        if turn.terms.is_fixed:
            words = turn.response or _by_the_gateway(backend, turn, context)
            problems = ["is not the required reply"] * (words != reply.text)
            return CheckedReply(response=words, changed=bool(problems), problems=problems, stored=not unstored)
        briefing = memory.briefing.for_session(turn.space, turn.session_id, turn.at)
        reviewed = await backend.responder.review(
            ReviewRequest(
                # The app has the message as it was typed. A value that they asked to have kept may be a secret.
                text=reply.text if turn.terms.value_ids else without_secrets(reply.text, None),
                message=turn.message,
                terms=turn.terms,
                cards=turn.cards,
                known=await stages.attempt("briefing", "memory", CALL_SECONDS, briefing) or Known(at=turn.at),
                settings=context.settings,
                safety_plan=context.safety_plan,
            )
        )
        reviewed.follows_guidance &= reply.guided
        backend.private_talks.add_reply(user_id, turn_id, reviewed.response)
        kept = not unstored and await memory.turns.keep_own_reply(turn.space, turn_id, reviewed)
    changed = reviewed.response != reply.text
    return CheckedReply(response=reviewed.response, changed=changed, problems=reviewed.problems, stored=kept)


def _by_the_gateway(backend: Backend, turn: AwaitedReply, context: Context) -> str:
    own, risk = context.settings, turn.terms.risk or RiskState()
    country = own.country or backend.settings.country
    return fallbacks.plain_reply(risk, backend.lines, country, context.safety_plan, minor=own.minor).text


async def _unstored(backend: Backend, user_id: str, turn_id: str, stages: Stages) -> AwaitedReply | None:
    if (noted := await backend.coordination.get(note_key(user_id, turn_id))) is None:
        return None
    note = Note.model_validate_json(noted)
    space = space_of(user_id, note.space_character)
    turn = AwaitedReply(space=space, session_id=note.session_id, at=utc_now(), terms=note.terms)
    turn.response = note.fixed_words
    if ids := note.terms.value_ids:
        turn.cards = (
            await stages.attempt("recall", "memory", CALL_SECONDS, backend.memory.cards.by_ids(space, ids)) or []
        )
    return turn
