from collections.abc import Sequence

from sqlalchemy import bindparam, func, select

from heartkeep.contracts.events import Event
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import MOST, Scope, mine
from heartkeep_memory.storage.tables import outbox

_BETWEEN = (
    select(outbox.c.position, outbox.c.event)
    .where(outbox.c.position > bindparam("after"), outbox.c.position <= bindparam("until"))
    .order_by(outbox.c.position)
    .limit(MOST)
)
_DELETE = outbox.delete().where(outbox.c.user_id == bindparam("user"), outbox.c.event_id == bindparam("id"))


async def add(scope: Scope, events: Sequence[Event], first_position: int) -> None:
    """An event that is already there stays as it is."""
    rows = [
        {"event_id": event.event_id, "position": position, "event": event.model_dump(exclude_none=True)}
        for position, event in enumerate(events, first_position)
    ]
    await scope.insert_missing(outbox, rows)


async def delete_user(scope: Scope) -> int:
    return (await scope.execute(outbox.delete().where(mine(outbox)))).rowcount


async def between(database: Database, after: int, until: int, most: int) -> list[tuple[int, Event]]:
    async with database.read() as connection:
        rows = await connection.execute(_BETWEEN, {"after": after, "until": until, "most": most})
    return [(row.position, Event.model_validate(row.event)) for row in rows]


async def last_position(database: Database) -> int:
    async with database.read() as connection:
        return await connection.scalar(select(func.max(outbox.c.position))) or 0


async def delete(database: Database, events: Sequence[Event]) -> None:
    async with database.write() as connection:
        await connection.execute(_DELETE, [{"user": event.user_id, "id": event.event_id} for event in events])
