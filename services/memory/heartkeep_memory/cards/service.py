from collections.abc import Awaitable, Callable, Collection
from datetime import datetime
from typing import Any

from heartkeep.contracts.cards import Card, CardEdit, Page, Sought
from heartkeep.contracts.characters import character_of
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.vocabulary import CardKind, CardStatus
from heartkeep.problems import Conflict
from heartkeep.runtime.pacing import Pace
from heartkeep_memory.cards import edits, repository
from heartkeep_memory.cards.comparison import Comparer
from heartkeep_memory.cards.typed_words import holding
from heartkeep_memory.cards.views import to_card
from heartkeep_memory.storage.activity import note_activity
from heartkeep_memory.storage.paging import number_in, page_of
from heartkeep_memory.storage.transaction import Store

SCANNED_AT_ONCE = 200

Relevant = Callable[[str, Sought], Awaitable[Collection[str]]]
"""The ids of the cards in a space that are about what is sought."""


class CardService:
    def __init__(self, store: Store, comparer: Comparer, relevant: Relevant) -> None:
        self._relevant = relevant
        self._store = store
        self._comparer = comparer

    async def page(
        self,
        user_id: str,
        kind: CardKind | None,
        status: CardStatus | None,
        limit: int,
        cursor: str | None,
        sought: Sought | None = None,
        card_ids: list[str] | None = None,
    ) -> Page[Card]:
        start, _, position = (cursor or "").rpartition("/")
        found: list[tuple[str, Any]] = []
        for space in await self._store.spaces(user_id):
            if (character := character_of(space) or "") < start or len(found) > limit:
                continue
            before = number_in(position) if cursor and character == start else None
            matches, pace = await self._matching(space, sought), Pace()
            while len(found) <= limit:
                most = SCANNED_AT_ONCE if sought else limit + 1 - len(found)
                async with self._store.read(space) as scope:
                    rows = await repository.listed(scope, kind, status, before, most, card_ids)
                found += [(character, row) async for row in pace.over(rows) if matches(row)]
                if len(rows) < most:
                    break
                before = rows[-1].position
        shown, following = page_of(found, limit, lambda one: f"{one[0]}/{one[1].position}".lstrip("/"))
        items = [to_card(row).model_copy(update={"character": character or None}) for character, row in shown]
        return Page[Card](items=items, next=following)

    async def _matching(self, space: str, sought: Sought | None) -> Callable[[Any], bool]:
        if sought is None:
            return lambda _: True
        relevant, holds = await self._relevant(space, sought), holding(sought.words)
        return lambda row: row.id in relevant or holds(row)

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
