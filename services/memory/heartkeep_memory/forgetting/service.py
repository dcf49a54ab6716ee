from heartkeep.contracts.cards import Card, CardEdit, Forgetting
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import RecallRequest
from heartkeep.contracts.users import Receipt
from heartkeep_memory.cards.views import to_card
from heartkeep_memory.forgetting import corrections, removal
from heartkeep_memory.storage.transaction import Store


class ForgettingService:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def find(self, request: RecallRequest) -> Forgetting | None:
        async with self._store.read(request.user_id) as scope:
            return await removal.find(scope, request)

    async def forget_card(self, user_id: str, card_id: str) -> int:
        async with self._store.transaction(user_id) as transaction:
            return await corrections.delete(transaction, card_id)

    async def correct_card(self, user_id: str, card_id: str, edit: CardEdit, perceived: Perceived) -> Card:
        async with self._store.transaction(user_id) as transaction:
            return to_card(await corrections.reword(transaction, card_id, edit, perceived))

    async def erase(self, user_id: str) -> Receipt:
        async with self._store.transaction(user_id) as transaction:
            return await removal.erase(transaction)
