from datetime import datetime

from sqlalchemy import exists, select

from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import batches
from heartkeep_memory.storage.tables import reviews, unread_texts, users, watches

_IS_BEING_IMPORTED = exists().where(unread_texts.c.user_id == users.c.id)
_OWNERS = select(users.c.id).where(users.c.owner_id.is_(None), ~_IS_BEING_IMPORTED).order_by(users.c.heard_at)


async def silent_since(database: Database, since: datetime, most: int, user_id: str | None = None) -> list[str]:
    silent = _OWNERS.where(users.c.heard_at < since).limit(most)
    async with database.read() as connection:
        return list(await connection.scalars(silent if user_id is None else silent.where(users.c.id == user_id)))


async def drop_lone_reviews(database: Database, since: datetime) -> None:
    """Not while there is a watch, whose spell may be going on."""
    is_known = exists().where(users.c.id == reviews.c.user_id) | exists().where(watches.c.user_id == reviews.c.user_id)
    async with database.read() as connection:
        lone = (await connection.scalars(select(reviews.c.id).where(reviews.c.waiting_since < since, ~is_known))).all()
    for ids in batches(lone):
        async with database.write() as connection:
            await connection.execute(reviews.delete().where(reviews.c.id.in_(ids)))
