"""An agent's question is recalled as the user's own would be, and held to the same policy."""

import asyncio
from zoneinfo import ZoneInfo

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.cards import Card, Hits, Recalled
from heartkeep.contracts.characters import character_of, owner_of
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
    perceived, zone = read.as_recall(), context.settings.timezone
    request = RecallRequest(
        user_id=space,
        message=query,
        perceived=perceived,
        at=at,
        session_id=context.session_id,
        timezone=zone,
        has_subjects_to_leave=context.boundaries.has_subjects,
        wants_evidence=True,
    )
    recalled = _relevant(await retrieval.recall(request), await retrieval.search(space, query, read, GATED, None, at))
    plan = Plan(strategy="direct_answer", reason="An agent asked.", goal="exact_recall")
    handed = await backend.responder.hand_over(
        ReplyRequest(message=query, perceived=perceived, plan=plan, at=at, recalled=recalled, settings=context.settings)
    )
    return [
        card.model_copy(update={"said_at": card.said_at.astimezone(ZoneInfo(zone))})
        for card in handed.reply.memories_used
        # Its text may hold the exact value that the policy withholds.
        if not card.exact_value or card.id in handed.terms.value_ids
    ]


def _relevant(recalled: Recalled, hits: Hits) -> Recalled:
    """What the network is sure answers the question, and whatever else the gate passes."""
    passed = {one for hit in hits.items if hit.relevant for one in _ids(hit.memory)}
    answers = [found for found in recalled.candidates if not recalled.is_guess or passed & _ids(found.card)]
    answers = [found for found in answers if found.card.exact_value or _is_evidence(found.card, recalled)]
    told = {found.card.text for found in answers}
    evidence = [found for found in recalled.evidence if passed & _ids(found.card) and found.card.text not in told]
    return recalled.model_copy(update={"candidates": answers, "evidence": evidence})


def _is_evidence(card: Card, recalled: Recalled) -> bool:
    """Evidence has the stricter rule for what is sensitive or left alone: a bare "sister" does not raise it."""
    shown = (found.card for found in recalled.evidence)
    return any(one.id == card.id or (one.kind == "episode" and _ids(one) & _ids(card)) for one in shown)


def _ids(card: Card) -> set[str]:
    """Evidence gives a clause as its whole message, so the two stand for each other. A summary stands for itself."""
    message_ids = [] if card.kind == "session_summary" else card.source.message_ids
    return {card.id, *(f"{card.source.session_id} {message_id}" for message_id in message_ids)}
