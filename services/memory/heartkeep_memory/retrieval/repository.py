from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Executable, bindparam, false, func, select, tuple_, update

from heartkeep.contracts.reading import Embedding
from heartkeep_memory.retrieval.corpus import COLUMNS_READ
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import MOST, USER, among, batches, mine, reading, writing
from heartkeep_memory.storage.tables import cards, users

KEYS_PAGE = 5000

_OWNERS = users.alias()
_USER = select(*users.c["revision", "epoch"], *_OWNERS.c["ablation", "settings"]).where(
    users.c.id == USER, _OWNERS.c.id == func.coalesce(users.c.owner_id, users.c.id)
)
_CARDS = select(*cards.c[COLUMNS_READ]).where(mine(cards))
_PAGE = _CARDS.where(cards.c.position > bindparam("after")).order_by(cards.c.position).limit(MOST)
# Unordered, or SQLite would walk all of the user's cards by position.
_CHANGED = _CARDS.where(cards.c.revision > bindparam("since"))
_WAITING = cards.c.indexed == false()
_IDS = select(cards.c.id).where(mine(cards))
_UNINDEXED, _EXISTING = _IDS.where(_WAITING), _IDS.where(among(cards.c.id))
_PENDING = select(*cards.c["id", "text", "encoder", "vector"]).where(mine(cards), _WAITING).limit(MOST)
# By its text as well, so that a card which was reworded meanwhile stays pending.
_UNCHANGED = update(cards).where(mine(cards), cards.c.id == bindparam("card"), cards.c.text == bindparam("words"))
_MARK = _UNCHANGED.values(indexed=True, catalogued=cards.c.catalogued)
_MARK_EMBEDDED = _MARK.values(encoder=bindparam("name"), vector=bindparam("bytes"))
_UNMARK = update(cards).where(mine(cards)).values(indexed=False, catalogued=cards.c.catalogued)


async def standing(database: Database, user_id: str) -> Any:
    """The user's revision, epoch, switches and settings; None for an unknown user."""
    return next(iter(await _fetch(database, user_id, _USER)), None)


async def cards_after(database: Database, user_id: str, position: int, most: int) -> list[Any]:
    return await _fetch(database, user_id, _PAGE, after=position, most=most)


async def cards_changed(database: Database, user_id: str, since_revision: int) -> list[Any]:
    return await _fetch(database, user_id, _CHANGED, since=since_revision)


async def keys_of(database: Database, user_id: str) -> list[Any]:
    return await _fetch(database, user_id, _IDS.add_columns(cards.c.user_id))


async def unindexed_ids(database: Database, user_id: str) -> list[str]:
    return [row.id for row in await _fetch(database, user_id, _UNINDEXED)]


async def unindexed(database: Database, user_id: str, most: int) -> list[Any]:
    return await _fetch(database, user_id, _PENDING, most=most)


async def mark_indexed(database: Database, user_id: str, indexed: Sequence[tuple[Any, Embedding | None]]) -> set[str]:
    """Each row comes with the vector that had to be made for it, if any. Gives the ids that no longer exist."""
    keyed = [({"card": row.id, "words": row.text}, made) for row, made in indexed]
    ids = [row.id for row, _ in indexed]
    async with writing(database, user_id, durable=False) as scope:
        await scope.each(_MARK, [key for key, made in keyed if made is None])
        await scope.each(
            _MARK_EMBEDDED, [key | {"name": made.encoder, "bytes": made.vector} for key, made in keyed if made]
        )
        return set(ids) - {row.id for row in await scope.among(_EXISTING, ids)}


async def mark_unindexed(database: Database, user_id: str, card_ids: Sequence[str] | None) -> None:
    """These cards, or all of the user's. Nothing is written unless some exist."""
    async with reading(database, user_id) as scope:
        found = (await scope.execute(_IDS)).all() if card_ids is None else await scope.among(_EXISTING, card_ids)
    if found:
        async with writing(database, user_id) as scope:
            await scope.among(_UNMARK.where(among(cards.c.id)), [row.id for row in found])


async def epochs(database: Database, user_ids: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for batch in batches(user_ids):
        async with database.read() as connection:
            rows = await connection.execute(select(users.c.id, users.c.epoch).where(users.c.id.in_(batch)))
        found |= {row.id: row.epoch for row in rows}
    return found


async def users_with_unindexed(database: Database) -> list[str]:
    async with database.read() as connection:
        return list(await connection.scalars(select(cards.c.user_id).where(_WAITING).distinct()))


async def count_cards(database: Database) -> int:
    async with database.read() as connection:
        return await connection.scalar(select(func.count()).select_from(cards)) or 0


async def every_key(database: Database) -> AsyncIterator[Sequence[Any]]:
    """The user and id of everyone's cards, a page at a time."""
    keys = select(cards.c.user_id, cards.c.id).order_by(cards.c.user_id, cards.c.id).limit(KEYS_PAGE)
    after = ("", "")
    while True:
        async with database.read() as connection:
            page = (await connection.execute(keys.where(tuple_(cards.c.user_id, cards.c.id) > after))).all()
        if not page:
            return
        yield page
        after = (page[-1].user_id, page[-1].id)


async def _fetch(database: Database, user_id: str, statement: Executable, **values: object) -> list[Any]:
    async with reading(database, user_id) as scope:
        return list(await scope.execute(statement, **values))
