"""What a turn needs, in four statements whose cost does not depend on how much is stored."""

from datetime import datetime, timedelta

from heartkeep.contracts.affective import Affective
from heartkeep.contracts.base import checksum
from heartkeep.contracts.characters import space_for
from heartkeep.contracts.context import Context, Learning
from heartkeep.contracts.cues import Boundaries
from heartkeep.contracts.turn import Turn
from heartkeep_memory.cards import boundaries
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.views import to_card
from heartkeep_memory.characters import repository as characters
from heartkeep_memory.sessions import lifecycle
from heartkeep_memory.storage.records import WORKING_TURNS, StoredTurn, User
from heartkeep_memory.storage.scope import Scope
from heartkeep_memory.storage.transaction import find_user
from heartkeep_memory.turns import repository

OUTCOMES = 200


async def load(
    scope: Scope,
    at: datetime,
    asked: tuple[str, str] | None,
    character_id: str | None,
    idle: timedelta,
    installation_id: str,
) -> Context:
    """`asked` is a `request_id` and the message that came with it."""
    user, config, watch, erased_at, tokens_ended_at = await repository.standing(scope)
    character = await characters.find(scope.connection, character_id) if character_id else None
    if (space := space_for(scope.user_id, character)) != scope.user_id:
        scope = scope.of(space)
        user = await find_user(scope) or User(id=space).with_choices_of(user)
    open_id = lifecycle.open_id(user, at, idle)
    working = await repository.working(scope, open_id, WORKING_TURNS) if open_id else []
    repeated = await repository.by_request(scope, asked[0]) if asked else None
    bounds = boundaries.stated(await cards.boundaries(scope) if user.last_position else [])
    return Context(
        session_id=open_id or lifecycle.next_id(user, installation_id, erased_at),
        character=character,
        session_is_new=not working,
        settings=user.settings,
        ablation=user.ablation,
        safety_plan=user.safety_plan,
        config=config,
        working=working,
        turns_since_forgetting=None if user.forgot_after_turn is None else user.turns - user.forgot_after_turn,
        boundaries=bounds if user.settings.memory_enabled else Boundaries(techniques=bounds.techniques),
        learning=await _learning(scope, user),
        replay=await to_turn(scope, repeated) if repeated else None,
        replay_terms=repeated.details.terms if repeated else None,
        request_reused=bool(asked and repeated and not _is_retry(repeated, asked[1])),
        watch=watch,
        erased_at=erased_at,
        tokens_ended_at=tokens_ended_at,
    )


def _is_retry(stored: StoredTurn, message: str) -> bool:
    """Once words have been forgotten from the stored message, only its checksum can tell."""
    if stored.checksum is None:  # Forgotten under version 0.1.0.
        return True
    return (
        message == stored.message
        if stored.checksum == checksum(stored.message)
        else stored.checksum == checksum(message)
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
