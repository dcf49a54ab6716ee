from datetime import datetime
from typing import Any

from heartkeep.contracts.cards import Card, CardEdit, Page
from heartkeep.contracts.characters import character_of
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.vocabulary import CardKind, CardStatus
from heartkeep.problems import Conflict
from heartkeep_memory.cards import edits, repository
from heartkeep_memory.cards.comparison import Comparer
from heartkeep_memory.cards.views import to_card
from heartkeep_memory.storage.activity import note_activity
from heartkeep_memory.storage.paging import number_in, page_of
from heartkeep_memory.storage.transaction import Store


class CardService:
    def __init__(self, store: Store, comparer: Comparer) -> None:
        self._store = store
        self._comparer = comparer

    async def page(
        self, user_id: str, kind: CardKind | None, status: CardStatus | None, limit: int, cursor: str | None
    ) -> Page[Card]:
        start, _, position = (cursor or "").rpartition("/")
        found: list[tuple[str, Any]] = []
        for space in await self._store.spaces(user_id):
            if (character := character_of(space) or "") >= start and len(found) <= limit:
                before = number_in(position) if cursor and character == start else None
                async with self._store.read(space) as scope:
                    rows = await repository.listed(scope, kind, status, before, limit + 1 - len(found))
                found += ((character, row) for row in rows)
        shown, following = page_of(found, limit, lambda one: f"{one[0]}/{one[1].position}".lstrip("/"))
        items = [to_card(row).model_copy(update={"character": character or None}) for character, row in shown]
        return Page[Card](items=items, next=following)

    async def by_ids(self, user_id: str, card_ids: list[str]) -> list[Card]:
        async with self._store.read(user_id) as scope:
            return list(map(to_card, await repository.rows(scope, card_ids)))

    async def add(self, user_id: str, edit: CardEdit, perceived: Perceived, at: datetime) -> Card:
        comparison = await self._comparer.compare(user_id, [edits.told(edit, perceived, at)])
        async with self._store.transaction(user_id, create=True) as transaction:
            if not transaction.user.settings.memory_enabled:
                raise Conflict("memory_enabled: memory is off for this user, so no card can be added")
            card = await edits.add(transaction, edit, perceived, at, comparison)
            transaction.announce("memory.saved", at, memory_id=card.id)
            await note_activity(transaction)
        return to_card(card)
