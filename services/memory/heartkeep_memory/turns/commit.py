"""Storing a turn: one transaction for the turn, its cards, what it forgets and the planner's state."""

import asyncio

from sqlalchemy import bindparam, exists, or_, select

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.cards import Forgetting
from heartkeep.contracts.context import LastTurn
from heartkeep.contracts.requests import Committed, Reply, TurnRecord
from heartkeep.contracts.turn import Turn
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY, LEARNED_STRATEGIES
from heartkeep.problems import NotFound
from heartkeep_memory.affective import rewards
from heartkeep_memory.cards import drafts as making
from heartkeep_memory.cards import troubles as resolving
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.cards.repository import to_card
from heartkeep_memory.cards.writer import Intake
from heartkeep_memory.forgetting import removal as forgetting
from heartkeep_memory.forgetting.matter import Reach, shared_words
from heartkeep_memory.sessions import lifecycle as sessions
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import StoredCard, StoredTurn, TurnDetails
from heartkeep_memory.storage.tables import tombstones as graves
from heartkeep_memory.storage.tables import turns
from heartkeep_memory.storage.transaction import Account, User
from heartkeep_memory.turns.context import to_turn

_MINE = turns.c.user_id == bindparam("user")
_SAME_ID, _SAME_REQUEST = turns.c.id == bindparam("turn"), turns.c.request_id == bindparam("request")
_DIGESTS = [bindparam(name, type_=graves.c.digest.type) for name in ("of_id", "of_request", "of_emptied")]
_SEEN = select(
    or_(
        exists().where(_MINE, _SAME_ID),
        exists().where(_MINE, _SAME_REQUEST),
        exists().where(graves.c.owner == bindparam("owner"), graves.c.digest.in_(_DIGESTS)),
    )
)
_ADD = turns.insert()


async def earlier_commit(account: Account, record: TurnRecord) -> Committed | None:
    """The answer to a turn that is already stored, or that was stored and then erased."""
    asked = {"user": record.user_id, "turn": record.turn.turn_id, "request": record.request_id}
    digests = {
        "owner": tombstones.owner(record.user_id),
        "of_id": tombstones.of_id(record.turn.turn_id),
        "of_request": record.request_id and tombstones.of_request(record.request_id, record.message),
        "of_emptied": record.request_id and tombstones.of_request(record.request_id, ""),
    }
    if not await account.connection.scalar(_SEEN, asked | digests):
        return None
    row = (await account.connection.execute(select(turns).where(_MINE, _SAME_ID | _SAME_REQUEST), asked)).first()
    turn = await to_turn(account.connection, row) if row else record.turn.model_copy(update={"stored": False})
    return Committed(turn=turn, repeated=True)


async def commit(account: Account, record: TurnRecord, extracts: bool) -> Committed:
    user = account.user
    previous_phase = user.state.recovery.phase if user.state else None
    forgotten, telltales = await _forget(account, record)
    if record.private:
        _note_confirmation(user, record)
        return Committed(turn=_completed(record, account, stored=False, memories_forgotten=forgotten))

    user.demo = user.demo or record.demo
    await sessions.add_turn(account, record.turn.session_id, record.at)
    saved = await _remember(account, record) if user.settings.memory_enabled else []
    user.turns += 1
    shown = [to_card(card) for card in saved]
    turn = _completed(record, account, stored=True, memories_saved=shown, memories_forgotten=forgotten)
    stored = _stored(record, turn, user, telltales)
    extracts = extracts and bool(saved) and record.llm.model is not None and stored.sensitivity < HIGH_SENSITIVITY
    now = utc_now()
    work = {"pending_since": now, "attempts": 0, "extract_after": None, "llm": None}
    work |= {"extract_after": now, "llm": record.llm} if extracts and not user.demo else {}
    await account.connection.execute(_ADD, vars(stored) | work | {"user_id": user.id})

    user.state, user.last_turn = turn.state, _last_turn(record, turn, stored)
    starts_afresh = _forgot(record) and record.forgetting is not None and record.forgetting.everything
    if record.plan.state is not None and user.settings.memory_enabled and not starts_afresh:
        user.planner_state = forgetting.without_cards(record.plan.state, account.removed_card_ids)
    return Committed(turn=turn, previous_phase=previous_phase)


