"""SQLite, through SQLAlchemy's blocking engine. What is brief runs on the event loop, and the rest on a thread.

Its async engine makes four trips to a thread for each statement. On a busy loop each trip is slow, and since a writer
holds SQLite's one lock through all of its trips, turns then queue for seconds to commit. For the same reason a writer
waits for the disk after it has let go of the lock, in `flush`, where `synchronous=FULL` would wait inside the commit.
"""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar, cast

from sqlalchemy import URL, Connection, CursorResult, Executable, ScalarResult, create_engine, event, exc

Outcome = TypeVar("Outcome")
Result = CursorResult[*tuple[Any, ...]]

KEPT_CONNECTIONS = 8
PRAGMAS = ("journal_mode=WAL", "synchronous=NORMAL", "secure_delete=ON", "temp_store=MEMORY")
LOOP_SECONDS = 0.005
"""How long a connection may keep the event loop to itself."""
TRANSACTION_SECONDS = 0.02
"""The same for a writer, since every other writer waits while it does."""
RETRY_SECONDS = 0.01
STEPS_BETWEEN_CHECKS = 2000
FEW_ROWS = 8
CHECKPOINT_PAGES = 1000
COMMITS_BETWEEN_CHECKPOINTS = 50

_sync_data = getattr(os, "fdatasync", os.fsync)  # macOS has only the second.


class SqliteEngine:
    def __init__(self, url: URL, lock_seconds: float, **options: Any) -> None:
        # Neither the pool nor SQLite may wait, since that would be on the loop.
        self._engine = create_engine(
            url, pool_size=KEPT_CONNECTIONS, max_overflow=-1, connect_args={"timeout": 0}, **options
        )
        event.listen(self._engine, "connect", _prepare)
        self._lock_seconds = lock_seconds
        self._threads = ThreadPoolExecutor(KEPT_CONNECTIONS, "sqlite")
        self._log = Path(f"{Path(str(url.database)).resolve()}-wal")
        self._commits = count(1)

    async def connect(self) -> "SqliteConnection":
        connection = await _once_unlocked(self._engine.connect, self._lock_seconds)
        return SqliteConnection(connection, self._threads, self._lock_seconds, self._commits)

    async def flush(self) -> None:
        """Until all that has been committed would outlast a power cut."""
        await _on_a_thread(self._threads, partial(_sync, self._log))

    async def dispose(self) -> None:
        await _on_a_thread(self._threads, self._engine.dispose)


class SqliteConnection:
    """The methods of `AsyncConnection` that the repositories use."""

    def __init__(self, connection: Connection, threads: Executor, lock_seconds: float, commits: Iterator[int]) -> None:
        self._connection = connection
        self._driver = cast(sqlite3.Connection, connection.connection.driver_connection)
        self._threads = threads
        self._lock_seconds = lock_seconds
        self._commits = commits
        self._yield_at = 0.0
        self._is_brief = True

    async def begin_writing(self) -> None:
        await _once_unlocked(partial(self._connection.exec_driver_sql, "BEGIN IMMEDIATE"), self._lock_seconds)
        self._yield_at = monotonic() + TRANSACTION_SECONDS

    async def execute(self, statement: Executable, parameters: Any = None) -> Result:
        if monotonic() > self._yield_at:
            await asyncio.sleep(0)
            self._yield_at = monotonic() + LOOP_SECONDS
        run = partial(self._fetched, statement, parameters)
        if statement.is_select and (result := await _once_unlocked(partial(self._if_brief, run), self._lock_seconds)):
            return result
        # In a transaction the lock is already held, and the disk is not waited for.
        is_few = not isinstance(parameters, list) or len(parameters) <= FEW_ROWS
        if self._driver.in_transaction and (statement.is_insert or statement.is_update) and is_few:
            return run()
        return await self._at_length(run)

    async def scalar(self, statement: Executable, parameters: Any = None) -> Any:
        return (await self.execute(statement, parameters)).scalar()

    async def scalars(self, statement: Executable, parameters: Any = None) -> ScalarResult[Any]:
        return (await self.execute(statement, parameters)).scalars()

    async def run_sync(self, work: Callable[[Connection], Outcome]) -> Outcome:
        return await self._at_length(partial(work, self._connection))

    async def commit(self) -> None:
        """A checkpoint waits for the disk, so only a commit on a thread may make one."""
        if self._is_brief and next(self._commits) % COMMITS_BETWEEN_CHECKPOINTS:
            self._commit(checkpoint_pages=0)
        else:
            await self._at_length(partial(self._commit, CHECKPOINT_PAGES))

    async def close(self) -> None:
        """It rolls back what is not committed."""
        self._connection.close()

    async def _at_length(self, work: Callable[[], Outcome]) -> Outcome:
        self._is_brief = False
        return await _on_a_thread(self._threads, work)

    def _commit(self, checkpoint_pages: int) -> None:
        self._driver.execute(f"PRAGMA wal_autocheckpoint={checkpoint_pages}").close()
        self._connection.commit()

    def _fetched(self, statement: Executable, parameters: Any) -> Result:
        """Rows are fetched here and now. They come without a `rowcount`."""
        result = self._connection.execute(statement, parameters)
        return cast(Result, result.freeze()()) if result.returns_rows else result

    def _if_brief(self, read: Callable[[], Result]) -> Result | None:
        """Unlike a write, a read can be stopped and begun again without harm to its transaction."""
        deadline = monotonic() + LOOP_SECONDS
        self._driver.set_progress_handler(lambda: monotonic() > deadline, STEPS_BETWEEN_CHECKS)
        try:
            return read()
        except exc.OperationalError as error:
            if not _is(error, "SQLITE_INTERRUPT"):
                raise
            return None
        finally:
            self._driver.set_progress_handler(None, 0)


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    with closing(connection.cursor()) as cursor:
        for pragma in PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")


def _sync(log: Path) -> None:
    """SQLite keeps no lock on its log, so closing a handle on it is safe."""
    with log.open("r+b", buffering=0) as file:
        _sync_data(file.fileno())


def _is(error: exc.OperationalError, name: str) -> bool:
    return isinstance(error.orig, sqlite3.Error) and error.orig.sqlite_errorname.startswith(name)


async def _once_unlocked(attempt: Callable[[], Outcome], seconds: float) -> Outcome:
    deadline = monotonic() + seconds
    while True:
        try:
            return attempt()
        except exc.OperationalError as error:
            if not _is(error, "SQLITE_BUSY") or monotonic() > deadline:
                raise
        await asyncio.sleep(RETRY_SECONDS)


async def _on_a_thread(threads: Executor, work: Callable[[], Outcome]) -> Outcome:
    """A cancellation waits for the work, or the connection would be closed under it."""
    running = asyncio.get_running_loop().run_in_executor(threads, work)
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        while not running.done():
            with suppress(asyncio.CancelledError):
                await asyncio.wait([running])
        running.exception()
        raise
