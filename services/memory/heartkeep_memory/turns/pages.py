"""Pages of a user's sessions, turns and cards, and their profile."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Select, and_, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from heartkeep.contracts.affective import MoodDay, Profile, StrategyRecord
from heartkeep.contracts.base import storable
from heartkeep.contracts.cards import Card, Page
from heartkeep.contracts.users import Exchange, Session
from heartkeep.contracts.vocabulary import CardKind, CardStatus
from heartkeep.problems import Invalid
from heartkeep_memory.affective.learning import IMPORTED
from heartkeep_memory.cards.repository import CARD_COLUMNS, to_card
from heartkeep_memory.storage import tables
from heartkeep_memory.storage.tables import turns
from heartkeep_memory.storage.transaction import User, find_user
from heartkeep_memory.turns.context import EXCHANGES

TIMELINE_TURNS = 2000

_BAD_CURSOR = "cursor: must be the `next` of an earlier page"


async def sessions(connection: AsyncConnection, user_id: str, limit: int, cursor: str | None) -> Page[Session]:
    table = tables.sessions
    query = select(table).where(table.c.user_id == user_id).order_by(table.c.started_at.desc(), table.c.id.desc())
    if cursor:
        after = storable(_from_hex(cursor))
        start = await connection.scalar(
            select(table.c.started_at).where(table.c.user_id == user_id, table.c.id == after)
        )
        if start is None:
            raise Invalid(_BAD_CURSOR)
        query = query.where(or_(table.c.started_at < start, and_(table.c.started_at == start, table.c.id < after)))
    rows, following = await _page(connection, query, limit, lambda row: row.id.encode().hex())
    items = [
        Session(session_id=row.id, started_at=row.started_at, ended_at=row.ended_at, turns=row.turns) for row in rows
    ]
    return Page[Session](items=items, next=following)


async def history(
    connection: AsyncConnection, user_id: str, limit: int, cursor: str | None, session_id: str | None
) -> Page[Exchange]:
    query = EXCHANGES.where(turns.c.user_id == user_id)
    if session_id is not None:
        query = query.where(turns.c.session_id == storable(session_id))
    if cursor:
        query = query.where(turns.c.number < _number(cursor))
    rows, following = await _page(connection, query, limit, lambda row: str(row.number))
    return Page[Exchange](items=[Exchange.model_validate(row._asdict()) for row in rows], next=following)


async def cards(
    connection: AsyncConnection,
    user_id: str,
    kind: CardKind | None,
    status: CardStatus | None,
    limit: int,
    cursor: str | None,
) -> Page[Card]:
    table = tables.cards
    wanted = {"user_id": user_id, "kind": kind, "status": status}
    query = select(*CARD_COLUMNS).where(
        *(table.c[name] == value for name, value in wanted.items() if value is not None)
    )
    if cursor:
        query = query.where(table.c.position < _number(cursor))
    rows, following = await _page(
        connection, query.order_by(table.c.position.desc()), limit, lambda row: str(row.position)
    )
    return Page[Card](items=[to_card(row) for row in rows], next=following)


async def profile(connection: AsyncConnection, user_id: str) -> Profile:
    user = await find_user(connection, user_id)
    if user is None:
        return Profile()
    mine = turns.c.user_id == user_id
    rewarded = select(turns.c.strategy, func.count(), func.avg(turns.c.reward)).where(mine, turns.c.reward.is_not(None))
    strategies = await connection.execute(rewarded.group_by(turns.c.strategy).order_by(turns.c.strategy))
    return Profile(
        **dict(user.affective.known),
        strategies={name: StrategyRecord(uses=uses, mean_reward=round(mean, 6)) for name, uses, mean in strategies},
        mood_timeline=await _timeline(connection, user),
    )


async def _timeline(connection: AsyncConnection, user: User) -> list[MoodDay]:
    spoken = select(turns.c.at, turns.c.emotion).where(turns.c.user_id == user.id, turns.c.shapes_affect)
    felt: list[Any] = [*await connection.execute(spoken.order_by(turns.c.number.desc()).limit(TIMELINE_TURNS))]
    if user.ablation.affective_memory:
        latest = IMPORTED.order_by(tables.cards.c.said_at.desc(), tables.cards.c.position.desc())
        felt += await connection.execute(latest.limit(TIMELINE_TURNS), {"user": user.id})
    zone, by_day = ZoneInfo(user.settings.timezone), defaultdict(list)
    for at, emotion, *_ in felt:
        by_day[at.astimezone(zone).date()].append(emotion["valence"])
    return [MoodDay(day=day, valence=fmean(seen), turns=len(seen)) for day, seen in sorted(by_day.items())]


async def _page(
    connection: AsyncConnection, query: Select[*tuple[Any, ...]], limit: int, cursor_of: Callable[[Any], str]
) -> tuple[Sequence[Any], str | None]:
    if limit < 1:
        raise Invalid("limit: must be at least 1")
    rows = (await connection.execute(query.limit(limit + 1))).all()
    return rows[:limit], cursor_of(rows[limit - 1]) if len(rows) > limit else None


def _number(cursor: str) -> int:
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) <= 9):
        raise Invalid(_BAD_CURSOR)
    return int(cursor)


def _from_hex(cursor: str) -> str:
    try:
        return bytes.fromhex(cursor).decode()
    except ValueError:
        raise Invalid(_BAD_CURSOR) from None
