from datetime import datetime

from heartkeep.contracts.cards import Card, CardEdit, Page
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.vocabulary import CardKind, CardStatus
from heartkeep.problems import Conflict
from heartkeep_memory.cards import edits, repository
from heartkeep_memory.cards.comparison import Comparer
from heartkeep_memory.cards.views import to_card
from heartkeep_memory.storage.paging import number_in, page_of
from heartkeep_memory.storage.transaction import Store


class CardService:
    def __init__(self, store: Store, comparer: Comparer) -> None:
        self._store = store
        self._comparer = comparer

    async def page(
        self, user_id: str, kind: CardKind | None, status: CardStatus | None, limit: int, cursor: str | None
    ) -> Page[Card]:
        async with self._store.read(user_id) as scope:
            found = await repository.listed(scope, kind, status, number_in(cursor) if cursor else None, limit + 1)
        rows, following = page_of(found, limit, lambda row: str(row.position))
        return Page[Card](items=[to_card(row) for row in rows], next=following)

    async def add(self, user_id: str, edit: CardEdit, perceived: Perceived, at: datetime) -> Card:
        comparison = await self._comparer.compare(user_id, [edits.told(edit, perceived, at)])
        async with self._store.transaction(user_id, create=True) as transaction:
            if not transaction.user.settings.memory_enabled:
                raise Conflict("memory_enabled: memory is off for this user, so no card can be added")
            card = await edits.add(transaction, edit, perceived, at, comparison)
            transaction.announce("memory.saved", at, memory_id=card.id)
        return to_card(card)
