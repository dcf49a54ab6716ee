from datetime import datetime, timedelta

from heartkeep.contracts.cards import Page
from heartkeep.contracts.context import Context
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import AwaitedReply, Committed, Compared, Reply, Reviewed, TurnRecord
from heartkeep.contracts.users import Exchange
from heartkeep_memory.affective.service import AffectiveService
from heartkeep_memory.cards import drafts
from heartkeep_memory.cards.comparison import Comparer, Comparison, Told
from heartkeep_memory.storage.activity import note_activity
from heartkeep_memory.storage.transaction import Store
from heartkeep_memory.turns import commit, context, history, replies
from heartkeep_memory.turns.tasks import Consumer


class TurnService:
    def __init__(
        self,
        store: Store,
        comparer: Comparer,
        affective: AffectiveService,
        consumer: Consumer,
        consolidates: bool,
        idle: timedelta,
    ) -> None:
        self._store = store
        self._comparer = comparer
        self._affective = affective
        self._consumer = consumer
        self._consolidates = consolidates
        self._idle = idle

    async def load(
        self, user_id: str, at: datetime, request_id: str | None = None, message: str = "", character: str | None = None
    ) -> Context:
        asked = (request_id, message) if request_id else None
        async with self._store.read(user_id) as scope:
            loaded = await context.load(scope, at, asked, character, self._idle, self._store.installation_id)
        loaded.learning.population = self._affective.population
        return loaded

    async def compare(self, user_id: str, perceived: Perceived, at: datetime) -> Compared:
        found = await self._comparer.compare(user_id, [Told(drafts.stated(perceived), at, perceived.embedding)])
        relations = [(*pair, shares) for pair, shares in found.relations.items()]
        return Compared(relations=relations, card_ids=sorted(found.card_ids))

    async def commit(self, record: TurnRecord) -> Committed:
        if compared := record.compared:
            relations = {(later, earlier): shares for later, earlier, shares in compared.relations}
            comparison = Comparison(relations, set(compared.card_ids))
        else:
            comparison = await self._comparer.compare(record.user_id, commit.to_compare(record))
        async with self._store.transaction(record.user_id) as transaction:
            committed = await commit.commit(transaction, record, comparison, self._consolidates)
            await note_activity(transaction)
        if committed.turn.stored:
            self._consumer.wake(record.user_id)
        committed.events_delayed = transaction.events_delayed
        return committed

    async def replace_reply(self, user_id: str, turn_id: str, reply: Reply) -> None:
        async with self._store.transaction(user_id) as transaction:
            await replies.replace_reply(transaction, turn_id, reply)

    async def awaited_reply(self, user_id: str, turn_id: str) -> AwaitedReply | None:
        async with self._store.read(await self._store.space_of_turn(user_id, turn_id)) as scope:
            return await replies.awaited(scope, turn_id)

    async def keep_own_reply(self, user_id: str, turn_id: str, reviewed: Reviewed) -> bool:
        async with self._store.transaction(user_id) as transaction:
            return await replies.keep_own(transaction, turn_id, reviewed)

    async def history(self, user_id: str, limit: int, cursor: str | None, session_id: str | None) -> Page[Exchange]:
        async with self._store.read(user_id) as scope:
            return await history.page(scope, limit, cursor, session_id)
