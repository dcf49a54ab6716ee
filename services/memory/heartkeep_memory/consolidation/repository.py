from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Text, bindparam, case, cast, exists, func, literal, or_, select

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.config import CHOICES, Choices
from heartkeep_memory.cards.repository import CARDS, stored
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import StoredCard
from heartkeep_memory.storage.scope import MOST, Scope, among, mine
from heartkeep_memory.storage.tables import CONFIG_KEY, cards, imported_turns, turns, unread_texts, users
from heartkeep_memory.storage.tables import unconsolidated as queue

_WAITS = queue.c.parked_at.is_(None)
_OLDEST = select(queue).where(mine(queue), _WAITS).order_by(queue.c.said_at, queue.c.position).limit(MOST)
_HELD = select(exists().where(mine(queue), _WAITS, queue.c.held_until > bindparam("now")))
_CHANGE = queue.update().where(mine(queue), among(queue.c.id))
_FACTS = CARDS.where(cards.c.attribute.is_not(None))
_NEWEST_FACTS = _FACTS.order_by(cards.c.position.desc()).limit(MOST)


async def saved_config(database: Database) -> Choices | None:
    saved = await database.get_meta(CONFIG_KEY)
    return CHOICES.validate_json(saved) if saved else None


async def add(scope: Scope, episodes: Sequence[StoredCard]) -> None:
    waiting = {"queued_at": utc_now(), "held_until": utc_now(), "failures": 0}
    rows = [card.model_dump(include={"id", "session_id", "said_at", "position"}) | waiting for card in episodes]
    await scope.insert_missing(queue, rows)


async def users_due(database: Database, now: datetime, quiet_since: datetime, full: int, most: int) -> list[str]:
    """Those with a `full` batch, an ended session or a quiet spell. At random, so that a long import starves no one."""
    in_an_ended_session = func.max(case((queue.c.session_id == users.c.session_id, 0), else_=1)) == 1
    is_ready = or_(func.count() >= full, func.max(queue.c.queued_at) <= quiet_since, in_an_ended_session)
    is_importing = exists().where(unread_texts.c.user_id == queue.c.user_id)
    waiting = select(queue.c.user_id).join(users, users.c.id == queue.c.user_id).where(_WAITS, ~is_importing)
    due = waiting.group_by(queue.c.user_id).having(func.max(queue.c.held_until) <= now, is_ready)
    async with database.read() as connection:
        return list(await connection.scalars(due.order_by(func.random()).limit(most)))


async def oldest(scope: Scope, now: datetime, most: int) -> list[Any]:
    """The first messages of the oldest session that waits; none while any are being read, or are put off."""
    if (await scope.execute(_HELD, now=now)).scalar():
        return []
    rows = (await scope.execute(_OLDEST, most=1)).all()
    in_session = _OLDEST.where(queue.c.session_id == bindparam("session"))
    return list(await scope.execute(in_session, session=rows[0].session_id, most=most)) if rows else []


async def change(scope: Scope, ids: Sequence[str], **values: Any) -> None:
    await scope.among(_CHANGE, ids, **values)


async def are_queued(scope: Scope, ids: Sequence[str]) -> bool:
    return len(await scope.among(select(queue.c.id).where(mine(queue), among(queue.c.id)), ids)) == len(ids)


async def remove(scope: Scope, ids: Sequence[str]) -> None:
    await scope.among(queue.delete().where(mine(queue), among(queue.c.id)), ids)


async def retry(database: Database) -> int:
    """How many were parked. Those that are only put off become due too."""
    again = queue.update().values(parked_at=None, failures=0, held_until=utc_now())
    async with database.write() as connection:
        parked = (await connection.execute(again.where(~_WAITS))).rowcount
        await connection.execute(again.where(queue.c.failures > 0))
    return parked


async def backlog(database: Database) -> int:
    """With what a running import has yet to queue. In one statement, so that nothing slips between the two."""
    counts = select(func.count()).where(_WAITS), select(func.count()).select_from(unread_texts)
    async with database.read() as connection:
        return sum((await connection.execute(select(*(count.scalar_subquery() for count in counts)))).one())


async def parked(database: Database) -> int:
    async with database.read() as connection:
        return await connection.scalar(select(func.count()).where(~_WAITS)) or 0


async def facts_from(scope: Scope, message_ids: Sequence[str]) -> list[StoredCard]:
    origins = cast(cards.c.origins, Text)
    drawn = or_(*(origins.contains(f'"{one}"', autoescape=True) for one in message_ids))
    return stored(await scope.execute(_FACTS.where(drawn).order_by(cards.c.position)))


async def facts_around(scope: Scope, at: datetime, most: int) -> list[StoredCard]:
    """The newest that were told by then, and after them the newest told since."""
    sides = (cards.c.said_at <= at, cards.c.said_at > at)
    return [card for side in sides for card in stored(await scope.execute(_NEWEST_FACTS.where(side), most=most))]


async def exchanges(scope: Scope, session_id: str) -> list[Any]:
    """A session's turns and imported messages, in order."""
    unknown = literal([], turns.c.used_ids.type).label("used_ids"), literal(0.0).label("sensitivity")
    found: list[Any] = []
    for table, more in ((imported_turns, unknown), (turns, turns.c["used_ids", "sensitivity"])):
        query = select(table.c.id, table.c.response, *more).where(mine(table), table.c.session_id == session_id)
        found += await scope.execute(query.order_by(table.c.number))
    return found
