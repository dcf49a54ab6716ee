"""Each part of a query walks an index and stops at its limit, so the cost does not grow with what is stored."""

from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, bindparam, or_, select, union_all

from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY
from heartkeep_memory.cards.edits import NOTE
from heartkeep_memory.cards.repository import CARDS
from heartkeep_memory.storage.scope import Scope, mine
from heartkeep_memory.storage.tables import cards

# `name`, `job` and `allergy` are attributes from version 0.1.0.
BY_ATTRIBUTE = {"me": 6, "name": 1, "home": 3, "work": 4, "job": 1, "health": 6, "allergy": 2, "loss": 6, NOTE: 6}
BY_TYPE = {
    "personal_fact": 15,
    "relationship_context": 40,
    "preference": 8,
    "user_goal": 5,
    "unresolved_theme": 5,
    "follow_up_intent": 8,
    "coping_strategy": 6,
    "session_summary": 3,
}
EVENTS = 10
JUST_PAST = timedelta(days=7)

_MAY_BE_TOLD = (cards.c.by_user, ~cards.c.unreal, cards.c.sensitivity < HIGH_SENSITIVITY, cards.c.kind != "exact")
_IS_OPEN = or_(~cards.c.resolved, cards.c.kind == "session_summary")
_STOOD = select(cards.c.id).where(
    mine(cards),
    *_MAY_BE_TOLD,
    cards.c.session_id.is_distinct_from(bindparam("session")),
    cards.c.said_at <= bindparam("until"),
    or_(and_(cards.c.status == "current", _IS_OPEN), cards.c.closed_at >= bindparam("since")),
)


def _first(where: ColumnElement[bool], order: ColumnElement[Any], most: int) -> Select[tuple[str]]:
    return select(_STOOD.where(where).order_by(order).limit(most).subquery())


_NEWEST = cards.c.position.desc()
_CHOSEN = union_all(
    *(_first(cards.c.attribute == name, _NEWEST, most) for name, most in BY_ATTRIBUTE.items()),
    *(_first(cards.c.type == name, _NEWEST, most) for name, most in BY_TYPE.items()),
    _first(cards.c.event_date >= bindparam("day"), cards.c.event_date, EVENTS),
)
_STANDING = CARDS.where(cards.c.id.in_(_CHOSEN))


async def standing(scope: Scope, session_id: str, since: datetime, until: datetime, today: date) -> list[Any]:
    """What was said by `until`, outside that session, and was still open at `since`."""
    return list(await scope.execute(_STANDING, session=session_id, since=since, until=until, day=today - JUST_PAST))
