"""Digests of what was forgotten or erased, which keep a retry or a second import from storing it again."""

import zlib
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import bindparam, select

from heartkeep.contracts.base import checksum
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import derived_id
from heartkeep_memory.storage.scope import Scope, among
from heartkeep_memory.storage.tables import erasures, token_endings, tombstones

ERASED_AT = select(erasures.c.at).where(erasures.c.owner == bindparam("owner"))
TOKENS_ENDED_AT = select(token_endings.c.at).where(token_endings.c.owner == bindparam("owner"))

_DIGESTS = select(tombstones.c.digest).where(tombstones.c.owner == bindparam("owner"))
_AMONG = _DIGESTS.where(among(tombstones.c.digest))


def owner(user_id: str) -> str:
    return derived_id("owner", user_id)


def of_id(turn_or_card_id: str) -> str:
    return derived_id("id", turn_or_card_id)


def of_wording(turn_or_card_id: str, text: str) -> str:
    """For a message, reply or card that lost some of its words: its former wording must not return."""
    return derived_id("wording", turn_or_card_id, checksum(text))


def of_any_wording(card_id: str) -> str:
    """For a fact that a model reworded: an export may hold it as it was before that."""
    return derived_id("wordings", card_id)


def of_text(text: str) -> str:
    """For an import that has the message in another place. It could confirm an exact guess, and no more."""
    return derived_id("text", zlib.crc32(" ".join(text.lower().split()).encode(errors="replace")))


def of_request(request_id: str, message_checksum: int | None) -> str:
    """With the message, so that a client which counts its requests from 1 again is not taken to be retrying."""
    return derived_id("request", request_id, checksum("") if message_checksum is None else message_checksum)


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


async def buried(scope: Scope, digests: Iterable[str]) -> set[str]:
    return {row.digest for row in await scope.among(_AMONG, list(digests), owner=owner(scope.user_id))}


async def forgotten(scope: Scope) -> set[str]:
    return set((await scope.execute(_DIGESTS.where(~tombstones.c.erased), owner=owner(scope.user_id))).scalars())


async def note_erasure(scope: Scope, at: datetime) -> None:
    row = scope.database.insert(erasures).values(owner=owner(scope.user_id), at=at)
    await scope.connection.execute(row.on_conflict_do_update(index_elements=["owner"], set_={"at": row.excluded.at}))
    await end_tokens(scope, at)


async def erased_since(database: Database, user_ids: Iterable[str], since: datetime) -> list[str]:
    async with database.read() as connection:
        owners = set(await connection.scalars(select(erasures.c.owner).where(erasures.c.at > since)))
    return [user_id for user_id in user_ids if owner(user_id) in owners] if owners else []


async def erased_at(scope: Scope) -> datetime | None:
    at: datetime | None = (await scope.execute(ERASED_AT, owner=owner(scope.owner.user_id))).scalar()
    return at


async def end_tokens(scope: Scope, at: datetime) -> None:
    """A call that arrives late brings no token back."""
    row = scope.database.insert(token_endings).values(owner=owner(scope.user_id), at=at)
    later = row.on_conflict_do_update(index_elements=["owner"], set_={"at": at}, where=token_endings.c.at < at)
    await scope.connection.execute(later)


async def tokens_ended_at(scope: Scope) -> datetime | None:
    at: datetime | None = (await scope.execute(TOKENS_ENDED_AT, owner=owner(scope.user_id))).scalar()
    return at
