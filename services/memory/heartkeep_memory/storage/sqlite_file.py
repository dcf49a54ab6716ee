"""Clearing deleted text out of SQLite's files.

`secure_delete` zeroes a row, but not its copies in the write-ahead log, nor those that a page split once left behind.
Only VACUUM clears the latter. It rewrites the file while writers wait, so a large file is left to the sweeper.
"""

import logging

from heartkeep.problems import Unavailable
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.transaction import Transaction

DUE = "scrub_due"
INLINE_BYTES = 64 * 2**20

log = logging.getLogger(__name__)


async def mark_due(transaction: Transaction) -> None:
    """In the transaction that deletes, so that a crash does not lose the debt."""
    if transaction.database.is_sqlite:
        await transaction.database.put_meta(transaction.connection, DUE, "yes")


async def scrub(database: Database, inline: bool = False) -> None:
    """Never fails: the deletion is already committed, and the sweeper tries again."""
    try:
        if database.is_sqlite and await database.get_meta(DUE):
            await _scrub(database, inline)
    except Unavailable as failure:
        log.warning("Scrubbing the database file will be tried again: %s", failure.detail)


async def _scrub(database: Database, inline: bool) -> None:
    async with database.alone() as connection:
        run = connection.exec_driver_sql
        size = (await run("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")).scalar_one()
        thorough = not inline or size <= INLINE_BYTES
        if thorough:
            await run("VACUUM")
        blocked = (await run("PRAGMA wal_checkpoint(TRUNCATE)")).scalar_one()
        if thorough and not blocked:
            await database.drop_meta(connection, DUE)