async def replace_reply(account: Account, turn_id: str, reply: Reply) -> None:
    asked = {"user": account.user.id, "turn": turn_id}
    row = (await account.connection.execute(select(turns).where(_MINE, _SAME_ID), asked)).first()
    if row is None:
        raise NotFound("turn_id: this user has no such turn")
    if not row.message:
        return  # The new reply could repeat what was forgotten.
    used_ids = [card.id for card in reply.memories_used]
    details = row.details | {"degraded": reply.degraded}
    change = {"response": reply.text, "generator": reply.generator, "used_ids": used_ids, "details": details}
    await account.connection.execute(turns.update().where(_MINE, _SAME_ID), asked | change)
    await account.note_use(set(used_ids) - set(row.used_ids), row.at)


def _forgot(record: TurnRecord) -> bool:
    return record.forgetting is not None and record.forgetting.outcome == "forgotten"


def _is_request_to_forget(record: TurnRecord) -> bool:
    return making.asks_to_forget(record.perceived) or _forgot(record)


async def _forget(account: Account, record: TurnRecord) -> tuple[int, set[str]]:
    found: Forgetting | None = record.forgetting
    if found is None or not _forgot(record) or not account.exists:
        return 0, set()
    held = await forgetting.holdings(account.connection, record.user_id)
    if found.everything:
        reach, account.user.planner_state = held.everything(), {}
    else:
        # Looked for again, since extraction may have added a card while the reply was being written.
        reach = await asyncio.to_thread(held.requested, record.perceived.cues.request, record.turn.session_id)
        reach |= Reach(frozenset(found.card_ids), frozenset(found.turn_ids))
    return held.count(reach), await forgetting.forget(account, held, reach)


async def _remember(account: Account, record: TurnRecord) -> list[StoredCard]:
    perceived, turn = record.perceived, record.turn
    if record.plan.reward:
        await rewards.reward(account, record.plan.reward)
    await account.note_use([card.id for card in turn.memories_used], record.at)
    if _is_request_to_forget(record):
        return []
    said = _said(record)
    if perceived.cues.resolves:
        await resolving.resolve_by_news(account, said)
    if not making.is_substantive(record.message, perceived):
        return []
    intake = Intake(account)
    intake.add(making.episode(said, perceived), perceived.embedding)
    await intake.add_facts(said, perceived.cues.facts)
    return await intake.write()


def _said(record: TurnRecord) -> Said:
    turn = record.turn
    floor = HIGH_SENSITIVITY if turn.safety.level != "none" else 0
    place = {"session_id": turn.session_id, "message_id": turn.turn_id}
    return Said.perceived(turn.turn_id, record.message, record.at, record.perceived, floor, **place)


def _completed(record: TurnRecord, account: Account, **outcome: object) -> Turn:
    user = account.user
    state = record.turn.state.model_copy(update={"turn": user.turns, "memory": user.counts()})
    if _is_request_to_forget(record):
        state.topic = state.topic.model_copy(update={"keywords": []})
        state.presence = forgetting.without_cards(state.presence, account.removed_card_ids)
    return record.turn.model_copy(update=outcome | {"state": state})


def _stored(record: TurnRecord, turn: Turn, user: User, telltales: set[str]) -> StoredTurn:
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
        response="" if shared_words(telltales, turn.response) else turn.response,
        generator=turn.generator,
        strategy=turn.state.strategy,
        emotion=record.perceived.reading.emotion,
        topic="everyday" if secret else record.perceived.reading.topic.category,
        level=turn.safety.level,
        sensitivity=_said(record).sensitivity,
        context=record.plan.context if teaches else None,
        kept=kept,
        shapes_affect=kept and user.ablation.affective_memory and not (secret or asks),
        used_ids=[card.id for card in turn.memories_used],
        saved_ids=[card.id for card in turn.memories_saved],
        details=TurnDetails.model_validate(turn),
    )


def _last_turn(record: TurnRecord, turn: Turn, stored: StoredTurn) -> LastTurn:
    thoughts = (card.id for card in [*turn.memories_used, *turn.memories_saved] if card.sensitivity < HIGH_SENSITIVITY)
    return LastTurn(
        turn_id=stored.id,
        session_id=stored.session_id,
        at=stored.at,
        strategy=stored.strategy,
        context=stored.context,
        valence=stored.emotion.valence,
        confidence=stored.emotion.confidence,
        thread_key=record.thread_key,
        asked_to_forget_everything=_needs_confirmation(record),
        memory_id=next(thoughts, None),
    )


def _needs_confirmation(record: TurnRecord) -> bool:
    return record.forgetting is not None and record.forgetting.outcome == "needs_confirmation"


def _note_confirmation(user: User, record: TurnRecord) -> None:
    """All that a private turn leaves is whether a "yes" may now forget everything."""
    last, asked = user.last_turn, _needs_confirmation(record)
    if last and (asked or last.asked_to_forget_everything):
        user.last_turn = last.model_copy(update={"asked_to_forget_everything": asked, "at": record.at})
