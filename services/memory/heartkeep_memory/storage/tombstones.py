"""Digests of the ids of what was forgotten or erased, which keep a retry or a second import from storing it again."""

import zlib
from collections.abc import Iterable

from sqlalchemy import bindparam, select

from heartkeep_memory.storage.records import derived_id
from heartkeep_memory.storage.scope import Scope, among
from heartkeep_memory.storage.tables import tombstones

_DIGESTS = select(tombstones.c.digest).where(tombstones.c.owner == bindparam("owner"))
_AMONG = _DIGESTS.where(among(tombstones.c.digest))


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


async def bury(scope: Scope, digests: Iterable[str], erased: bool = False) -> None:
    """What was only `erased` may come back by restoring an export; what was forgotten may not."""
    whose = owner(scope.user_id)
    rows = [{"owner": whose, "digest": digest, "erased": erased} for digest in set(digests)]
    insert = scope.database.insert(tombstones)
    if rows and erased:
        await scope.connection.execute(insert.on_conflict_do_nothing(), rows)
    elif rows:
        upsert = insert.on_conflict_do_update(index_elements=["owner", "digest"], set_={"erased": False})
        await scope.connection.execute(upsert, rows)


async def buried(scope: Scope, ids: Iterable[str]) -> set[str]:
    """Those of the ids that have a tombstone."""
    by_digest = {of_id(each): each for each in ids}
    return {by_digest[row.digest] for row in await scope.among(_AMONG, list(by_digest), owner=owner(scope.user_id))}


async def forgotten(scope: Scope) -> set[str]:
    return set((await scope.execute(_DIGESTS.where(~tombstones.c.erased), owner=owner(scope.user_id))).scalars())
