"""Rewards, which live on the turn that earned them, and the population prior made from them."""

import asyncio

from sqlalchemy import bindparam, case, func, select

from heartkeep.contracts.affective import Population
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.plan import Reward
from heartkeep.contracts.population import pool
from heartkeep.problems import NotFound
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.tables import turns
from heartkeep_memory.storage.transaction import Account

POOLED_TURNS = 10_000

_THIS_TURN = turns.update().where(turns.c.user_id == bindparam("user"), turns.c.id == bindparam("turn"))
_UNRATED = _THIS_TURN.where(turns.c.context.is_not(None), ~turns.c.explicit)


async def reward(account: Account, verdict: Reward) -> None:
    """What the next message implied. It never replaces explicit feedback."""
    values = {
        "reward": min(1.0, max(0.0, verdict.value)),
        "explicit": verdict.explicit,
        "pooled_at": None if account.user.demo else utc_now(),
    }
    await account.connection.execute(_UNRATED, values | {"user": account.user.id, "turn": verdict.turn_id})


async def rate(account: Account, turn_id: str, helpful: bool) -> None:
    user, teaches = account.user, turns.c.context.is_not(None)
    rating = _THIS_TURN.values(feedback="helpful" if helpful else "unhelpful", explicit=True)
    if user.settings.memory_enabled:
        rating = rating.values(reward=case((teaches, float(helpful))))
    if user.settings.memory_enabled and not user.demo:
        rating = rating.values(pooled_at=case((teaches, bindparam("now", utc_now(), turns.c.pooled_at.type))))
    if not (await account.connection.execute(rating, {"user": user.id, "turn": turn_id})).rowcount:
        raise NotFound("turn_id: this user has no such turn")
    if user.last_turn and user.last_turn.turn_id == turn_id:
        user.last_turn = user.last_turn.model_copy(update={"rated": True})


async def population(database: Database) -> Population:
    """From the latest rewards of everyone, so that its cost has a ceiling."""
    latest = (
        select(*turns.c["user_id", "context", "strategy", "reward"])
        .where(turns.c.pooled_at.is_not(None))
        .order_by(turns.c.pooled_at.desc())
        .limit(POOLED_TURNS)
        .subquery()
    )
    cell = latest.c["user_id", "context", "strategy"]
    async with database.read() as connection:
        rows = await connection.execute(select(*cell, func.sum(latest.c.reward), func.count()).group_by(*cell))
    return await asyncio.to_thread(pool, [(row[0], row[1], row[2], row[3], row[4]) for row in rows])
