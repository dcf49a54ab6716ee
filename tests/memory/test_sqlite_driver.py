import asyncio
import sqlite3

import pytest

from heartkeep_memory.sqlite_driver import Connection


@pytest.fixture
async def connection(tmp_path):
    async with Connection(str(tmp_path / "test.db"), isolation_level=None) as opened:
        await opened.cursor().execute("CREATE TABLE numbers (n INTEGER UNIQUE)")
        yield opened


async def test_a_cursor_keeps_its_rows_and_counts(connection):
    cursor = connection.cursor()
    await cursor.executemany("INSERT INTO numbers VALUES (?)", [(1,), (2,), (3,)])
    assert (cursor.rowcount, cursor.description) == (3, None)
    await cursor.execute("DELETE FROM numbers WHERE n > ? RETURNING n", (1,))
    assert (cursor.rowcount, cursor.description[0][0]) == (2, "n")
    assert sorted(await cursor.fetchall()) == [(2,), (3,)]


async def test_a_failed_statement_raises_and_its_transaction_rolls_back(connection):
    cursor = connection.cursor()
    await cursor.execute("BEGIN IMMEDIATE")
    with pytest.raises(sqlite3.IntegrityError):
        await cursor.executemany("INSERT INTO numbers VALUES (?)", [(1,), (1,)])
    await connection.rollback()
    await cursor.execute("SELECT n FROM numbers")
    assert await cursor.fetchall() == []


async def test_a_rollback_ends_a_transaction_that_a_cancelled_statement_had_yet_to_open(connection, tmp_path):
    async with Connection(str(tmp_path / "test.db"), isolation_level=None) as rival:
        await rival.cursor().execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(connection.cursor().execute("BEGIN IMMEDIATE"))
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
        await asyncio.gather(connection.rollback(), rival.rollback())
    await connection.cursor().execute("SELECT 1")
    assert not connection.in_transaction
