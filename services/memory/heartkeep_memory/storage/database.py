"""Connections to SQLite or Postgres, and the one place where their failures become `Unavailable`."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import asyncpg
from pydantic_core import from_json, to_json
from sqlalchemy import URL, Table, exc, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from heartkeep.problems import Misconfigured, Unavailable
from heartkeep.runtime.settings import Settings
from heartkeep_memory.storage.postgres import postgres_engine
from heartkeep_memory.storage.sqlite import SqliteConnection, SqliteEngine
from heartkeep_memory.storage.tables import meta

Connection = AsyncConnection | SqliteConnection

FILE_NAME = "heartkeep.db"
WAIT_SECONDS = 10

_DRIVERS = {"postgres": "postgresql+asyncpg", "postgresql": "postgresql+asyncpg", "sqlite": "sqlite+pysqlite"}
_FAILURES = (exc.DBAPIError, exc.TimeoutError, OSError, sqlite3.Error, asyncpg.PostgresError, asyncpg.InterfaceError)
# By the start of SQLite's error name or Postgres's SQLSTATE. Their own messages can quote a row.
_CAUSES = {
    "the disk is full": ("SQLITE_FULL", "53100"),
    "the disk failed or is full": ("SQLITE_IOERR", "58030"),
    "it is locked by another writer": ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40P01"),
    "it is read-only": ("SQLITE_READONLY", "25006"),
    "its file cannot be opened": ("SQLITE_CANTOPEN",),
    "its file is damaged": ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001"),
    "it refused the user name or password": ("28",),
    "it does not exist": ("3D000",),
    "it has too many connections": ("53300",),
    "it cannot be reached": ("08", "57P"),
}


class Database:
    def __init__(self, engine: AsyncEngine | SqliteEngine) -> None:
        self.engine = engine
        self.is_sqlite = isinstance(engine, SqliteEngine)
        self.name = "sqlite" if self.is_sqlite else "postgres"
        self._only_writer = asyncio.Lock() if self.is_sqlite else contextlib.nullcontext()
        self._writers = 0
        self._written_at = time.monotonic()

    @property
    def idle_seconds(self) -> float:
        return 0.0 if self._writers else time.monotonic() - self._written_at

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        """No transaction: each statement sees all that was committed before it."""
        with _named_failures():
            # Not `async with`, which always closes in a task of its own, and so waits out a busy loop several times.
            connection = await self.engine.connect()
            try:
                yield connection
            except BaseException:
                await asyncio.shield(connection.close())
                raise
            await connection.close()

    @asynccontextmanager
    async def write(self, *, durable: bool = True) -> AsyncIterator[Connection]:
        """One transaction. Never nest it: SQLite has one writer.

        It is on disk once the block ends. Work that would be done again if a power cut undid it need not be `durable`.
        """
        self._writers += 1
        try:
            async with self._only_writer, self.read() as connection:
                if isinstance(connection, SqliteConnection):
                    await connection.begin_writing()
                else:
                    await connection.execution_options(isolation_level="READ COMMITTED")
                yield connection
                await connection.commit()
            if durable and isinstance(self.engine, SqliteEngine):
                try:
                    await self.engine.flush()
                except OSError:
                    raise Unavailable("the database failed: the disk failed or is full") from None
        finally:
            self._writers -= 1
            self._written_at = time.monotonic()

    @asynccontextmanager
    async def without_writers(self) -> AsyncIterator[Callable[[], bool]]:
        """For upkeep of SQLite's file. What it gives tells whether a writer is waiting."""
        async with self._only_writer:
            yield lambda: self._writers > 0

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that offers `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    async def get_meta(self, key: str) -> str | None:
        async with self.read() as connection:
            value: str | None = await connection.scalar(select(meta.c.value).where(meta.c.key == key))
        return value

    async def set_meta(self, key: str, value: str) -> None:
        async with self.write() as connection:
            await self.put_meta(connection, key, value)

    async def put_meta(self, connection: Connection, key: str, value: str) -> None:
        row = self.insert(meta).values(key=key, value=value)
        await connection.execute(row.on_conflict_do_update(index_elements=["key"], set_={"value": value}))

    async def drop_meta(self, connection: Connection, *keys: str) -> None:
        await connection.execute(meta.delete().where(meta.c.key.in_(keys)))

    async def meta_under(self, prefix: str) -> dict[str, str]:
        async with self.read() as connection:
            found = await connection.execute(select(meta).where(meta.c.key.startswith(prefix)))
        return {row.key: row.value for row in found}


def database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create(_DRIVERS["sqlite"], database=str(settings.data_dir / FILE_NAME))
    try:
        url = make_url(settings.database_url)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except ValueError:
        raise Misconfigured("HEARTKEEP_DATABASE_URL must name one host, with a number for its port") from None
    except (exc.ArgumentError, KeyError):
        raise Misconfigured("HEARTKEEP_DATABASE_URL must start with postgres://, postgresql:// or sqlite:///") from None
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise Misconfigured("HEARTKEEP_DATABASE_URL must name a file, as in sqlite:///heartkeep.db")
    return url


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    """The database as it is. `heartkeep_memory.storage.migrations.upgrade` gives it its tables."""
    url = database_url(settings)
    is_sqlite = url.get_backend_name() == "sqlite"
    options: dict[str, Any] = {
        "isolation_level": "AUTOCOMMIT",
        "hide_parameters": True,
        "json_serializer": lambda value: to_json(value).decode(),
        "json_deserializer": from_json,
        "pool_use_lifo": True,
    }
    if is_sqlite:
        engine: AsyncEngine | SqliteEngine = SqliteEngine(url, WAIT_SECONDS, **options)
        make_folder(Path(str(url.database)).parent)
    else:
        engine = postgres_engine(url, max_overflow=0, pool_timeout=WAIT_SECONDS, **options)
    try:
        yield Database(engine)
    finally:
        await engine.dispose()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Misconfigured(f"The data folder {folder} cannot be made: {error.strerror}") from None


@contextmanager
def _named_failures() -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        raise Unavailable(f"the database failed: {_cause(error)}") from None


def _cause(error: BaseException) -> str:
    original = getattr(error, "orig", None) or error
    code = getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", None) or ""
    if cause := next((cause for cause, codes in _CAUSES.items() if code.startswith(codes)), None):
        return cause
    if isinstance(error, exc.TimeoutError | TimeoutError):
        return "it did not answer in time"
    if isinstance(error, OSError) or getattr(error, "connection_invalidated", False):
        return "it cannot be reached"
    return f"{type(original).__name__} {code}".strip()
