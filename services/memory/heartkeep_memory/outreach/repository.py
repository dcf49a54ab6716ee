"""What openers and check-ins draw on, and the check-ins that were made."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import and_, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from heartkeep.contracts.base import storable
from heartkeep.contracts.cards import Candidate
from heartkeep.contracts.outreach import CheckIn, CheckInDecision, Threads
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY
from heartkeep.problems import NotFound
from heartkeep_memory.cards.repository import CARD_COLUMNS, to_candidate
from heartkeep_memory.cards.troubles import is_trouble
from heartkeep_memory.forgetting.matter import is_digest
from heartkeep_memory.storage.records import StoredCard
from heartkeep_memory.storage.tables import cards, check_ins, turns, users
from heartkeep_memory.storage.transaction import Account, find_user, new_id

LATEST = 30

_INTENTIONS = ("follow_up_intent", "user_goal", "coping_strategy", "grounding_phrase", "unresolved_theme")


async def threads(connection: AsyncConnection, user_id: str, at: datetime) -> Threads:
    user = await find_user(connection, user_id)
    if user is None:
        return Threads(at=at)
    sent = select(check_ins.c.at).where(check_ins.c.user_id == user_id, check_ins.c.at <= at)
    return Threads(
        at=at,
        settings=user.settings,
        candidates=await _open_cards(connection, user_id, at) if user.settings.memory_enabled else [],
        check_ins_sent_at=sorted(await connection.scalars(sent.order_by(check_ins.c.at.desc()).limit(LATEST))),
        **await _last_session(connection, user_id, at),
    )


async def opted_in(connection: AsyncConnection, after: str | None, limit: int) -> list[str]:
    query = select(users.c.id).where(users.c.check_ins.is_(True), users.c.id > (after or ""), ~users.c.demo)
    return list(await connection.scalars(query.order_by(users.c.id).limit(limit)))


async def save(account: Account, decision: CheckInDecision, at: datetime) -> CheckIn | None:
    if not account.exists:
        return None
    day = at.astimezone(ZoneInfo(account.user.settings.timezone)).date()
    row = {"user_id": account.user.id, "day": day, "id": new_id(), "at": at, "announced": False, "decision": decision}
    insert = account.database.insert(check_ins).values(row).on_conflict_do_nothing().returning(check_ins)
    saved = (await account.connection.execute(insert)).first()
    return _to_check_in(saved) if saved else None


async def unannounced(connection: AsyncConnection, limit: int) -> list[CheckIn]:
    query = select(check_ins).where(check_ins.c.announced.is_(False)).order_by(check_ins.c.at).limit(limit)
    return [_to_check_in(row) for row in await connection.execute(query)]


async def mark_announced(account: Account, checkin_id: str) -> None:
    this_one = check_ins.update().where(account.owns(check_ins), check_ins.c.id == checkin_id)
    await account.connection.execute(this_one.values(announced=True))


async def check_in(connection: AsyncConnection, user_id: str, checkin_id: str) -> CheckIn:
    query = select(check_ins).where(check_ins.c.user_id == user_id, check_ins.c.id == storable(checkin_id))
    if row := (await connection.execute(query)).first():
        return _to_check_in(row)
    raise NotFound("this user has no such check-in")


def _to_check_in(row: Any) -> CheckIn:
    return CheckIn.model_validate(row.decision | {"checkin_id": row.id, "user_id": row.user_id, "at": row.at})


async def _open_cards(connection: AsyncConnection, user_id: str, at: datetime) -> list[Candidate]:
    was_open = or_(and_(cards.c.status == "current", ~cards.c.resolved), cards.c.closed_at > at)
    query = select(*CARD_COLUMNS).where(cards.c.user_id == user_id, cards.c.said_at <= at, was_open)
    query = query.order_by(cards.c.said_at.desc(), cards.c.position.desc()).limit(LATEST)
    intends = cards.c.type.in_(_INTENTIONS)
    rows = [*await connection.execute(query.where(intends)), *await connection.execute(query.where(~intends))]
    found = sorted((StoredCard.model_validate(row) for row in rows), key=lambda card: (card.said_at, card.position))
    worth_it = (card for card in reversed(found) if card.type in _INTENTIONS or is_trouble(card))
    keepsakes = await _sources_of_exact_values(connection, user_id)
    return [to_candidate(_as_of(card, at)) for card in worth_it if not is_digest(card) and card.id not in keepsakes]


async def _sources_of_exact_values(connection: AsyncConnection, user_id: str) -> set[str]:
    """Quoting such a message would say the value unasked, and past the policy's rules for its type."""
    exact = select(cards.c.id, cards.c.origins).where(
        cards.c.user_id == user_id, cards.c.attribute.is_not(None), cards.c.kind == "exact"
    )
    return {origin for card in await connection.execute(exact) for origin in card.origins if origin != card.id}


def _as_of(card: StoredCard, at: datetime) -> StoredCard:
    card.status, card.resolved = "current", False
    if card.last_used_at and card.last_used_at > at:
        card.last_used_at, card.times_used = None, max(0, card.times_used - 1)
    return card


async def _last_session(connection: AsyncConnection, user_id: str, at: datetime) -> dict[str, Any]:
    """Its end, closing feeling and sensitivity, from its turns or, for an imported session, its cards."""
    spoken = select(*turns.c["at", "session_id", "emotion", "sensitivity"], turns.c.number.label("place"))
    imported = select(
        cards.c.said_at.label("at"),
        *cards.c["session_id", "emotion", "sensitivity", "kind"],
        cards.c.position.label("place"),
    )
    sources = [
        spoken.where(turns.c.user_id == user_id, turns.c.at <= at),
        imported.where(cards.c.user_id == user_id, cards.c.said_at <= at, cards.c.session_position.is_not(None)),
    ]
    newest_first = [
        source.order_by(source.selected_columns.at.desc(), source.selected_columns.place.desc()) for source in sources
    ]
    latest = [(row, query) for query in newest_first if (row := (await connection.execute(query.limit(1))).first())]
    if not latest:
        return {}
    last, query = max(latest, key=lambda found: found[0].at)
    rows = (await connection.execute(query.where(query.selected_columns.session_id == last.session_id))).all()
    rows = sorted(rows, key=lambda row: getattr(row, "kind", None) != "session_summary")
    feelings = (row.emotion["feeling"] for row in rows if row.emotion["feeling"] != "neutral")
    return {
        "last_seen_at": last.at,
        "closing_feeling": next(feelings, "neutral"),
        "last_session_sensitive": any(row.sensitivity >= HIGH_SENSITIVITY for row in rows),
    }
