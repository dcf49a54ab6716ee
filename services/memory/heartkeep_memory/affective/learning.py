"""Applying stored turns to the affective tier, once each and in order, and fading old episodes."""

import functools
import logging
from collections.abc import Sequence
from datetime import datetime

from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.vocabulary import Category
from heartkeep.runtime.pacing import Pace
from heartkeep_memory.affective import repository
from heartkeep_memory.affective.tier import fold, fold_feeling, overcome_topics
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards import resolved_troubles
from heartkeep_memory.storage.records import Record, StoredCard, Tier
from heartkeep_memory.storage.transaction import Store, Transaction

BATCH = 200

log = logging.getLogger(__name__)


class Feeling(Record):
    emotion: Emotion
    topic: Category


class Felt(Feeling):
    at: datetime
    strategy: str
    used_ids: list[str]
    saved_ids: list[str]


async def learn(transaction: Transaction) -> bool:
    """Finish the user's oldest pending turns. True if there may be more."""
    pending = await repository.pending(transaction, BATCH)
    if not pending:
        return False
    for row in pending:
        try:
            if row.shapes_affect:
                await _apply(transaction, Felt.model_validate(row._asdict()))
        except (ValueError, ArithmeticError) as error:
            # The fold is pure, so it would fail again, and hold up every later turn.
            log.error("A turn was parked: %s", type(error).__name__)
            await repository.park(transaction, row.number)
    await repository.mark_applied(transaction, [row.number for row in pending])
    faded = await _archive(transaction, max(row.at for row in pending))
    return BATCH in (len(pending), faded)


def learn_imported(transaction: Transaction, made: Sequence[StoredCard]) -> None:
    user = transaction.user
    if user.ablation.affective_memory:
        felt = (card for card in made if card.kind in repository.FELT_KINDS and card.by_user)
        user.affective = functools.reduce(fold_feeling, felt, user.affective)


async def relearn(store: Store, user_id: str) -> bool:
    """Work the tier out again from what remains, imported history first. False if more was deleted meanwhile."""
    before, tier, last = await store.user(user_id), Tier(), 0
    if before is None:
        return True
    if before.ablation.affective_memory:
        imported = [row async for row in repository.every_imported(store.database, user_id, before.last_position)]
        async for row in Pace().over(sorted(imported, key=lambda row: row.said_at)):
            tier = fold_feeling(tier, Feeling.model_validate(row))
    async for row in repository.every_applied(store.database, user_id):
        tier, last = fold(tier, Felt.model_validate(row)), row.number
    async with store.transaction(user_id) as transaction:
        if unchanged := transaction.user.epoch == before.epoch:
            if before.ablation.affective_memory:
                brought = map(
                    Feeling.model_validate, await repository.imported_after(transaction, before.last_position)
                )
                tier = functools.reduce(fold_feeling, brought, tier)
            since = map(Felt.model_validate, await repository.applied_after(transaction, last))
            transaction.user.affective = functools.reduce(fold, since, tier)
    return unchanged


async def _apply(transaction: Transaction, turn: Felt) -> None:
    user = transaction.user
    low = user.affective.low
    user.affective = fold(user.affective, turn)
    if low and user.affective.low is None:
        await resolved_troubles.resolve_by_recovery(transaction, overcome_topics(low, turn), low.since, turn.at)


async def _archive(transaction: Transaction, at: datetime) -> int:
    if faded := await repository.faded(transaction, at, BATCH):
        await cards.change(transaction, faded, status="archived", fades_at=None)
        transaction.user.episodic_count -= len(faded)
        transaction.user.archived_count += len(faded)
    return len(faded)
