"""Storing a turn: one transaction for the turn, its cards, the planner's state, the risk and the events."""

from dataclasses import replace
from datetime import timedelta

from heartkeep.contracts.base import JsonObject, checksum
from heartkeep.contracts.context import LastTurn
from heartkeep.contracts.cues import LEAVE
from heartkeep.contracts.requests import Committed, TurnRecord
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.turn import Turn
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY, LANGUAGES, LEARNED_STRATEGIES
from heartkeep_memory.affective import repository as rewards
from heartkeep_memory.cards import drafts, resolved_troubles
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.cards.comparison import Comparison, Told
from heartkeep_memory.cards.drafts import Previous, Said
from heartkeep_memory.cards.views import to_card
from heartkeep_memory.cards.writer import CardWriter
from heartkeep_memory.consolidation import queueing
from heartkeep_memory.forgetting.emptied_turns import without_cards
from heartkeep_memory.forgetting.matter import LOOKED_BACK
from heartkeep_memory.risk import repository as risk
from heartkeep_memory.sessions import lifecycle
from heartkeep_memory.stats import repository as stats
from heartkeep_memory.storage.records import StoredCard, StoredTurn, TurnDetails, User
from heartkeep_memory.storage.transaction import Transaction
from heartkeep_memory.turns import repository
from heartkeep_memory.turns.announcements import announce
from heartkeep_memory.turns.context import to_turn

OPENER_STANDS = timedelta(minutes=30)


def to_compare(record: TurnRecord) -> list[Told]:
    """A crisis reply waits for the network only over a death or a cancellation, whose plans must not be asked about."""
    if record.private or _is_request_to_forget(record):
        return []
    facts = drafts.stated(record.perceived)
    if record.plan.risk.leads_reply:
        facts = [fact for fact in facts if fact.attribute in ("loss", "off")]
    return [Told(facts, record.at, record.perceived.embedding)]


async def commit(transaction: Transaction, record: TurnRecord, comparison: Comparison, consolidates: bool) -> Committed:
    repeated = await repository.was_stored(transaction, record.turn.turn_id, record.request_id, record.message)
    # A retry from someone who has been erased leaves no trace of them, unless they are at risk.
    if record.risk and (not repeated or record.risk.watch.risk != RiskState()):
        await risk.save(transaction, record.risk)
    if repeated:
        return Committed(turn=await _as_stored_before(transaction, record))
    if not record.private or _needs_confirmation(record):
        await transaction.create_user()
    user = transaction.user
    previous_phase = user.state.recovery.phase if user.state else None
    if record.private:
        _note_confirmation(user, record)
        return Committed(turn=_completed(record, transaction, stored=False))

    user.demo = user.demo or record.demo
    await lifecycle.add_turn(transaction, record.turn.session_id, record.at)
    saved = await _remember(transaction, record, comparison) if user.settings.memory_enabled else []
    user.turns += 1
    shown = [to_card(card) for card in saved]
    turn = _completed(record, transaction, stored=True, memories_saved=shown)
    stored = _stored(record, turn, user)
    review_id = await risk.review_under_way(transaction, record.risk) if stored.level != "none" else None
    await repository.add(transaction, stored, review_id)
    await stats.count_turns(transaction, [stored])
    if consolidates and record.llm.model:
        await queueing.queue(transaction, saved)
    user.state, user.last_turn = turn.state, _last_turn(record, turn, stored, user.last_turn)
    starts_afresh = _forgot(record) and record.forgetting is not None and record.forgetting.everything
    if record.plan.state is not None and user.settings.memory_enabled and not starts_afresh:
        user.planner_state = _after_forgetting(record.plan.state, record)
    announce(transaction, turn, record.at, previous_phase)
    return Committed(turn=turn)


async def _as_stored_before(transaction: Transaction, record: TurnRecord) -> Turn:
    stored = await repository.by_id(transaction, record.turn.turn_id)
    if stored is None and record.request_id:
        stored = await repository.by_request(transaction, record.request_id)
    return await to_turn(transaction, stored) if stored else record.turn.model_copy(update={"stored": False})


def _forgot(record: TurnRecord) -> bool:
    return record.forgetting is not None and record.forgetting.outcome == "forgotten"


def _is_request_to_forget(record: TurnRecord) -> bool:
    return record.perceived.cues.asks_to_forget or _forgot(record)


def _after_forgetting(planned: JsonObject, record: TurnRecord) -> JsonObject:
    """The plan was made while the forgotten cards still stood."""
    if not (record.forgetting and _forgot(record)):
        return planned
    thought = record.plan.presence.get("carried_thought")
    return without_cards(planned, [thought] if record.forgetting.everything and thought else record.forgetting.card_ids)


async def _remember(transaction: Transaction, record: TurnRecord, comparison: Comparison) -> list[StoredCard]:
    perceived, turn = record.perceived, record.turn
    facts = drafts.stated(perceived)
    means_that = any(fact.attribute == LEAVE and not fact.value for fact in facts)
    before = await _turn_before(transaction, record) if means_that or any(fact.lead for fact in facts) else None
    raised = await _just_raised(transaction, before) if means_that else []
    if record.plan.reward:
        await rewards.reward(transaction, record.plan.reward)
    await cards.note_use(transaction, [card.id for card in turn.memories_used], record.at)
    if _is_request_to_forget(record):
        return []
    said = _said(record)
    if perceived.cues.resolves and not perceived.cues.unreal:
        await resolved_troubles.resolve_by_news(transaction, said, tells_more=bool(facts))
    if not drafts.is_substantive(record.message, perceived):
        return []
    writer = CardWriter(transaction, comparison)
    writer.add(drafts.episode(said, perceived), perceived.embedding)
    previous = Previous(before.id, before.message, before.sensitivity) if before else None
    if perceived.risk.kind == "none" and all(fact.attribute in BOUNDARIES for fact in facts):
        # A wish must reach a chat model even if it was made while risk was being watched.
        said = replace(said, sensitivity=perceived.sensitivity)
    await writer.add_facts(said, facts, previous, raised)
    return await writer.write()


