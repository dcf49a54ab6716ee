"""A forget says "for good" only when the words are out of the files, and holds nobody up to get there."""

import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager

from tests.support.ana import in_files, transcript
from tests.support.gateway import changed, running_gateway
from tests.support.serving import eventually

SECRET = "I kissed Thaddeus at the party"


def connected(gateway):
    return closing(sqlite3.connect(gateway.backend.settings.data_dir / "heartkeep.db", isolation_level=None))


def rewrites(connection):
    """Each VACUUM raises the schema's version."""
    return connection.execute("PRAGMA schema_version").fetchone()[0]


async def cleared(gateway):
    async def gone():
        return not in_files(gateway, "thaddeus", pattern="heartkeep.db*")

    await eventually(gone)


async def test_a_forget_clears_the_files_without_rewriting_the_database(gateway):
    await gateway.say("My dog is called Pemba")
    with connected(gateway) as database:
        before = rewrites(database)
        for name in ("Thaddeus", "Ignatius", "Peregrine"):
            await gateway.say(f"I kissed {name} at the party")
            assert "for good" in (await gateway.say("forget that"))["response"]
            assert in_files(gateway, name) == []
        assert rewrites(database) == before


async def test_a_stray_copy_in_a_page_is_found_and_cleared(settings):
    async with running_gateway(settings) as gateway:
        await gateway.say(SECRET)
    with closing(sqlite3.connect(settings.data_dir / "heartkeep.db")) as database:
        (root,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'referrals'").fetchone()
    with (settings.data_dir / "heartkeep.db").open("r+b") as file:  # As a page that SQLite rearranged would keep it.
        file.seek((root - 1) * 4096 + 2000)
        file.write(SECRET.encode())
    async with running_gateway(settings) as gateway:
        assert "for good" in (await gateway.say("forget that"))["response"]
        assert in_files(gateway, "thaddeus") == []


async def test_a_backup_delays_the_clearing_and_no_turn(gateway):
    await gateway.say(SECRET)
    with connected(gateway) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM turns").fetchall()
        # Both finish while the backup still reads, and well inside the 10 s that SQLite would wait for it.
        async with asyncio.timeout(8):
            forgot, other = await asyncio.gather(gateway.say("forget that"), gateway.say("Long day", user="ben"))
        assert (forgot["memories_forgotten"], other["stored"]) == (1, True)
        assert "for good" not in forgot["response"]
    await cleared(gateway)


@contextmanager
def files_end_at(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


async def test_a_full_disk_is_no_reason_to_say_for_good(settings):
    async with running_gateway(settings) as gateway:
        await gateway.json("POST", "/api/import", transcript(*[f"walk {n} " * 2000 for n in range(30)], user="ben"))
        await gateway.say(SECRET)
    async with running_gateway(settings) as gateway:
        with files_end_at(2**20):
            turn = await gateway.say("forget that")
            assert (turn["memories_forgotten"], in_files(gateway, "thaddeus")) == (1, ["thaddeus"])
        assert "for good" not in turn["response"]
        await cleared(gateway)


async def test_postgres_keeps_dead_rows_so_nothing_is_promised_of_its_files(settings, postgres_url):
    async with running_gateway(changed(settings, database_url=postgres_url)) as gateway:
        await gateway.say(SECRET)
        turn = await gateway.say("forget that")
    assert (turn["memories_forgotten"], "for good" in turn["response"]) == (1, False)
