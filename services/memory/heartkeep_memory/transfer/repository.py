from collections.abc import Sequence
from typing import TypeVar

from sqlalchemy import Table, select

from heartkeep.contracts.base import utc_now
from heartkeep_memory.storage import tables
from heartkeep_memory.storage.records import CheckInRecord, Record, SessionRecord, StoredCard, StoredTurn
from heartkeep_memory.storage.scope import Scope, among, as_dicts, mine
from heartkeep_memory.storage.transaction import Transaction

Item = TypeVar("Item", SessionRecord, StoredTurn, StoredCard, CheckInRecord)

_TABLES: dict[type[Record], Table] = {
    SessionRecord: tables.sessions,
    StoredTurn: tables.turns,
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
    rows = [
        dict(turn, attempts=0, pooled_at=min(turn.at, now) if pools and turn.reward is not None else None)
        for turn in turns
    ]
    await transaction.insert_missing(tables.sessions, [dict(session) for session in sessions])
    await transaction.insert_missing(tables.turns, rows)
    await transaction.insert_missing(tables.check_ins, [dict(check_in) for check_in in check_ins])
