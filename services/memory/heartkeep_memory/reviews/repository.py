from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import and_, bindparam, func, or_, select, tuple_

from heartkeep.contracts.reviews import Review, ReviewStatus
from heartkeep_memory.storage.database import Connection, Database
from heartkeep_memory.storage.scope import USER, Scope, Values, among, batches, mine
from heartkeep_memory.storage.tables import reviews, turns, users

_THIS = reviews.c.id == bindparam("review")
_LOCK = select(reviews).where(_THIS).with_for_update()
_TURN_IDS = select(turns.c.review_id, turns.c.id).where(among(turns.c.review_id)).order_by(turns.c.at, turns.c.number)
_SPOKEN = select(
    turns.c.id.label("turn_id"),
    *turns.c["review_id", "number", "session_id", "at", "message", "response", "generator", "strategy"],
    *turns.c["emotion", "level", "feedback", "sensitivity"],
)


class Place(NamedTuple):
    level: str
    opened_at: datetime
    id: str


async def locked(scope: Scope, review_id: str) -> Any:
    return (await scope.execute(_LOCK.where(mine(reviews)), review=review_id)).first()


async def add(scope: Scope, review_id: str, values: Values) -> None:
    await scope.insert(reviews.insert(), [{"id": review_id, **values}])


async def change(scope: Scope, review_id: str, values: Values) -> None:
    await scope.execute(reviews.update().where(mine(reviews), _THIS), review=review_id, **values)


async def claim_turns(scope: Scope, review_id: str, since: datetime, most: int) -> None:
    """The latest that were stored at risk, in any of the user's spaces."""
    theirs = mine(turns) | turns.c.user_id.in_(select(users.c.id).where(users.c.owner_id == USER))
    at_risk = select(turns.c.id).where(theirs, turns.c.level != "none", turns.c.at >= since)
    latest = (await scope.execute(at_risk.order_by(turns.c.at.desc()).limit(most))).scalars().all()
    await scope.among(turns.update().where(theirs, among(turns.c.id)), latest, review_id=review_id)


async def find(connection: Connection, review_id: str) -> Review | None:
    found = await _with_turn_ids(
        connection, (await connection.execute(select(reviews).where(_THIS), {"review": review_id})).all()
    )
    return found[0] if found else None


async def of_user(scope: Scope) -> list[Review]:
    found = await scope.execute(select(reviews).where(mine(reviews)).order_by(reviews.c.opened_at, reviews.c.id))
    return await _with_turn_ids(scope.connection, found.all())


async def listed(
    connection: Connection, status: ReviewStatus | None, user_id: str | None, after: Place | None, most: int
) -> list[Review]:
    level, age = reviews.c.level, reviews.c["opened_at", "id"]
    query = select(reviews).filter_by(
        **{name: value for name, value in (("status", status), ("user_id", user_id)) if value}
    )
    if status == "closed":
        query = query.order_by(*(column.desc() for column in age))
        query = query.where(tuple_(*age) < after[1:]) if after else query
    else:
        query = query.order_by(level.desc(), *age)  # "crisis" sorts after "concern".
        if after:
            query = query.where(or_(level < after.level, and_(level == after.level, tuple_(*age) > after[1:])))
    return await _with_turn_ids(connection, (await connection.execute(query.limit(most))).all())


async def stretches(connection: Connection, review_id: str) -> Sequence[Any]:
    """The first and last turn number of the spell, in each session that it touched."""
    place = turns.c["user_id", "session_id"]
    ends = func.min(turns.c.number).label("first"), func.max(turns.c.number).label("last")
    return (
        await connection.execute(select(*place, *ends).where(turns.c.review_id == review_id).group_by(*place))
    ).all()


async def spoken(scope: Scope, session_id: str, first: int, last: int) -> Sequence[Any]:
    query = _SPOKEN.where(mine(turns), turns.c.session_id == session_id, turns.c.number.between(first, last))
    return (await scope.execute(query.order_by(turns.c.number))).all()


async def waiting(database: Database) -> dict[str, tuple[int, datetime]]:
    """By level: how many are open, and since when the longest has been."""
    query = select(reviews.c.level, func.count(), func.min(reviews.c.waiting_since)).where(reviews.c.status == "open")
    async with database.read() as connection:
        return {row[0]: (row[1], row[2]) for row in await connection.execute(query.group_by(reviews.c.level))}


async def _with_turn_ids(connection: Connection, rows: Sequence[Any]) -> list[Review]:
    turn_ids = defaultdict(list)
    for batch in batches([row.id for row in rows]):
        for review_id, turn_id in await connection.execute(_TURN_IDS, {"ids": batch}):
            turn_ids[review_id].append(turn_id)
    return [Review(**row._asdict(), turn_ids=turn_ids[row.id]) for row in rows]
