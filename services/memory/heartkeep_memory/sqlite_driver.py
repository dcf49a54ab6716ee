"""aiosqlite with one trip to its thread for each statement.

As SQLAlchemy drives it, making a cursor, executing, fetching and closing are a trip each, and the trips cost more than
the statements of a turn do.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any, Self

import aiosqlite

Statement = Callable[[sqlite3.Cursor], object]


class Connection(aiosqlite.Connection):
    def __init__(self, path: str, **options: Any) -> None:
        super().__init__(partial(sqlite3.connect, path, **options), iter_chunk_size=64)
        self._thread.daemon = True  # Or a connection that was never closed would keep the process alive.
        self._interrupted = False

    def cursor(self) -> Any:
        return _Cursor(self)

    async def run(self, statement: Statement) -> None:
        def on_a_cursor() -> None:
            with closing(self._conn.cursor()) as cursor:
                statement(cursor)

        try:
            await self._execute(on_a_cursor)  # type: ignore[no-untyped-call]
        except BaseException:
            self._interrupted = True
            raise

    async def rollback(self) -> None:
        """The pool asks for one after every read. A cancelled statement may still be about to open a transaction."""
        if self._interrupted or self.in_transaction:
            await super().rollback()
            self._interrupted = False


class _Cursor:
    """What a real cursor had to say, kept after it was closed."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._connection.run(lambda cursor: self._keep(cursor.execute(sql, parameters)))

    async def executemany(self, sql: str, parameters: Any) -> None:
        await self._connection.run(lambda cursor: self._keep(cursor.executemany(sql, parameters)))

    async def fetchall(self) -> list[Any]:
        rows, self._rows = self._rows, []
        return rows

    async def close(self) -> None:
        self._rows = []

    def _keep(self, cursor: sqlite3.Cursor) -> None:
        self._rows = cursor.fetchall()
        self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid
