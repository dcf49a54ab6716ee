from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import and_, bindparam, func, or_, select

from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY
from heartkeep_memory.cards.repository import CARDS, stored
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import SessionRecord, StoredCard
from heartkeep_memory.storage.scope import Scope, among, mine
from heartkeep_memory.storage.tables import cards, imported_turns, sessions, turns, users
from heartkeep_memory.storage.transaction import Transaction

PREVIEW_CHARACTERS = 120

_THIS = sessions.update().where(mine(sessions), sessions.c.id == bindparam("session"))
_COUNT = _THIS.values(turns=sessions.c.turns + bindparam("added"))
_ITS_TURNS = (mine(turns), turns.c.session_id == bindparam("session"))
_STARTS = select(sessions.c.id, sessions.c.started_at).where(mine(sessions), among(sessions.c.id))
# Small talk leaves no card, so it is passed over.
_FIRST_MESSAGES = (
    select(said.c.message)
    .join(cards, and_(cards.c.user_id == said.c.user_id, cards.c.id == said.c.id))
    .where(said.c.user_id == sessions.c.user_id, said.c.session_id == sessions.c.id)
    .where(said.c.message != "", cards.c.sensitivity < HIGH_SENSITIVITY)
    .order_by(said.c.number)
    .limit(1)
    .scalar_subquery()
    for said in (turns, imported_turns)
)
_PREVIEW = func.substr(func.coalesce(*_FIRST_MESSAGES), 1, PREVIEW_CHARACTERS).label("preview")


async def open_one(scope: Scope, session: SessionRecord) -> None:
    insert = scope.database.insert(sessions)
    reopening = insert.on_conflict_do_update(index_elements=["user_id", "id"], set_={"ended_at": None})
    await scope.insert(reopening, [dict(session)])


async def add_missing(scope: Scope, records: Sequence[SessionRecord]) -> int:
    """How many were new."""
    known = await starts(scope, [record.id for record in records])
    new = {record.id: dict(record) for record in reversed(records) if record.id not in known}
    await scope.insert_missing(sessions, list(new.values()))
    return len(new)


async def starts(scope: Scope, session_ids: Sequence[str]) -> dict[str, datetime]:
    """When each of those that exist began."""
    return {row.id: row.started_at for row in await scope.among(_STARTS, session_ids)}


async def count_turns(scope: Scope, added: dict[str, int]) -> None:
    await scope.each(_COUNT, [{"session": session_id, "added": count} for session_id, count in added.items()])


async def mark_ended(scope: Scope, session_id: str, at: datetime) -> None:
    await scope.execute(_THIS, session=session_id, ended_at=at)


async def episodes(scope: Scope, session_id: str) -> list[StoredCard]:
    """Those of its turns and of the user's imported messages, oldest first."""
    imported = select(imported_turns.c.id).where(
        mine(imported_turns), imported_turns.c.session_id == bindparam("session")
    )
    query = CARDS.where(cards.c.id.in_(select(turns.c.id).where(*_ITS_TURNS).union_all(imported)), cards.c.by_user)
    return sorted(stored(await scope.execute(query, session=session_id)), key=lambda card: card.position)


async def delete_unkept_turns(transaction: Transaction, session_id: str) -> Sequence[Any]:
    unkept = turns.delete().where(*_ITS_TURNS, ~turns.c.kept)
    returning = unkept.returning(*turns.c["id", "number", "request_id", "checksum"])
    deleted = (await transaction.execute(returning, session=session_id)).all()
    transaction.removed_rows += [(turns, row.number) for row in deleted]
    return deleted


async def listed(scope: Scope, before: tuple[datetime, str] | None, most: int) -> Sequence[Any]:
    started, identifier = sessions.c.started_at, sessions.c.id
    query = select(sessions, _PREVIEW).where(mine(sessions)).order_by(started.desc(), identifier.desc()).limit(most)
    if before:
        query = query.where(or_(started < before[0], and_(started == before[0], identifier < before[1])))
    return (await scope.execute(query)).all()


async def users_silent_since(database: Database, since: datetime, most: int) -> list[str]:
    idle = select(users.c.id).where(users.c.touched_at <= since).order_by(users.c.touched_at).limit(most)
    async with database.read() as connection:
        return list(await connection.scalars(idle))
