from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, and_, or_, select, true

from heartkeep.contracts.base import storable
from heartkeep.contracts.outreach import CheckIn, CheckInDecision
from heartkeep_memory.cards.repository import CARDS, stored
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import StoredCard, new_id
from heartkeep_memory.storage.scope import USER, Scope, mine
from heartkeep_memory.storage.tables import cards, check_ins, turns, users

_RESCHEDULE = users.update().where(users.c.id == USER)


async def open_cards(scope: Scope, at: datetime, types: Sequence[str], most: int) -> list[StoredCard]:
    """As of `at`: the latest of these types, and as many of all other types."""
    was_open = or_(and_(cards.c.status == "current", ~cards.c.resolved), cards.c.closed_at > at)
    query = CARDS.where(cards.c.said_at <= at, cards.c.by_user, was_open)
    query = query.order_by(cards.c.said_at.desc(), cards.c.position.desc()).limit(most)
    of_types = cards.c.type.in_(types)
    return [*stored(await scope.execute(query.where(of_types))), *stored(await scope.execute(query.where(~of_types)))]


async def unquotable_messages(scope: Scope, at: datetime) -> set[str]:
    """Those that gave an exact value, or a fact that had ended by then."""
    ended = and_(cards.c.status == "superseded", cards.c.closed_at <= at)
    facts = select(cards.c.id, cards.c.origins).where(
        mine(cards), cards.c.attribute.is_not(None), or_(cards.c.kind == "exact", ended)
    )
    return {origin for card in await scope.execute(facts) for origin in card.origins if origin != card.id}


async def last_session(scope: Scope, at: datetime) -> Sequence[Any]:
    """Its turns or, for an imported session, its cards: newest first, and none later than `at`."""
    spoken = select(*turns.c["at", "session_id", "emotion", "sensitivity"], turns.c.number.label("place"))
    imported = select(
        cards.c.said_at.label("at"),
        *cards.c["session_id", "emotion", "sensitivity", "kind"],
        cards.c.position.label("place"),
    )
    sources = [
        spoken.where(mine(turns), turns.c.at <= at),
        imported.where(mine(cards), cards.c.said_at <= at, cards.c.session_position.is_not(None), cards.c.by_user),
    ]
    newest_first = [
        source.order_by(source.selected_columns.at.desc(), source.selected_columns.place.desc()) for source in sources
    ]
    latest = [(row, query) for query in newest_first if (row := (await scope.execute(query.limit(1))).first())]
    if not latest:
        return []
    last, query = max(latest, key=lambda found: found[0].at)
    return (await scope.execute(query.where(query.selected_columns.session_id == last.session_id))).all()


async def check_in_times(scope: Scope, until: datetime, most: int) -> list[datetime]:
    sent = select(check_ins.c.at).where(mine(check_ins), check_ins.c.at <= until)
    return sorted((await scope.execute(sent.order_by(check_ins.c.at.desc()).limit(most))).scalars())


async def add_check_in(scope: Scope, decision: CheckInDecision, at: datetime, day: date) -> CheckIn | None:
    """None if that day already has one."""
    row = {"user_id": scope.user_id, "day": day, "id": new_id(), "at": at, "announced": True, "decision": decision}
    insert = scope.database.insert(check_ins).values(row).on_conflict_do_nothing().returning(check_ins)
    saved = (await scope.connection.execute(insert)).first()
    return _to_check_in(saved) if saved else None


async def check_in(scope: Scope, checkin_id: str) -> CheckIn | None:
    query = select(check_ins).where(mine(check_ins), check_ins.c.id == storable(checkin_id))
    row = (await scope.execute(query)).first()
    return _to_check_in(row) if row else None


async def take_due(database: Database, now: datetime, until: datetime, away_since: datetime, most: int) -> list[str]:
    """Someone in an open session is left until it ends, unless it has been silent since `away_since`."""
    is_away = or_(users.c.touched_at.is_(None), users.c.active_at <= away_since)
    taken: list[str] = []
    # Apart, so that each is one range of the index.
    for is_due in (users.c.check_in_at <= now, users.c.check_in_at.is_(None)):
        taken += await _move(database, and_(is_due, is_away, ~users.c.demo), until, most - len(taken))
    return taken


async def clear_times(database: Database, most: int) -> list[str]:
    return await _move(database, users.c.check_in_at.is_not(None), None, most)


async def put_off(scope: Scope, taken_until: datetime, until: datetime) -> None:
    await scope.execute(_RESCHEDULE.where(users.c.check_in_at == taken_until), check_in_at=until)


async def clear_time(scope: Scope) -> None:
    await scope.execute(_RESCHEDULE.where(users.c.check_in_at.is_not(None)), check_in_at=None)


async def _move(database: Database, which: ColumnElement[bool], to: datetime | None, most: int) -> list[str]:
    chosen = select(users.c.id).where(users.c.check_ins == true(), which).limit(most)
    async with database.read() as connection:
        if not await connection.scalar(chosen):
            return []
    async with database.write() as connection:
        # Whoever holds a row is changing that user's records, which clears the time.
        user_ids = list(await connection.scalars(chosen.with_for_update(skip_locked=True)))
        await connection.execute(users.update().where(users.c.id.in_(user_ids)).values(check_in_at=to))
    return user_ids


def _to_check_in(row: Any) -> CheckIn:
    return CheckIn.model_validate(row.decision | {"checkin_id": row.id, "user_id": row.user_id, "at": row.at})
