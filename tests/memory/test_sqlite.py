import asyncio
import errno
import os
import sqlite3
import threading
from contextlib import closing

import pytest
from sqlalchemy import column, literal_column, select, table, text

from heartkeep.problems import Unavailable
from heartkeep_memory.storage.database import FILE_NAME, open_database
from heartkeep_memory.storage.sqlite import CHECKPOINT_PAGES

SYNC = "heartkeep_memory.storage.sqlite._sync_data"
NUMBERS = table("numbers", column("n"))
COUNTING = "(WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {}) SELECT max(n) FROM c)"


@pytest.fixture
async def database(settings):
    async with open_database(settings) as opened:
        async with opened.write() as connection:
            await connection.execute(text("CREATE TABLE numbers (n INTEGER UNIQUE)"))
        yield opened


@pytest.fixture
def rival(database, settings):
    with closing(sqlite3.connect(settings.data_dir / FILE_NAME, isolation_level=None, timeout=0)) as connection:
        yield connection


async def define(connection, name, function):
    await connection.run_sync(lambda plain: plain.connection.driver_connection.create_function(name, 0, function))


async def add(database, number):
    async with database.write() as connection:
        await connection.execute(NUMBERS.insert().values(n=number))


async def test_rows_outlive_their_connection(database):
    async with database.write() as connection:
        added = await connection.execute(NUMBERS.insert(), [{"n": n} for n in (1, 2, 3)])
        deleted = await connection.execute(NUMBERS.delete().where(NUMBERS.c.n > 1).returning(NUMBERS.c.n))
    async with database.read() as connection:
        left = await connection.scalars(select(NUMBERS))
    assert (added.rowcount, sorted(deleted), list(left)) == (3, [(2,), (3,)], [1])


@pytest.mark.parametrize(("rows", "ends_on_the_loop"), [(1, True), (100_000, False)])
async def test_a_long_read_leaves_the_event_loop_and_spares_its_transaction(
    database, rival, monkeypatch, rows, ends_on_the_loop
):
    monkeypatch.setattr("heartkeep_memory.storage.sqlite.LOOP_SECONDS", 0)
    async with database.write() as connection:
        await define(connection, "thread", threading.get_ident)
        await connection.execute(NUMBERS.insert().values(n=7))
        query = select(literal_column(COUNTING.format(rows)), literal_column("thread()"))
        counted, thread = (await connection.execute(query)).one()
    assert (counted, thread == threading.get_ident()) == (rows, ends_on_the_loop)
    assert rival.execute("SELECT n FROM numbers").fetchall() == [(7,)]


async def test_a_writer_waits_for_another_program_without_holding_up_the_loop(database, rival):
    rival.execute("BEGIN IMMEDIATE")
    waiting = asyncio.create_task(add(database, 7))
    await asyncio.sleep(0.05)
    assert not waiting.done()
    rival.commit()
    await waiting
    assert rival.execute("SELECT n FROM numbers").fetchall() == [(7,)]


async def test_a_lock_that_is_never_released_is_named(settings, rival, monkeypatch):
    monkeypatch.setattr("heartkeep_memory.storage.database.WAIT_SECONDS", 0)
    rival.execute("BEGIN IMMEDIATE")
    async with open_database(settings) as database:
        with pytest.raises(Unavailable, match="locked by another writer"):
            await add(database, 7)


async def test_a_writer_that_is_cancelled_twice_waits_for_its_thread_and_then_rolls_back(database, rival):
    began, release = threading.Event(), threading.Event()

    async def write():
        async with database.write() as connection:
            await define(connection, "held", lambda: began.set() or release.wait())
            await connection.execute(text("INSERT INTO numbers VALUES (held())"))

    writing = asyncio.create_task(write())
    await asyncio.to_thread(began.wait)
    for _ in range(2):
        writing.cancel()
        await asyncio.sleep(0.01)
    was_done = writing.done()
    release.set()
    await asyncio.wait([writing])
    assert (was_done, writing.cancelled()) == (False, True)
    rival.execute("BEGIN IMMEDIATE")
    assert rival.execute("SELECT n FROM numbers").fetchall() == []


async def test_a_write_ends_once_the_log_is_on_disk_and_holds_up_no_other_writer_meanwhile(
    database, settings, rival, monkeypatch
):
    began, release, synced = threading.Event(), threading.Event(), []

    def slow_disk(handle):
        synced.append(os.fstat(handle).st_ino)
        began.set()
        release.wait()

    monkeypatch.setattr(SYNC, slow_disk)
    first = asyncio.create_task(add(database, 1))
    await asyncio.to_thread(began.wait)
    committed = rival.execute("SELECT n FROM numbers").fetchall()
    async with database.write(durable=False) as connection:
        await connection.execute(NUMBERS.insert().values(n=2))
    was_done = first.done()
    release.set()
    await first
    assert (committed, was_done) == ([(1,)], False)
    assert synced == [(settings.data_dir / f"{FILE_NAME}-wal").stat().st_ino]


async def test_a_disk_that_fails_to_take_the_log_is_named(database, monkeypatch):
    def failing_disk(_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(SYNC, failing_disk)
    with pytest.raises(Unavailable, match="the disk failed"):
        await add(database, 1)


async def test_brief_writes_alone_do_not_let_the_log_grow(database, settings):
    for number in range(CHECKPOINT_PAGES * 2):
        async with database.write(durable=False) as connection:
            await connection.execute(NUMBERS.insert().values(n=number))
    assert (settings.data_dir / f"{FILE_NAME}-wal").stat().st_size < 1.5 * CHECKPOINT_PAGES * 4096
