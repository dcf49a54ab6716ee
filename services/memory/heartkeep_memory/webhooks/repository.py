"""Each event has a row until it is delivered. There is no cursor, so the order of commits cannot hide one."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from heartkeep.contracts.base import EARLIEST, JsonObject
from heartkeep.contracts.events import Event
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import Scope, mine
from heartkeep_memory.storage.tables import webhooks
from heartkeep_memory.webhooks.lanes import Lane, lane_of

_RETRY = webhooks.update().where(webhooks.c.event_id == bindparam("id")).values(failures=webhooks.c.failures + 1)


class Delivery(NamedTuple):
    event_id: str
    failures: int
    event: JsonObject


async def add(scope: Scope, events: Sequence[Event], now: datetime) -> None:
    """Due since ever, so that a first try goes before every retry."""
    waiting = {"queued_at": now, "due_at": EARLIEST, "failures": 0}
    rows = [
        {"event_id": event.event_id, "type": event.type, "lane": lane_of(event.type).name, **waiting}
        | {"event": event.model_dump(mode="json", exclude_none=True)}
        for event in events
    ]
    await scope.insert_missing(webhooks, rows)


async def delete_user(scope: Scope) -> None:
    await scope.execute(webhooks.delete().where(mine(webhooks)))


async def claim(
    database: Database, lane: Lane, types: Collection[str], now: datetime, until: datetime
) -> list[Delivery]:
    """No other replica takes them before `until`, and any may after it."""
    due = (
        select(*webhooks.c[Delivery._fields])
        .where(webhooks.c.lane == lane.name, webhooks.c.due_at <= now, webhooks.c.type.in_(types))
        .order_by(webhooks.c.due_at, webhooks.c.queued_at)
    )
    async with database.read() as connection:  # Most looks find nothing, and need not take SQLite's one writer.
        if await connection.scalar(due.limit(1)) is None:
            return []
    async with database.write() as connection:
        found = await connection.execute(due.limit(lane.batch).with_for_update(skip_locked=True))
        claimed = [Delivery(*row) for row in found]
        these = webhooks.c.event_id.in_([one.event_id for one in claimed])
        await connection.execute(webhooks.update().where(these).values(due_at=until))
    return claimed


async def settle(database: Database, accepted: Sequence[str], retries: Mapping[str, datetime]) -> None:
    # A locked row is being erased. To wait for it could deadlock with the erasure.
    free = select(webhooks.c.event_id).where(webhooks.c.event_id.in_([*accepted, *retries]))
    async with database.write() as connection:
        held = set(await connection.scalars(free.with_for_update(skip_locked=True)))
        if done := held.intersection(accepted):
            await connection.execute(webhooks.delete().where(webhooks.c.event_id.in_(done)))
        if later := [{"id": event_id, "due_at": retries[event_id]} for event_id in held.intersection(retries)]:
            await connection.execute(_RETRY, later)


async def waiting(database: Database, types: Collection[str]) -> dict[str, tuple[int, datetime]]:
    """By lane: how many, and since when the oldest."""
    query = select(webhooks.c.lane, func.count(), func.min(webhooks.c.queued_at)).where(webhooks.c.type.in_(types))
    async with database.read() as connection:
        found = await connection.execute(query.group_by(webhooks.c.lane))
    return {lane: (count, oldest) for lane, count, oldest in found}


async def drop_others(database: Database, types: Collection[str], before: datetime) -> None:
    unwanted = webhooks.c.type.not_in(types) & (webhooks.c.queued_at < before)
    async with database.read() as connection:
        if await connection.scalar(select(webhooks.c.event_id).where(unwanted).limit(1)) is None:
            return
    async with database.write() as connection:
        await connection.execute(webhooks.delete().where(unwanted))
