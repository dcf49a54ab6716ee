from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import Table, func, select

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.cues import Earlier
from heartkeep.contracts.transfer import TextToRead
from heartkeep_memory.storage import tables
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import (
    CheckInRecord,
    ImportedTurn,
    Record,
    SessionRecord,
    StoredCard,
    StoredTurn,
    UnreadText,
)
from heartkeep_memory.storage.scope import Scope, among, as_dicts, mine
from heartkeep_memory.storage.tables import unread_texts
from heartkeep_memory.storage.transaction import Transaction

LOOKED_BACK = 6
EARLIER_MESSAGES = 2

Item = TypeVar("Item", SessionRecord, StoredTurn, ImportedTurn, StoredCard, CheckInRecord)

_TABLES: dict[type[Record], Table] = {
    SessionRecord: tables.sessions,
    StoredTurn: tables.turns,
    ImportedTurn: tables.imported_turns,
    StoredCard: tables.cards,
    CheckInRecord: tables.check_ins,
}


async def every(scope: Scope, shape: type[Item]) -> list[Item]:
    table = _TABLES[shape]
    found = await scope.execute(select(*table.c[tuple(shape.model_fields)]).where(mine(table)))
    return [shape.model_validate(row) for row in as_dicts(found)]


async def absent(scope: Scope, items: Sequence[Item]) -> list[Item]:
    """Those whose ids the user does not have."""
    if not items:
        return []
    table = _TABLES[type(items[0])]
    rows = await scope.among(select(table.c.id).where(mine(table), among(table.c.id)), [item.id for item in items])
    stored = {row.id for row in rows}
    return [item for item in items if item.id not in stored]


async def request_ids(scope: Scope) -> set[str]:
    column = tables.turns.c.request_id
    return set((await scope.execute(select(column).where(mine(tables.turns), column.is_not(None)))).scalars())


async def add(
    transaction: Transaction,
    sessions: Sequence[SessionRecord],
    turns: Sequence[StoredTurn],
    check_ins: Sequence[CheckInRecord],
) -> None:
    now, pools = utc_now(), not transaction.user.demo
    rows = [dict(turn, pooled_at=min(turn.at, now) if pools and turn.reward is not None else None) for turn in turns]
    await transaction.insert_missing(tables.sessions, [dict(session) for session in sessions])
    await transaction.insert_missing(tables.turns, rows)
    await transaction.insert_missing(tables.check_ins, [dict(check_in) for check_in in check_ins])


async def add_imported(scope: Scope, turns: Sequence[ImportedTurn]) -> None:
    first = await _last_number(scope, tables.imported_turns) + 1
    rows = [dict(turn, number=number) for number, turn in enumerate(turns, first)]
    await scope.insert_missing(tables.imported_turns, rows)


async def queue(scope: Scope, job_id: str, texts: Sequence[UnreadText]) -> None:
    """A text that another job queued becomes this one's."""
    job = {"job_id": job_id, "queued_at": utc_now()}
    insert = scope.database.insert(unread_texts).on_conflict_do_update(index_elements=["user_id", "id"], set_=job)
    first = await _last_number(scope, unread_texts) + 1
    await scope.insert(insert, [dict(text, number=number) | job for number, text in enumerate(texts, first)])


async def unread(scope: Scope, job_id: str, most: int) -> list[TextToRead]:
    query = select(unread_texts.c.id, unread_texts.c.message).where(mine(unread_texts), unread_texts.c.job_id == job_id)
    found = (await scope.execute(query.order_by(unread_texts.c.number).limit(most))).all()
    before = await turns_before(scope, [row.id for row in found])
    return [TextToRead(id=row.id, text=row.message, before=_as_context(before.get(row.id, []))) for row in found]


async def turns_before(scope: Scope, ids: Sequence[str]) -> dict[str, list[Any]]:
    """For each imported message, its speaker's latest turns in that session, oldest first."""
    table = tables.imported_turns
    query = select(*table.c["id", "number", "session_id", "speaker", "message", "response"]).where(mine(table))
    turns = await scope.among(query.where(among(table.c.id)), ids)
    wanted = {number for turn in turns for number in range(turn.number - LOOKED_BACK, turn.number)}
    by_number = {row.number: row for row in await scope.among(query.where(among(table.c.number)), sorted(wanted))}

    def before(turn: Any) -> list[Any]:
        near = filter(None, map(by_number.get, range(turn.number - LOOKED_BACK, turn.number)))
        theirs = (row for row in near if row.session_id == turn.session_id)
        return [row for row in theirs if row.speaker == turn.speaker or not row.message][-EARLIER_MESSAGES:]

    return {turn.id: before(turn) for turn in turns}


def _as_context(turns: Sequence[Any]) -> list[Earlier]:
    answer = [Earlier(text=turn.response, from_companion=True) for turn in turns[-1:] if turn.response]
    return [*(Earlier(text=turn.message) for turn in turns if turn.message), *answer]


async def unread_among(scope: Scope, ids: Sequence[str]) -> list[UnreadText]:
    rows = await scope.among(select(unread_texts).where(mine(unread_texts), among(unread_texts.c.id)), ids)
    return [UnreadText.model_validate(row._asdict()) for row in sorted(rows, key=lambda row: row.number)]


async def mark_read(scope: Scope, ids: Sequence[str]) -> None:
    await scope.among(unread_texts.delete().where(mine(unread_texts), among(unread_texts.c.id)), ids)


async def jobs_queued_before(database: Database, before: datetime) -> list[tuple[str, str]]:
    jobs = select(unread_texts.c.user_id, unread_texts.c.job_id).where(unread_texts.c.queued_at < before).distinct()
    async with database.read() as connection:
        return [(row.user_id, row.job_id) for row in await connection.execute(jobs)]


async def _last_number(scope: Scope, table: Table) -> int:
    return int((await scope.execute(select(func.max(table.c.number)).where(mine(table)))).scalar() or 0)
