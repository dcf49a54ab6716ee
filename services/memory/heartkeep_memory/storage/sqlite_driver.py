"""aiosqlite, with its thread kept for the statements that need one.

A trip to the thread costs more than any statement of a turn, and SQLAlchemy would make four for each. So what is brief
runs on the event loop, and what can be long or can wait for the disk or a lock makes one trip.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from time import monotonic, sleep
from typing import Any, Self

import aiosqlite

Statement = Callable[[sqlite3.Cursor], object]

LOOP_SECONDS = 0.005
"""How long a connection may keep the event loop to itself."""
TRANSACTION_SECONDS = 0.02
STEPS_BETWEEN_CHECKS = 2000
FEW_ROWS = 8
PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "temp_store=MEMORY")


def _connect(path: str, timeout: float, options: dict[str, Any]) -> sqlite3.Connection:
    """It never waits for a lock unless told to. A new file's switch to WAL would not wait even then."""
    options = options | {"timeout": 0, "check_same_thread": False}
    connection: sqlite3.Connection = sqlite3.connect(path, **options)
    deadline = monotonic() + timeout
    while True:
        try:
            connection.executescript(";".join(f"PRAGMA {pragma}" for pragma in PRAGMAS)).close()
            return connection
        except sqlite3.Error as error:
            if not _is_for_the_thread(error) or monotonic() > deadline:
                connection.close()
                raise
            sleep(0.01)


def _is_for_the_thread(error: sqlite3.Error) -> bool:
    return error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_INTERRUPT"))


class Connection(aiosqlite.Connection):
    def __init__(self, path: str, timeout: float = 5, **options: Any) -> None:
        super().__init__(partial(_connect, path, timeout, options), iter_chunk_size=64)
        self._thread.daemon = True  # Or a connection that was never closed would keep the process alive.
        self._interrupted = False
        self._yield_at = 0.0
        self._busy_milliseconds = round(1000 * timeout)

    def cursor(self) -> Any:
        return _Cursor(self)

    async def run(self, statement: Statement, sql: str, rows: int = 1) -> None:
        if sql.startswith("BEGIN"):
            # Every other writer waits while this one does, and a turn of a busy loop is long.
            self._yield_at = monotonic() + TRANSACTION_SECONDS
        elif monotonic() > self._yield_at:
            await asyncio.sleep(0)
            self._yield_at = monotonic() + LOOP_SECONDS
        if self._interrupted or not self._ran_on_the_loop(statement, sql, rows):
            await self._on_the_thread(partial(self._patiently, statement))

    async def commit(self) -> None:
        await self._on_the_thread(self._conn.commit)

    async def rollback(self) -> None:
        """The pool asks for one after every read. A cancelled statement may still be about to open a transaction."""
        if self._interrupted or self.in_transaction:
            await self._on_the_thread(self._conn.rollback)
            self._interrupted = False

    def _ran_on_the_loop(self, statement: Statement, sql: str, rows: int) -> bool:
        if sql.startswith(("SELECT", "BEGIN")):
            return self._ran_in_time(statement)
        # Inside a transaction the lock is already held, and the disk is not waited for until the commit.
        if brief := self.in_transaction and rows <= FEW_ROWS and sql.startswith(("INSERT", "UPDATE")):
            self._on_a_cursor(statement)
        return brief

    def _ran_in_time(self, statement: Statement) -> bool:
        """Unlike a write, these can be stopped and begun again without harm to a transaction."""
        deadline = monotonic() + LOOP_SECONDS
        self._conn.set_progress_handler(lambda: monotonic() > deadline, STEPS_BETWEEN_CHECKS)
        try:
            self._on_a_cursor(statement)
        except sqlite3.OperationalError as error:
            if not _is_for_the_thread(error):
                raise
            return False
        finally:
            self._conn.set_progress_handler(None, 0)
        return True

    def _patiently(self, statement: Statement) -> None:
        self._conn.execute(f"PRAGMA busy_timeout = {self._busy_milliseconds}").close()
        try:
            self._on_a_cursor(statement)
        finally:
            self._conn.execute("PRAGMA busy_timeout = 0").close()

    def _on_a_cursor(self, statement: Statement) -> None:
        with closing(self._conn.cursor()) as cursor:
            statement(cursor)

    async def _on_the_thread(self, work: Callable[[], None]) -> None:
        try:
            await self._execute(work)  # type: ignore[no-untyped-call]
        except BaseException:
            self._interrupted = True
            raise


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
        await self._connection.run(lambda cursor: self._keep(cursor.execute(sql, parameters)), sql)

    async def executemany(self, sql: str, parameters: Sequence[Any]) -> None:
        await self._connection.run(lambda cursor: self._keep(cursor.executemany(sql, parameters)), sql, len(parameters))

    async def fetchall(self) -> list[Any]:
        rows, self._rows = self._rows, []
        return rows

    async def close(self) -> None:
        self._rows = []

    def _keep(self, cursor: sqlite3.Cursor) -> None:
        self._rows = cursor.fetchall()
        self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid
