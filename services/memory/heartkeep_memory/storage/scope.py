"""One user's part of the database. Repositories reach a user's rows only through here."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, CursorResult, Executable, Integer, Select, Table, Text, bindparam

from heartkeep.contracts.characters import owner_of
from heartkeep.runtime.pacing import Pace
from heartkeep_memory.storage.database import Connection, Database

Item = TypeVar("Item")
Values = Mapping[str, Any]

USER = bindparam("user", type_=Text)
PACED_ROWS = 100
MOST = bindparam("most", type_=Integer)


def mine(table: Table) -> ColumnElement[bool]:
    """The rows of whichever user's `Scope` runs the statement."""
    return table.c.user_id == USER


def among(column: ColumnElement[Any]) -> ColumnElement[bool]:
    """The rows whose `column` is one of the ids given to `Scope.among`."""
    return column.in_(bindparam("ids", expanding=True))


class Scope:
    def __init__(self, database: Database, connection: Connection, user_id: str) -> None:
        self.database = database
        self.connection = connection
        self.user_id = user_id

    def of(self, space: str) -> "Scope":
        """Another of the same user's spaces."""
        assert owner_of(space) == owner_of(self.user_id)
        return Scope(self.database, self.connection, space)

    @property
    def owner(self) -> "Scope":
        return self.of(owner_of(self.user_id))

    async def execute(self, statement: Executable, /, **values: Any) -> CursorResult[*tuple[Any, ...]]:
        return await self.connection.execute(statement, {**values, "user": self.user_id})

    async def each(self, statement: Executable, rows: Sequence[Values]) -> None:
        if rows:
            await self.connection.execute(statement, [{**row, "user": self.user_id} for row in rows])

    async def among(self, statement: Executable, ids: Sequence[str | int], /, **values: Any) -> list[Any]:
        found: list[Any] = []
        for batch in batches(ids):
            result = await self.execute(statement, ids=batch, **values)
            found += [] if isinstance(result, CursorResult) and not result.returns_rows else result
        return found

    async def insert(self, statement: Executable, rows: Sequence[Values]) -> None:
        if rows:
            await self.connection.execute(statement, [{**row, "user_id": self.user_id} for row in rows])

    async def insert_missing(self, table: Table, rows: Sequence[Values]) -> None:
        await self.insert(self.database.insert(table).on_conflict_do_nothing(), rows)


@asynccontextmanager
async def reading(database: Database, user_id: str) -> AsyncIterator[Scope]:
    async with database.read() as connection:
        yield Scope(database, connection, user_id)


@asynccontextmanager
async def writing(database: Database, user_id: str, *, durable: bool = True) -> AsyncIterator[Scope]:
    """For bookkeeping that needs neither the user's row nor its lock."""
    async with database.write(durable=durable) as connection:
        yield Scope(database, connection, user_id)


async def paced_rows(
    database: Database, user_id: str, query: Select[*tuple[Any, ...]], order: ColumnElement[int]
) -> AsyncIterator[Any]:
    """All that the query finds, each row with `order` as its last column, at a pace that lets other users through."""
    pace, after = Pace(), -1
    paged = query.add_columns(order.label("ordered_by")).where(order > bindparam("after")).order_by(order).limit(MOST)
    while True:
        async with reading(database, user_id) as scope:
            page = (await scope.execute(paged, after=after, most=PACED_ROWS)).all()
        async for row in pace.over(page):
            yield row
        if len(page) < PACED_ROWS:
            return
        after = page[-1].ordered_by


def batches(items: Sequence[Item], size: int = 500) -> Iterator[Sequence[Item]]:
    """Both databases limit a statement's parameters."""
    return (items[start : start + size] for start in range(0, len(items), size))


def as_dicts(result: CursorResult[*tuple[Any, ...]]) -> list[dict[str, Any]]:
    """`Row._asdict` costs more than validating what it gives."""
    names = list(result.keys())
    return [dict(zip(names, row, strict=True)) for row in result.all()]
