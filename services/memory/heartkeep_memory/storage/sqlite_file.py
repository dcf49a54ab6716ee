"""Clearing deleted text out of SQLite's files, without making a writer wait.

`secure_delete` zeroes a deleted row. Its copies in the write-ahead log go when the log is emptied. Now and then a page
that SQLite rearranged also keeps a stray copy in its unused middle, and only VACUUM, which rewrites the whole file,
clears that.
"""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import closing
from io import FileIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from heartkeep.runtime.pacing import Pace
from heartkeep_memory.storage.database import Database

CHECKPOINT_TRIES = 8
BETWEEN_TRIES_SECONDS = 0.015
PATIENCE_SECONDS = 0.02
"""How long a VACUUM may go on before it gives way to a writer."""
READ_BYTES = 2**20
SCANNED_BYTES = 16 * READ_BYTES
"""In one trip to a thread."""

_TABLE_LEAF = 13
_LEAF_HEADER = np.dtype([("kind", "u1"), ("free", ">u2"), ("cells", ">u2"), ("content", ">u2"), ("fragments", "u1")])


class SqliteFile:
    """Close it after the database: closing any handle on the file drops the process's locks on it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: FileIO | None = None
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
        sought = {spelling.encode().lower() for word in words for spelling in (word, word.title())}
        async with self._reading:
            self._file = self._file or self._path.open("rb", buffering=0)
            leftovers, pace = _leftovers(self._file), Pace()
            while (some := await asyncio.to_thread(next, leftovers, None)) is not None:
                if some and any(word in some for word in sought):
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


def _leftovers(file: FileIO) -> Iterator[bytes]:
    """What is not zeroes in the unused space of the file's pages, in lower case, `SCANNED_BYTES` at a time."""
    file.seek(16)
    stated = int.from_bytes(file.read(2))
    page_bytes, buffer, found = 2**16 if stated == 1 else stated, bytearray(READ_BYTES), []
    file.seek(0)
    while read := file.readinto(buffer):
        found.append(_squeezed(_unused(np.frombuffer(buffer, np.uint8, read - read % page_bytes), page_bytes)))
        if file.tell() % SCANNED_BYTES == 0:
            yield b"\0".join(found).lower()
            found = []
    yield b"\0".join(found).lower()


def _unused(pages: NDArray[np.uint8], page_bytes: int) -> bytes:
    """What lies between each table page's cell pointers and its cells; see SQLite's "Database File Format"."""
    headers = np.ndarray(len(pages) // page_bytes, _LEAF_HEADER, pages, strides=page_bytes)
    leaves = np.flatnonzero(headers["kind"] == _TABLE_LEAF)
    cells, content = (headers[field][leaves].astype(np.intp) for field in ("cells", "content"))
    starts = leaves * page_bytes + _LEAF_HEADER.itemsize + 2 * cells
    ends = leaves * page_bytes + np.where(content, content, page_bytes)
    bounds = np.minimum(np.column_stack([starts, ends]).ravel(), len(pages) - 1)
    used = np.maximum.reduceat(pages, bounds)[::2] > 0
    gaps = zip(starts[used].tolist(), ends[used].tolist(), strict=True)
    return b"\0".join(pages[start:end].data for start, end in gaps)


def _squeezed(unused: bytes) -> bytes:
    """With one zero for each run of them. A row that changes size leaves a few stale bytes among many zeroes."""
    every = np.frombuffer(unused, np.uint8)
    kept = every != 0
    kept[1:] |= every[:-1] != 0
    return np.compress(kept, every).tobytes()
