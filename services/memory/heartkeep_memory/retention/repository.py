from datetime import datetime

from sqlalchemy import exists, select

from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.tables import unread_texts, users

_IS_BEING_IMPORTED = exists().where(unread_texts.c.user_id == users.c.id)
_OWNERS = select(users.c.id).where(users.c.owner_id.is_(None), ~_IS_BEING_IMPORTED).order_by(users.c.heard_at)


async def silent_since(database: Database, since: datetime, most: int, user_id: str | None = None) -> list[str]:
    silent = _OWNERS.where(users.c.heard_at < since).limit(most)
    async with database.read() as connection:
        return list(await connection.scalars(silent if user_id is None else silent.where(users.c.id == user_id)))
