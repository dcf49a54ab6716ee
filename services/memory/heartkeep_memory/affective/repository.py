from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, case, func, select

from heartkeep.contracts.affective import StrategyRecord
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.plan import Reward
from heartkeep.contracts.population import Row
from heartkeep.contracts.vocabulary import LearnedStrategy
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import MOST, Scope, mine, paced_rows
from heartkeep_memory.storage.tables import cards, turns
from heartkeep_memory.storage.transaction import Transaction

FELT_KINDS = ("episode", "session_summary")
"""The imported cards that show how the user felt. Key moments and follow-ups would count a session twice."""

_FELT = select(
    *turns.c["number", "shapes_affect", "emotion", "topic", "at", "strategy", "used_ids", "saved_ids"]
).where(mine(turns))
_PENDING = _FELT.where(turns.c.pending_since.is_not(None)).order_by(turns.c.number).limit(MOST)
_APPLIED = _FELT.where(turns.c.pending_since.is_(None), turns.c.shapes_affect)
_IMPORTED = select(*cards.c["said_at", "emotion", "topic"]).where(
    mine(cards), cards.c.session_position.is_not(None), cards.c.kind.in_(FELT_KINDS), cards.c.by_user
)
_MARK = turns.update().where(mine(turns), turns.c.number == bindparam("turn"))
_FADED = select(cards.c.id).where(mine(cards), cards.c.fades_at <= bindparam("at")).limit(MOST)
_THIS_TURN = turns.update().where(mine(turns), turns.c.id == bindparam("turn"))
_UNRATED = _THIS_TURN.where(turns.c.context.is_not(None), ~turns.c.explicit)


async def pending(scope: Scope, most: int) -> Sequence[Any]:
    """The oldest turns that have yet to be applied to the tier."""
    return (await scope.execute(_PENDING, most=most)).all()


def every_applied(database: Database, user_id: str) -> AsyncIterator[Any]:
    return paced_rows(database, user_id, _APPLIED, turns.c.number)


async def applied_after(scope: Scope, number: int) -> Sequence[Any]:
    return (await scope.execute(_APPLIED.where(turns.c.number > number).order_by(turns.c.number))).all()


def every_imported(database: Database, user_id: str, up_to: int) -> AsyncIterator[Any]:
    return paced_rows(database, user_id, _IMPORTED.where(cards.c.position <= up_to), cards.c.position)


async def imported_after(scope: Scope, position: int) -> Sequence[Any]:
    return (await scope.execute(_IMPORTED.where(cards.c.position > position).order_by(cards.c.position))).all()


async def mark_applied(scope: Scope, numbers: Sequence[int]) -> None:
    await scope.each(_MARK, [{"turn": number, "pending_since": None} for number in numbers])


async def park(scope: Scope, number: int) -> None:
    await scope.execute(_MARK, turn=number, parked_at=utc_now(), shapes_affect=False)


async def faded(scope: Scope, at: datetime, most: int) -> Sequence[str]:
    return (await scope.execute(_FADED, at=at, most=most)).scalars().all()


async def latest_moods(scope: Scope, most: int, with_imported: bool) -> list[tuple[datetime, float]]:
    spoken = select(turns.c.at, turns.c.emotion).where(mine(turns), turns.c.shapes_affect)
    felt: list[Any] = [*await scope.execute(spoken.order_by(turns.c.number.desc()).limit(most))]
    if with_imported:
        felt += await scope.execute(_IMPORTED.order_by(cards.c.said_at.desc(), cards.c.position.desc()).limit(most))
    return [(row[0], row.emotion["valence"]) for row in felt if row.emotion["confidence"]]


async def strategies(scope: Scope) -> dict[LearnedStrategy, StrategyRecord]:
    rated, helped = func.count().filter(turns.c.explicit), func.count().filter(turns.c.explicit, turns.c.reward == 1)
    rewarded = select(turns.c.strategy, func.count(), func.avg(turns.c.reward), rated, helped).where(
        mine(turns), turns.c.reward.is_not(None)
    )
    return {
        strategy: StrategyRecord(uses=uses, mean_reward=round(mean, 6), rated=ratings, helped=helps)
        for strategy, uses, mean, ratings, helps in await scope.execute(
            rewarded.group_by(turns.c.strategy).order_by(turns.c.strategy)
        )
    }


async def reward(transaction: Transaction, verdict: Reward) -> None:
    """What the next message implied. It never replaces explicit feedback."""
    await transaction.execute(
        _UNRATED,
        turn=verdict.turn_id,
        reward=min(1.0, max(0.0, verdict.value)),
        explicit=verdict.explicit,
        pooled_at=None if transaction.user.demo else utc_now(),
    )


async def feedback_on(scope: Scope, turn_id: str) -> Any:
    """The turn's `at` and `feedback`, if the user has such a turn."""
    return (await scope.execute(select(turns.c.at, turns.c.feedback).where(mine(turns), turns.c.id == turn_id))).first()


async def rate(transaction: Transaction, turn_id: str, helpful: bool) -> None:
    user, teaches = transaction.user, turns.c.context.is_not(None)
    rating = _THIS_TURN.values(feedback="helpful" if helpful else "unhelpful", explicit=True)
    if user.settings.memory_enabled:
        rating = rating.values(reward=case((teaches, float(helpful))))
    if user.settings.memory_enabled and not user.demo:
        rating = rating.values(pooled_at=case((teaches, bindparam("now", utc_now(), turns.c.pooled_at.type))))
    await transaction.execute(rating, turn=turn_id)


async def everyones_rewards(database: Database, most: int) -> list[Row]:
    latest = (
        select(*turns.c["user_id", "context", "strategy", "reward"])
        .where(turns.c.pooled_at.is_not(None))
        .order_by(turns.c.pooled_at.desc())
        .limit(most)
        .subquery()
    )
    cell = latest.c["user_id", "context", "strategy"]
    async with database.read() as connection:
        rows = await connection.execute(select(*cell, func.sum(latest.c.reward), func.count()).group_by(*cell))
    return [(row[0], row[1], row[2], row[3], row[4]) for row in rows]
