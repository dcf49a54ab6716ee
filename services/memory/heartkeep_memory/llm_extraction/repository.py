from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, exists, select, tuple_

from heartkeep.contracts.base import utc_now
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import MOST, Scope, mine
from heartkeep_memory.storage.tables import turns

_IS_DUE = turns.c.extract_after <= bindparam("now")
_ANY_DUE = select(exists().where(_IS_DUE))
_NEXT_DUE = select(turns.c.user_id, turns.c.id).where(_IS_DUE).order_by(turns.c.extract_after).limit(MOST)
# It skips locked rows, since waiting for several could deadlock with a forgetting.
_LEASE = (
    turns.update()
    .where(tuple_(turns.c.user_id, turns.c.id).in_(_NEXT_DUE.with_for_update(skip_locked=True)))
    .values(extract_after=bindparam("until"), attempts=turns.c.attempts + 1)
    .returning(*turns.c["user_id", "id", "at", "message", "llm", "attempts"])
)
_LEASED = (mine(turns), turns.c.id == bindparam("turn"), turns.c.extract_after.is_not(None))
_SAVED_IDS = select(turns.c.saved_ids).where(*_LEASED, turns.c.message == bindparam("read"))
_RELEASE = turns.update().where(*_LEASED)


async def lease(database: Database, now: datetime, until: datetime, most: int) -> list[Any]:
    """Due turns are put off, which keeps other replicas away and outlasts a crash."""
    async with database.read() as connection:
        if not await connection.scalar(_ANY_DUE, {"now": now}):
            return []
    async with database.write() as connection:
        return list(await connection.execute(_LEASE, {"now": now, "until": until, "most": most}))


async def saved_ids(scope: Scope, turn_id: str, read: str) -> list[str] | None:
    """None if the turn no longer waits to be read, or its message is no longer the one that was `read`."""
    found: list[str] | None = (await scope.execute(_SAVED_IDS, turn=turn_id, read=read)).scalar()
    return found


async def release(scope: Scope, turn_id: str, retry_at: datetime | None = None) -> None:
    await scope.execute(_RELEASE, turn=turn_id, extract_after=retry_at)


async def park(scope: Scope, turn_id: str) -> None:
    await scope.execute(_RELEASE, turn=turn_id, extract_after=None, parked_at=utc_now())
