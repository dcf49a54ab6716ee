"""Clearing deleted text out of SQLite's files, without making a writer wait.

`secure_delete` zeroes a deleted row. Its copies in the write-ahead log go when the log is emptied. Now and then a page
that SQLite rearranged also keeps a stray copy in its unused middle, and only VACUUM, which rewrites the whole file,
clears that.
"""

import asyncio
import contextlib
import sqlite3
import struct
import time
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from heartkeep.runtime.pacing import Pace
from heartkeep_memory.storage.database import Database

CHECKPOINT_TRIES = 8
BETWEEN_TRIES_SECONDS = 0.015
PATIENCE_SECONDS = 0.02
"""How long a VACUUM may go on before it gives way to a writer."""
READ_BYTES = 2**20

_TABLE_LEAF = 13
_LEAF_HEADER = struct.Struct(">BHHHB")


class SqliteFile:
    """Close it after the database: closing any handle on the file drops the process's locks on it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: BinaryIO | None = None
        self._reading = asyncio.Lock()

    @property
    def size(self) -> int:
        return self._path.stat().st_size

    def close(self) -> None:
        if self._file:
            self._file.close()

    async def empty_log(self, database: Database) -> bool:
        """False if a reader, such as a backup, still needs the log, or the disk is full."""
        with contextlib.suppress(sqlite3.Error), closing(await asyncio.to_thread(self._connect)) as connection:
            for _ in range(CHECKPOINT_TRIES):
                # The first copies the log beside the writers, so the second has little left to do.
                await _run(connection, "PRAGMA wal_checkpoint(PASSIVE)")
                async with database.without_writers():
                    if not (await _run(connection, "PRAGMA wal_checkpoint(TRUNCATE)"))[0][0]:
                        return True
                await asyncio.sleep(BETWEEN_TRIES_SECONDS)
        return False

    async def has_strays(self, words: Collection[str]) -> bool:
        """Whether any of the words is in a page's unused space. Empty the log first."""
        sought, pace = {spelling.encode().lower() for word in words for spelling in (word, word.title())}, Pace()
        async with self._reading:
            self._file = file = self._file or self._path.open("rb", buffering=0)
            file.seek(16)
            page_bytes = int.from_bytes(file.read(2))
            file.seek(0)
            while pages := await asyncio.to_thread(file.read, READ_BYTES):
                unused = _unused(pages, 2**16 if page_bytes == 1 else page_bytes).lower()
                if any(word in unused for word in sought):
                    return True
                await pace.rest()
        return False

    async def rewrite(self, database: Database, *, gives_way: bool) -> bool:
        """VACUUM. False if it gave way to a writer, or failed."""
        try:
            with closing(await asyncio.to_thread(self._connect)) as connection:
                async with database.without_writers() as writer_waits:
                    patient_until = time.monotonic() + PATIENCE_SECONDS
                    if gives_way:
                        connection.set_progress_handler(
                            lambda: writer_waits() and time.monotonic() > patient_until, 10_000
                        )
                    await _run(connection, "VACUUM")
        except sqlite3.Error:
            return False
        return await self.empty_log(database)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
        connection.executescript("PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY").close()
        return connection


async def _run(connection: sqlite3.Connection, sql: str) -> list[tuple[int, ...]]:
    running = asyncio.ensure_future(asyncio.to_thread(lambda: connection.execute(sql).fetchall()))
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        # The connection is about to be closed, which its thread must not live to see.
        connection.interrupt()
        await asyncio.gather(running, return_exceptions=True)
        raise


def _unused(pages: bytes, page_bytes: int) -> bytes:
    """What lies between each table page's cell pointers and its cells; see SQLite's "Database File Format"."""
    gaps = []
    for page in range(0, len(pages) - page_bytes + 1, page_bytes):
        kind, _, cells, content, _ = _LEAF_HEADER.unpack_from(pages, page)
        if kind == _TABLE_LEAF:
            gaps.append(pages[page + _LEAF_HEADER.size + 2 * cells : page + (content or page_bytes)])
    return b"\0".join(gaps)
