from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, time
from functools import cache
from typing import Any

from sqlalchemy import Executable, Table, case, func, select
from sqlalchemy.dialects import postgresql, sqlite

from heartkeep.contracts.stats import Tally
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import StoredTurn
from heartkeep_memory.storage.tables import reviews, tallies, turn_counts, users
from heartkeep_memory.storage.transaction import Transaction

COUNTS = ("turns", "degraded", "helpful", "unhelpful")


async def count_turns(transaction: Transaction, stored: Sequence[StoredTurn]) -> None:
    """In one statement, on a row of the user's own."""
    await _add(
        transaction,
        [_counts(turn.at, turn.feedback, turns=1, degraded=int(bool(turn.details.degraded))) for turn in stored],
    )


async def count_feedback(transaction: Transaction, said_at: datetime, before: str | None, after: str) -> None:
    if before != after:
        await _add(transaction, [_counts(said_at, after, **({before: -1} if before else {}))])


async def save_tally(database: Database, meter: str, day: date, tally: Tally) -> None:
    """Totals only grow, so a save that was overtaken changes nothing."""
    insert = database.insert(tallies).values(meter=meter, day=day, **dict(tally))
    highest = {
        name: case((tallies.c[name] > total, tallies.c[name]), else_=insert.excluded[name]) for name, total in tally
    }
    async with database.write() as connection:
        await connection.execute(insert.on_conflict_do_update(index_elements=["day", "meter"], set_=highest))


async def turn_counts_by_day(database: Database, first: date, last: date) -> dict[date, dict[str, int]]:
    """`rows` is the number of users."""
    return await _summed(database, turn_counts, COUNTS, first, last)


async def tallies_by_day(database: Database, first: date, last: date) -> dict[date, dict[str, int]]:
    return await _summed(database, tallies, tuple(Tally.model_fields), first, last)


async def alarms(database: Database, first: date, last: date) -> Sequence[Any]:
    """How many reviews there are of each day, level and outcome."""
    opened = reviews.c.opened_at
    day = func.date(opened if database.is_sqlite else func.timezone("UTC", opened), type_=turn_counts.c.day.type)
    within = opened.between(datetime.combine(first, time.min, UTC), datetime.combine(last, time.max, UTC))
    each = select(day.label("day"), reviews.c.level, reviews.c.outcome).where(within).subquery()
    async with database.read() as connection:
        return (await connection.execute(select(each, func.count()).group_by(*each.c))).all()


async def listed_users(database: Database, start: str, after: str | None, most: int) -> Sequence[Any]:
    """With what their characters' own spaces hold."""
    spaces = users.alias("spaces")
    theirs = spaces.c.owner_id == users.c.id
    query = select(
        *users.c["id", "created_at", "active_at", "turns"],
        select(func.max(spaces.c.active_at)).where(theirs).scalar_subquery().label("active_elsewhere"),
        select(func.sum(spaces.c.turns)).where(theirs).scalar_subquery().label("turns_elsewhere"),
    ).where(users.c.owner_id.is_(None), ~users.c.demo)
    if start:  # Not LIKE, which ignores case on SQLite, nor a range, which Postgres's collation can break up.
        query = query.where(func.substr(users.c.id, 1, len(start)) == start)
    if after:
        query = query.where(users.c.id > after)
    async with database.read() as connection:
        return (await connection.execute(query.order_by(users.c.id).limit(most))).all()


def _counts(at: datetime, feedback: str | None, **counts: int) -> dict[str, Any]:
    return {"day": at.astimezone(UTC).date()} | dict.fromkeys(COUNTS, 0) | counts | ({feedback: 1} if feedback else {})


async def _add(transaction: Transaction, rows: Sequence[Mapping[str, Any]]) -> None:
    if not transaction.user.demo:
        await transaction.owner.insert(_adding(transaction.database.is_sqlite), rows)


@cache
def _adding(is_sqlite: bool) -> Executable:
    insert = (sqlite if is_sqlite else postgresql).insert(turn_counts)
    sums = {name: turn_counts.c[name] + insert.excluded[name] for name in COUNTS}
    adding: Executable = insert.on_conflict_do_update(index_elements=["user_id", "day"], set_=sums)
    return adding


async def _summed(
    database: Database, table: Table, names: Sequence[str], first: date, last: date
) -> dict[date, dict[str, int]]:
    sums = [func.count(), *(func.sum(table.c[name]) for name in names)]
    query = select(table.c.day, *sums).where(table.c.day.between(first, last)).group_by(table.c.day)
    async with database.read() as connection:
        found = await connection.execute(query)
    return {day: dict(zip(("rows", *names), map(int, totals), strict=True)) for day, *totals in found}
