from datetime import datetime, timedelta

from heartkeep.contracts.cards import Page
from heartkeep.contracts.context import Context
from heartkeep.contracts.requests import Committed, Reply, TurnRecord
from heartkeep.contracts.users import Exchange
from heartkeep_memory.affective.service import AffectiveService
from heartkeep_memory.extraction.tasks import Extractor
from heartkeep_memory.storage.paging import number_in, page_of
from heartkeep_memory.storage.transaction import Store
from heartkeep_memory.turns import commit, context, repository


class TurnService:
    def __init__(self, store: Store, affective: AffectiveService, extractor: Extractor, idle: timedelta) -> None:
        self._store = store
        self._affective = affective
        self._extractor = extractor
        self._idle = idle

    async def load(self, user_id: str, at: datetime, request_id: str | None = None) -> Context:
        async with self._store.read(user_id) as scope:
            return await context.load(scope, at, request_id, self._idle, self._affective.population)

    async def commit(self, record: TurnRecord) -> Committed:
        async with self._store.transaction(record.user_id) as transaction:
            committed = await commit.commit(transaction, record, self._extractor.is_on)
        self._extractor.wake()
        return committed

    async def replace_reply(self, user_id: str, turn_id: str, reply: Reply) -> None:
        async with self._store.transaction(user_id) as transaction:
            await commit.replace_reply(transaction, turn_id, reply)

    async def history(self, user_id: str, limit: int, cursor: str | None, session_id: str | None) -> Page[Exchange]:
        async with self._store.read(user_id) as scope:
            found = await repository.listed(scope, session_id, number_in(cursor) if cursor else None, limit + 1)
        rows, following = page_of(found, limit, lambda row: str(row.number))
        return Page[Exchange](items=[Exchange.model_validate(row._asdict()) for row in rows], next=following)
