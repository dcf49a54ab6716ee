from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import and_, bindparam, exists, func, or_, select

from heartkeep.contracts.affective import Outcome
from heartkeep.contracts.base import checksum, storable, utc_now
from heartkeep.contracts.config import CHOICES, Choices
from heartkeep.contracts.users import Exchange
from heartkeep.contracts.watch import Watch
from heartkeep_memory.risk.repository import WATCH
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import StoredTurn, User
from heartkeep_memory.storage.scope import MOST, USER, Scope, as_dicts, mine
from heartkeep_memory.storage.tables import CONFIG_KEY, cards, imported_turns, meta, turns, users
from heartkeep_memory.storage.tables import tombstones as graves

_CONFIG = select(meta.c.value).where(meta.c.key == CONFIG_KEY)
_AROUND = {
    "config": _CONFIG,
    "watch": WATCH,
    "erased_at": tombstones.ERASED_AT,
    "tokens_ended_at": tombstones.TOKENS_ENDED_AT,
}
_NOBODY = select(*(query.scalar_subquery().label(name) for name, query in _AROUND.items()))
_USER = _NOBODY.add_columns(users).where(users.c.id == USER)
_EXCHANGES = (
    select(
        turns.c.id.label("turn_id"),
        *turns.c["number", "session_id", "at", "message", "response", "generator", "strategy"],
        *turns.c["emotion", "level", "feedback", "sensitivity"],
    )
    .where(mine(turns))
    .order_by(turns.c.number.desc())
    .limit(MOST)
)
_WORKING = _EXCHANGES.where(turns.c.session_id == bindparam("session"))
_OUTCOMES = (
    select(*turns.c["strategy", "context", "reward", "explicit", "at"])
    .where(mine(turns), turns.c.reward.is_not(None))
    .order_by(turns.c.number.desc())
    .limit(MOST)
)
_SAME_ID, _SAME_REQUEST = turns.c.id == bindparam("turn"), turns.c.request_id == bindparam("request")
_BY_ID, _BY_REQUEST = (select(turns).where(mine(turns), same) for same in (_SAME_ID, _SAME_REQUEST))
_DIGESTS = [bindparam(name, type_=graves.c.digest.type) for name in ("of_id", "of_request", "of_emptied")]
_SEEN = select(
    or_(
        exists().where(mine(turns), _SAME_ID),
        exists().where(mine(turns), _SAME_REQUEST),
        exists().where(graves.c.owner == bindparam("owner"), graves.c.digest.in_(_DIGESTS)),
    )
)
_ADD = turns.insert()
_AS_OUTCOMES = TypeAdapter(list[Outcome])
_AS_EXCHANGES = TypeAdapter(list[Exchange])


class Standing(NamedTuple):
    user: User
    config: Choices | None
    watch: Watch | None
    erased_at: datetime | None
    tokens_ended_at: datetime | None


async def standing(scope: Scope) -> Standing:
    """In one statement, since every turn needs it all."""
    owner = tombstones.owner(scope.user_id)
    known = (await scope.execute(_USER, owner=owner)).first()
    row = known or (await scope.execute(_NOBODY, owner=owner)).one()
    return Standing(
        User.model_validate(row._asdict()) if known else User(id=scope.user_id),
        CHOICES.validate_json(row.config) if row.config else None,
        Watch.model_validate(row.watch) if row.watch else None,
        row.erased_at,
        row.tokens_ended_at,
    )


async def working(scope: Scope, session_id: str, most: int) -> list[Exchange]:
    """A session's latest turns, oldest first."""
    return _AS_EXCHANGES.validate_python(as_dicts(await scope.execute(_WORKING, session=session_id, most=most))[::-1])


async def outcomes(scope: Scope, most: int) -> list[Outcome]:
    return _AS_OUTCOMES.validate_python(as_dicts(await scope.execute(_OUTCOMES, most=most))[::-1])


async def listed(scope: Scope, session_id: str | None, before: int | None, most: int) -> Sequence[Any]:
    query = _EXCHANGES if session_id is None else _EXCHANGES.where(turns.c.session_id == storable(session_id))
    return (await scope.execute(query if before is None else query.where(turns.c.number < before), most=most)).all()


async def listed_imports(
    scope: Scope, session_id: str | None, before: tuple[datetime, int] | None, most: int
) -> Sequence[Any]:
    """With what was read from each, where its card is there."""
    said, at, number = imported_turns, imported_turns.c.at, imported_turns.c.number
    its_card = and_(cards.c.user_id == said.c.user_id, cards.c.id == said.c.id)
    shown = said.c["number", "session_id", "at", "message", "response", "speaker"]
    query = select(said.c.id.label("turn_id"), *shown, cards.c.emotion, cards.c.sensitivity).outerjoin(cards, its_card)
    if session_id is not None:
        query = query.where(said.c.session_id == storable(session_id))
    if before:
        query = query.where(or_(at < before[0], and_(at == before[0], number < before[1])))
    return (await scope.execute(query.where(mine(said)).order_by(at.desc(), number.desc()).limit(most))).all()


async def by_id(scope: Scope, turn_id: str) -> StoredTurn | None:
    row = (await scope.execute(_BY_ID, turn=turn_id)).first()
    return StoredTurn.model_validate(row._asdict()) if row else None


async def by_request(scope: Scope, request_id: str) -> StoredTurn | None:
    row = (await scope.execute(_BY_REQUEST, request=request_id)).first()
    return StoredTurn.model_validate(row._asdict()) if row else None


async def was_stored(scope: Scope, turn_id: str, request_id: str | None, message: str) -> bool:
    """Whether it is stored, or was and has since been erased."""
    digests = {
        "owner": tombstones.owner(scope.user_id),
        "of_id": tombstones.of_id(turn_id),
        "of_request": request_id and tombstones.of_request(request_id, checksum(message)),
        "of_emptied": request_id and tombstones.of_request(request_id, None),
    }
    return bool((await scope.execute(_SEEN, turn=turn_id, request=request_id, **digests)).scalar())


async def add(scope: Scope, turn: StoredTurn, review_id: str | None) -> None:
    await scope.insert(_ADD, [vars(turn) | {"pending_since": utc_now(), "review_id": review_id}])


async def change(scope: Scope, turn_id: str, **values: Any) -> None:
    await scope.execute(turns.update().where(mine(turns), _SAME_ID), turn=turn_id, **values)


async def users_behind(database: Database, since: datetime, most: int) -> Sequence[str]:
    """At random, so that users who keep failing cannot crowd out the rest."""
    pending = turns.c.pending_since
    behind = select(turns.c.user_id).where(pending.is_not(None), pending < since).group_by(turns.c.user_id)
    async with database.read() as connection:
        return (await connection.scalars(behind.order_by(func.random()).limit(most))).all()
