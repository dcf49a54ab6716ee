"""An agent's question is recalled as the user's own would be, and held to the same policy."""

import asyncio
from zoneinfo import ZoneInfo

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.cards import Candidate, Card, Hits, Recalled
from heartkeep.contracts.characters import character_of, owner_of
from heartkeep.contracts.cues import Cues
from heartkeep.contracts.plan import Plan
from heartkeep.contracts.requests import RecallRequest, ReplyRequest
from heartkeep_gateway.backend import Backend

GATED = 30


async def cards_for_a_model(backend: Backend, space: str, query: str) -> list[Card]:
    """Nothing changes, whatever the query asks for."""
    at, retrieval = utc_now(), backend.memory.retrieval
    context, [read] = await asyncio.gather(
        backend.memory.turns.load(owner_of(space), at, character=character_of(space)), backend.perception.read([query])
    )
    if not context.settings.memory_enabled:
        return []
    as_question, zone, is_asked = read.as_recall(), context.settings.timezone, _is_a_question(read.cues)
    # Keywords only might ask for something, so they raise nothing that is sensitive or left alone.
    maybe = read.model_copy(update={"cues": Cues(possible_request=as_question.cues.request)})
    request = RecallRequest(
        user_id=space,
        message=query,
        perceived=as_question if is_asked else maybe,
        at=at,
        session_id=context.session_id,
        timezone=zone,
        has_subjects_to_leave=context.boundaries.has_subjects,
        wants_evidence=True,
    )
    hits = await retrieval.search(space, query, read, GATED, None, at)
    recalled = _relevant(await retrieval.recall(request), hits, is_asked)
    plan = Plan(strategy="direct_answer", reason="An agent asked.", goal="exact_recall")
    handed = await backend.responder.hand_over(
        ReplyRequest(message=query, perceived=as_question, plan=plan, at=at, recalled=recalled)
    )
    return [
        card.model_copy(update={"said_at": card.said_at.astimezone(ZoneInfo(zone))})
        for card in handed.reply.memories_used
        # Its text may hold the exact value that the policy withholds.
        if not card.exact_value or card.id in handed.terms.value_ids
    ]


def _is_a_question(cues: Cues) -> bool:
    return cues.asks or cues.possible_request is not None or bool(cues.request and cues.request.action == "recall")


def _relevant(recalled: Recalled, hits: Hits, is_asked: bool) -> Recalled:
    """What the network is sure answers a question, and whatever else the gate passes."""
    passed = {one for hit in hits.items if hit.relevant for one in _ids(hit.memory)}
    is_sure = is_asked and not recalled.is_guess
    answers = [_as_raised(found, recalled) for found in recalled.candidates if is_sure or passed & _ids(found.card)]
    told = {found.card.text for found in answers}
    evidence = [found for found in recalled.evidence if passed & _ids(found.card) and found.card.text not in told]
    return recalled.model_copy(update={"candidates": answers, "evidence": evidence})


def _as_raised(answer: Candidate, recalled: Recalled) -> Candidate:
    """Evidence has the stricter rule: to name a person is not to raise something sensitive that involves them."""
    card, shown = answer.card, (found.card for found in recalled.evidence)
    is_evidence = any(one.id == card.id or (one.kind == "episode" and _ids(one) & _ids(card)) for one in shown)
    return answer if is_evidence or card.exact_value else answer.model_copy(update={"raised_by_user": False})


def _ids(card: Card) -> set[str]:
    """Evidence gives a clause as its whole message, so the two stand for each other. A summary stands for itself."""
    message_ids = [] if card.kind == "session_summary" else card.source.message_ids
    return {card.id, *(f"{card.source.session_id} {message_id}" for message_id in message_ids)}
