"""Digests of the ids of what was forgotten or erased, which keep a retry or a second import from storing it again."""

import zlib
from collections.abc import Iterable

from sqlalchemy import select

from heartkeep_memory.cards.repository import batches
from heartkeep_memory.storage.records import derived_id
from heartkeep_memory.storage.tables import tombstones
from heartkeep_memory.storage.transaction import Account


def owner(user_id: str) -> str:
    return derived_id("owner", user_id)


def of_id(turn_or_card_id: str) -> str:
    return derived_id("id", turn_or_card_id)


def of_request(request_id: str, message: str) -> str:
    """With the message, so that a client which counts its requests from 1 again is not taken to be retrying."""
    return derived_id("request", request_id, checksum(message))


def checksum(text: str) -> int:
    """Enough of a text to tell two apart, and too little to find it from a tombstone."""
    return zlib.crc32(text.encode(errors="replace")) & 0xFFFF


async def bury(account: Account, digests: Iterable[str], erased: bool = False) -> None:
    """What was only `erased` may come back by restoring an export; what was forgotten may not."""
    whose = owner(account.user.id)
    rows = [{"owner": whose, "digest": digest, "erased": erased} for digest in set(digests)]
    insert = account.database.insert(tombstones)
    if rows and erased:
        await account.connection.execute(insert.on_conflict_do_nothing(), rows)
    elif rows:
        upsert = insert.on_conflict_do_update(index_elements=["owner", "digest"], set_={"erased": False})
        await account.connection.execute(upsert, rows)


async def buried(account: Account, ids: Iterable[str]) -> set[str]:
    """Those of the ids that have a tombstone."""
    by_digest = {of_id(each): each for each in ids}
    found: set[str] = set()
    for batch in batches(list(by_digest)):
        query = select(tombstones.c.digest).where(
            tombstones.c.owner == owner(account.user.id), tombstones.c.digest.in_(batch)
        )
        found.update(by_digest[digest] for digest in await account.connection.scalars(query))
    return found


async def forgotten(account: Account) -> set[str]:
    query = select(tombstones.c.digest).where(tombstones.c.owner == owner(account.user.id), ~tombstones.c.erased)
    return set(await account.connection.scalars(query))
