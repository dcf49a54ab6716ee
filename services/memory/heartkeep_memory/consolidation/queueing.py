"""Which new cards a model is to read."""

from collections.abc import Sequence

from heartkeep_memory.consolidation import repository
from heartkeep_memory.consolidation.gathering import may_be_sent
from heartkeep_memory.storage.records import StoredCard
from heartkeep_memory.storage.transaction import Transaction


async def queue(transaction: Transaction, made: Sequence[StoredCard]) -> None:
    if not transaction.user.demo:
        await repository.add(transaction, [card for card in made if card.kind == "episode" and may_be_sent(card)])
