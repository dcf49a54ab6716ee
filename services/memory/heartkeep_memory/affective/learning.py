"""Applying stored turns to the affective tier, once each and in order, and fading old episodes."""

import asyncio
import functools
import logging
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, select

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.vocabulary import Category
from heartkeep_memory.affective.tier import Tier, fold, fold_feeling, overcome_topics
from heartkeep_memory.cards import troubles as resolving
from heartkeep_memory.storage.records import Record, StoredCard
from heartkeep_memory.storage.tables import cards, turns
from heartkeep_memory.storage.transaction import Account

BATCH = 200
FELT_KINDS = ("episode", "session_summary")
"""The imported cards that show how the user felt. Key moments and follow-ups would count a session twice."""

log = logging.getLogger(__name__)


class Feeling(Record):
    emotion: Emotion
    topic: Category


class Felt(Feeling):
    at: datetime
    strategy: str
    used_ids: list[str]
    saved_ids: list[str]


_MINE = turns.c.user_id == bindparam("user")
_FELT = select(turns.c.number, turns.c.shapes_affect, *turns.c[tuple(Felt.model_fields)]).where(_MINE)
_PENDING = _FELT.where(turns.c.pending_since.is_not(None)).order_by(turns.c.number).limit(BATCH)
_APPLIED = _FELT.where(turns.c.pending_since.is_(None), turns.c.shapes_affect).order_by(turns.c.number)
IMPORTED = select(cards.c.said_at, cards.c.emotion, cards.c.topic).where(
    cards.c.user_id == bindparam("user"), cards.c.session_position.is_not(None), cards.c.kind.in_(FELT_KINDS)
)
_MARK = turns.update().where(_MINE, turns.c.number == bindparam("turn"))
_FADED = (
    select(cards.c.id).where(cards.c.user_id == bindparam("user"), cards.c.fades_at <= bindparam("at")).limit(BATCH)
)


async def learn(account: Account) -> bool:
    """Finish the user's oldest pending turns. True if there may be more."""
    user_id = account.user.id
    pending = (await account.connection.execute(_PENDING, {"user": user_id})).all()
    if not pending:
        return False
    for row in pending:
        try:
            if row.shapes_affect:
                await _apply(account, Felt.model_validate(row._asdict()))
        except (ValueError, ArithmeticError) as error:
            # The fold is pure, so it would fail again, and hold up every later turn.
            log.error("A turn was parked: %s", type(error).__name__)
            parked = {"user": user_id, "turn": row.number, "parked_at": utc_now(), "shapes_affect": False}
            await account.connection.execute(_MARK, parked)
    finished = [{"user": user_id, "turn": row.number, "pending_since": None} for row in pending]
    await account.connection.execute(_MARK, finished)
    faded = await _archive(account, max(row.at for row in pending))
    return BATCH in (len(pending), faded)


def learn_imported(account: Account, made: Sequence[StoredCard]) -> None:
    if account.user.ablation.affective_memory:
        felt = (card for card in made if card.kind in FELT_KINDS)
        account.user.affective = functools.reduce(fold_feeling, felt, account.user.affective)


async def relearn(account: Account) -> None:
    """Work the tier out again from what remains: imported history first, and then the turns."""
    run, whose = account.connection.execute, {"user": account.user.id}
    oldest_first = IMPORTED.order_by(cards.c.said_at, cards.c.position)
    imported = (await run(oldest_first, whose)).all() if account.user.ablation.affective_memory else []
    rows = await run(_APPLIED, whose)
    gone = set(account.removed_card_ids)

    def remaining(turn: Felt) -> Felt:
        turn.saved_ids = [card_id for card_id in turn.saved_ids if card_id not in gone]
        return turn

    felt = (remaining(Felt.model_validate(row._asdict())) for row in rows)
    history = await asyncio.to_thread(functools.reduce, fold_feeling, map(Feeling.model_validate, imported), Tier())
    account.user.affective = await asyncio.to_thread(functools.reduce, fold, felt, history)


async def _apply(account: Account, turn: Felt) -> None:
    low = account.user.affective.low
    account.user.affective = fold(account.user.affective, turn)
    if low and account.user.affective.low is None:
        await resolving.resolve_by_recovery(account, overcome_topics(low, turn), low.since, turn.at)


async def _archive(account: Account, at: datetime) -> int:
    faded = (await account.connection.scalars(_FADED, {"user": account.user.id, "at": at})).all()
    if faded:
        await account.change_cards(faded, status="archived", fades_at=None)
        account.user.episodic_count -= len(faded)
        account.user.archived_count += len(faded)
    return len(faded)
