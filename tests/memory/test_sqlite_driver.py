import asyncio
import sqlite3
import threading

import pytest

from heartkeep_memory.storage.sqlite_driver import Connection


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
        await asyncio.sleep(0.05)
        waiting.cancel()
        await asyncio.wait([waiting])
        await asyncio.gather(connection.rollback(), rival.rollback())
    await connection.cursor().execute("SELECT 1")
    assert not connection.in_transaction


@pytest.mark.parametrize(("rows", "ends_on_the_loop"), [(1, True), (1_000_000, False)])
async def test_a_long_read_leaves_the_event_loop_and_spares_its_transaction(
    connection, monkeypatch, rows, ends_on_the_loop
):
    monkeypatch.setattr("heartkeep_memory.storage.sqlite_driver.LOOP_SECONDS", 0)
    await connection.create_function("thread", 0, threading.get_ident)
    cursor = connection.cursor()
    await cursor.execute("BEGIN IMMEDIATE")
    await cursor.execute("INSERT INTO numbers VALUES (7)")
    counting = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < ?) SELECT max(n) FROM c"
    await cursor.execute(f"SELECT ({counting}), thread()", (rows,))
    [(counted, thread)] = await cursor.fetchall()
    assert (counted, thread == threading.get_ident()) == (rows, ends_on_the_loop)
    await connection.commit()
    await cursor.execute("SELECT n FROM numbers")
    assert await cursor.fetchall() == [(7,)]


async def test_a_transaction_waits_for_another_writer_without_holding_up_the_loop(connection, tmp_path):
    async with Connection(str(tmp_path / "test.db"), isolation_level=None) as rival:
        await rival.cursor().execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(connection.cursor().execute("BEGIN IMMEDIATE"))
        await asyncio.sleep(0.05)
        assert not waiting.done()
        await rival.commit()
        await waiting
    assert connection.in_transaction