async def _turn_before(transaction: Transaction, record: TurnRecord) -> StoredTurn | None:
    last = transaction.user.last_turn
    in_session = last is not None and last.session_id == record.turn.session_id
    before = await repository.by_id(transaction, last.turn_id) if last and in_session else None
    return before if before and before.kept else None


async def _just_raised(transaction: Transaction, before: StoredTurn | None) -> list[str]:
    """The cards of the last turn that had any and, near the start of a session, of its opener."""
    if not before:
        last = transaction.user.last_turn
        return await cards.last_used(transaction, last.at if last else None)
    recent = await repository.working(transaction, before.session_id, LOOKED_BACK)
    is_early = 0 < len(recent) < LOOKED_BACK
    opened_with = await cards.last_used(transaction, recent[0].at - OPENER_STANDS) if is_early else []
    for exchange in reversed(recent):
        turn = await repository.by_id(transaction, exchange.turn_id)
        if turn and (raised := [*turn.used_ids, *turn.saved_ids]):
            return list(dict.fromkeys([*raised, *opened_with]))
    return opened_with


def _said(record: TurnRecord) -> Said:
    turn = record.turn
    floor = HIGH_SENSITIVITY if turn.safety.level != "none" else 0
    place = {"session_id": turn.session_id, "message_id": turn.turn_id}
    return Said.perceived(turn.turn_id, record.message, record.at, record.perceived, floor, **place)


def _completed(record: TurnRecord, transaction: Transaction, **outcome: object) -> Turn:
    user = transaction.user
    state = record.turn.state.model_copy(update={"turn": user.turns, "memory": user.counts()})
    if _is_request_to_forget(record):
        state.topic = state.topic.model_copy(update={"keywords": []})
        state.presence = _after_forgetting(state.presence, record)
    return record.turn.model_copy(update=outcome | {"state": state})


def _stored(record: TurnRecord, turn: Turn, user: User) -> StoredTurn:
    kept, secret = user.settings.memory_enabled, _is_request_to_forget(record)
    teaches = kept and turn.state.strategy in LEARNED_STRATEGIES and turn.safety.level == "none"
    asks = record.perceived.cues.request is not None
    return StoredTurn(
        number=user.turns,
        id=turn.turn_id,
        request_id=record.request_id,
        session_id=turn.session_id,
        at=record.at,
        message="" if secret else record.message,
        response=turn.response,
        generator=turn.generator,
        strategy=turn.state.strategy,
        emotion=record.perceived.reading.emotion,
        topic="everyday" if secret else record.perceived.reading.topic.category,
        level=turn.safety.level,
        sensitivity=_said(record).sensitivity,
        context=record.plan.context if teaches else None,
        kept=kept,
        shapes_affect=kept
        and user.ablation.affective_memory
        and drafts.shows_a_mood(record.perceived)
        and not (secret or asks),
        used_ids=[card.id for card in turn.memories_used],
        saved_ids=[card.id for card in turn.memories_saved],
        details=TurnDetails.model_validate(turn).model_copy(update={"terms": record.terms}),
        checksum=checksum(record.message) if record.request_id else None,
    )


def _last_turn(record: TurnRecord, turn: Turn, stored: StoredTurn, before: LastTurn | None) -> LastTurn:
    language = record.perceived.reading.language
    thoughts = (card.id for card in [*turn.memories_used, *turn.memories_saved] if card.sensitivity < HIGH_SENSITIVITY)
    return LastTurn(
        turn_id=stored.id,
        session_id=stored.session_id,
        at=stored.at,
        strategy=stored.strategy,
        context=stored.context,
        valence=stored.emotion.valence,
        confidence=stored.emotion.confidence,
        followed_guidance=record.terms is None,
        thread_key=record.thread_key,
        parent_key=record.parent_key,
        asked_to_forget_everything=_needs_confirmation(record),
        asked_which_to_forget=record.forgetting is not None and record.forgetting.outcome == "ambiguous",
        language=language if language in LANGUAGES else before.language if before else "en",
        memory_id=next(thoughts, None),
    )


def _needs_confirmation(record: TurnRecord) -> bool:
    """Only if the reply did ask: a "yes" to any other question must not forget everything."""
    asked = not record.plan.risk.leads_reply and "responder" not in record.turn.degraded
    return asked and record.forgetting is not None and record.forgetting.outcome == "needs_confirmation"


def _note_confirmation(user: User, record: TurnRecord) -> None:
    """All that a private turn leaves is whether a "yes" may now forget everything."""
    last, asked = user.last_turn, _needs_confirmation(record)
    if asked and last is None:
        turn = record.turn
        last = LastTurn(turn_id=turn.turn_id, session_id=turn.session_id, at=record.at, strategy=turn.state.strategy)
    if last and (asked or last.asked_to_forget_everything):
        user.last_turn = last.model_copy(
            update={"asked_to_forget_everything": asked, "at": record.at, "session_id": record.turn.session_id}
        )
