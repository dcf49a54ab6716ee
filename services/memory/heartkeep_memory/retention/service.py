from datetime import datetime

from heartkeep_memory.retention import repository
from heartkeep_memory.storage.activity import note_activity
from heartkeep_memory.storage.transaction import Store


class RetentionService:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def silent_users(self, since: datetime, limit: int) -> list[str]:
        return await repository.silent_since(self._store.database, since, limit)

    async def is_silent(self, user_id: str, since: datetime) -> bool:
        return bool(await repository.silent_since(self._store.database, since, 1, user_id))

    async def note_activity(self, user_id: str) -> None:
        async with self._store.transaction(user_id) as transaction:
            await note_activity(transaction)

    async def drop_lone_reviews(self, since: datetime) -> None:
        await repository.drop_lone_reviews(self._store.database, since)
