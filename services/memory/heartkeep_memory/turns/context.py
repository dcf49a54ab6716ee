"""What a turn needs, in three statements whose cost does not depend on how much is stored."""

from datetime import datetime, timedelta

from heartkeep.contracts.affective import Affective, Population
from heartkeep.contracts.context import Context, Learning
from heartkeep.contracts.turn import Turn
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.views import to_card
from heartkeep_memory.sessions import lifecycle
from heartkeep_memory.storage.records import StoredTurn, User
from heartkeep_memory.storage.scope import Scope
from heartkeep_memory.turns import repository

WORKING_TURNS = 20
OUTCOMES = 200


async def load(scope: Scope, at: datetime, request_id: str | None, idle: timedelta, population: Population) -> Context:
    user, config = await repository.user_and_config(scope)
    session_id = lifecycle.current_id(user, at, idle)
    working = await repository.working(scope, session_id, WORKING_TURNS) if session_id == user.session_id else []
    repeated = await repository.by_request(scope, request_id) if request_id else None
    learning = await _learning(scope, user)
    learning.population = population
    return Context(
        session_id=session_id,
        session_is_new=not working,
        settings=user.settings,
        ablation=user.ablation,
        safety_plan=user.safety_plan,
        config=config,
        working=working,
        learning=learning,
        replay=await to_turn(scope, repeated) if repeated else None,
    )


async def to_turn(scope: Scope, stored: StoredTurn) -> Turn:
    """A turn holds only the ids of its cards, so that it keeps no copy of one that is later forgotten."""
    by_id = {row.id: to_card(row) for row in await cards.rows(scope, [*stored.used_ids, *stored.saved_ids])}
    return Turn(
        turn_id=stored.id,
        session_id=stored.session_id,
        response=stored.response,
        generator=stored.generator,
        stored=True,
        memories_used=[by_id[card_id] for card_id in stored.used_ids if card_id in by_id],
        memories_saved=[by_id[card_id] for card_id in stored.saved_ids if card_id in by_id],
        **dict(stored.details),
    )


async def _learning(scope: Scope, user: User) -> Learning:
    remembers = user.settings.memory_enabled
    return Learning(
        affective=user.affective.known if remembers and user.ablation.affective_memory else Affective(),
        outcomes=await repository.outcomes(scope, OUTCOMES) if remembers and user.turns else [],
        planner_state=user.planner_state,
        last_turn=user.last_turn,
        turns=user.turns,
        sessions=user.sessions,
    )
