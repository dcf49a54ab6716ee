"""What a turn needs, in three statements whose cost does not depend on how much is stored."""

from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import CursorResult, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from heartkeep.contracts.affective import Affective, Outcome, Population
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.context import Context, Learning
from heartkeep.contracts.turn import Turn
from heartkeep.contracts.users import Exchange
from heartkeep_memory.cards.repository import card_rows, to_card
from heartkeep_memory.sessions import lifecycle as sessions
from heartkeep_memory.storage.tables import meta, turns, users
from heartkeep_memory.storage.transaction import User

CONFIG_KEY = "llm_config"
WORKING_TURNS = 20
OUTCOMES = 200

EXCHANGES = select(
    turns.c.id.label("turn_id"),
    *turns.c["number", "session_id", "at", "message", "response", "generator", "strategy"],
    *turns.c["emotion", "level", "feedback", "sensitivity"],
).order_by(turns.c.number.desc())

_MINE = turns.c.user_id == bindparam("user")
_CONFIG = select(meta.c.value).where(meta.c.key == CONFIG_KEY)
_USER = select(users, _CONFIG.scalar_subquery().label("config")).where(users.c.id == bindparam("user"))
_WORKING = EXCHANGES.where(_MINE, turns.c.session_id == bindparam("session")).limit(WORKING_TURNS)
_OUTCOMES = (
    select(*turns.c["strategy", "context", "reward", "explicit", "at"])
    .where(_MINE, turns.c.reward.is_not(None))
    .order_by(turns.c.number.desc())
    .limit(OUTCOMES)
)
_REQUESTED = select(turns).where(_MINE, turns.c.request_id == bindparam("request"))
_AS_OUTCOMES = TypeAdapter(list[Outcome])
_AS_EXCHANGES = TypeAdapter(list[Exchange])


async def load(
    connection: AsyncConnection,
    user_id: str,
    at: datetime,
    request_id: str | None,
    idle: timedelta,
    population: Population,
) -> Context:
    row = (await connection.execute(_USER, {"user": user_id})).first()
    user = User.model_validate(row._asdict()) if row else User(id=user_id)
    config = row.config if row else await connection.scalar(_CONFIG)
    session_id = sessions.current_id(user, at, idle)
    working = await _working(connection, user_id, session_id) if session_id == user.session_id else []
    repeated = request_id and (await connection.execute(_REQUESTED, {"user": user_id, "request": request_id})).first()
    learning = await _learning(connection, user)
    learning.population = population
    return Context(
        session_id=session_id,
        session_is_new=not working,
        settings=user.settings,
        ablation=user.ablation,
        safety_plan=user.safety_plan,
        config=LlmConfig.model_validate_json(config) if config else None,
        working=working,
        learning=learning,
        replay=await to_turn(connection, repeated) if repeated else None,
    )


async def to_turn(connection: AsyncConnection, row: Any) -> Turn:
    """A turn holds only the ids of its cards, so that it keeps no copy of one that is later forgotten."""
    found = await card_rows(connection, row.user_id, [*row.used_ids, *row.saved_ids])
    by_id = {card.id: to_card(card) for card in found}
    return Turn(
        turn_id=row.id,
        session_id=row.session_id,
        response=row.response,
        generator=row.generator,
        stored=True,
        memories_used=[by_id[card_id] for card_id in row.used_ids if card_id in by_id],
        memories_saved=[by_id[card_id] for card_id in row.saved_ids if card_id in by_id],
        **row.details,
    )


async def _working(connection: AsyncConnection, user_id: str, session_id: str) -> list[Exchange]:
    result = await connection.execute(_WORKING, {"user": user_id, "session": session_id})
    return _AS_EXCHANGES.validate_python(_oldest_first(result))


def _oldest_first(result: CursorResult[Any]) -> list[dict[str, Any]]:
    """`Row._asdict` costs more than validating what it gives."""
    names = list(result.keys())
    return [dict(zip(names, row, strict=True)) for row in reversed(result.all())]


async def _learning(connection: AsyncConnection, user: User) -> Learning:
    remembers = user.settings.memory_enabled
    result = await connection.execute(_OUTCOMES, {"user": user.id}) if remembers and user.turns else None
    return Learning(
        affective=user.affective.known if remembers and user.ablation.affective_memory else Affective(),
        outcomes=_AS_OUTCOMES.validate_python(_oldest_first(result)) if result else [],
        planner_state=user.planner_state,
        last_turn=user.last_turn,
        turns=user.turns,
        sessions=user.sessions,
    )
