from datetime import datetime, timedelta

from heartkeep.contracts.base import storable
from heartkeep.contracts.cards import Page
from heartkeep.contracts.outreach import Opener
from heartkeep.contracts.users import Session
from heartkeep.problems import Invalid
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.sessions import lifecycle, repository
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.activity import note_activity
from heartkeep_memory.storage.paging import BAD_CURSOR, page_of
from heartkeep_memory.storage.scope import Scope
from heartkeep_memory.storage.transaction import Store


class SessionService:
    def __init__(self, store: Store, idle: timedelta) -> None:
        self._store = store
        self._idle = idle

    async def open(self, user_id: str, at: datetime, used_card_ids: list[str]) -> str:
        async with self._store.transaction(user_id, create=True) as transaction:
            session_id = lifecycle.next_id(
                transaction.user, self._store.installation_id, await tombstones.erased_at(transaction)
            )
            await lifecycle.start(transaction, session_id, at)
            await note_activity(transaction)
            await cards.note_use(transaction, used_card_ids, at)
        return session_id

    async def keep_opener(self, user_id: str, opener: Opener, at: datetime) -> None:
        async with self._store.transaction(user_id) as transaction:
            transaction.user.opener = opener.text
            await cards.note_use(transaction, [card.id for card in opener.memories_used], at)

    async def end(self, user_id: str, at: datetime) -> str | None:
        ended = []
        for space in await self._store.spaces(user_id):
            async with self._store.transaction(space) as transaction:
                ended.append(await lifecycle.end(transaction, at))
        return next(filter(None, ended), None)

    async def idle_users(self, now: datetime, limit: int) -> list[str]:
        return await repository.users_silent_since(self._store.database, now - self._idle, limit)

    async def end_if_idle(self, user_id: str, now: datetime) -> None:
        async with self._store.transaction(user_id) as transaction:
            if transaction.user.touched_at and transaction.user.touched_at <= now - self._idle:
                await lifecycle.end(transaction)

    async def page(self, user_id: str, limit: int, cursor: str | None) -> Page[Session]:
        async with self._store.read(user_id) as scope:
            found = await repository.listed(scope, await _place_of(scope, cursor) if cursor else None, limit + 1)
        rows, following = page_of(found, limit, lambda row: row.id.encode().hex())
        return Page[Session](items=[Session(session_id=row.id, **row._asdict()) for row in rows], next=following)


async def _place_of(scope: Scope, cursor: str) -> tuple[datetime, str]:
    try:
        session_id = storable(bytes.fromhex(cursor).decode())
        return (await repository.starts(scope, [session_id]))[session_id], session_id
    except (ValueError, KeyError):
        raise Invalid(BAD_CURSOR) from None
