"""Rows of the `cards` table as contracts."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from heartkeep.contracts.cards import Candidate, Card, Source
from heartkeep_memory.storage.tables import cards

Item = TypeVar("Item")

CARD_COLUMNS = [column for column in cards.c if column.name not in ("vector", "encoder")]
_BY_ID = select(*CARD_COLUMNS).where(
    cards.c.user_id == bindparam("user"), cards.c.id.in_(bindparam("ids", expanding=True))
)


def to_card(row: Any) -> Card:
    """`row` is anything with the attributes of `CARD_COLUMNS`."""
    return Card(
        id=row.id,
        kind=row.kind,
        type=row.type,
        text=row.text,
        quote=row.quote,
        subject=row.subject,
        exact_value=row.exact_value,
        status=row.status,
        emotion=row.emotion,
        topic=row.topic,
        importance=row.importance,
        sensitivity=row.sensitivity,
        resolved=row.resolved,
        said_at=row.said_at,
        event_date=row.event_date,
        source=Source(session_id=row.session_id, message_ids=row.message_ids),
    )


def to_candidate(row: Any, raised_by_user: bool = False) -> Candidate:
    return Candidate(
        card=to_card(row), raised_by_user=raised_by_user, last_used_at=row.last_used_at, times_used=row.times_used
    )


async def card_rows(connection: AsyncConnection, user_id: str, card_ids: Iterable[str]) -> list[Any]:
    """The rows of those that exist, in the order asked for."""
    wanted = list(dict.fromkeys(card_ids))
    found: dict[str, Any] = {}
    for batch in batches(wanted):
        found |= {row.id: row for row in await connection.execute(_BY_ID, {"user": user_id, "ids": batch})}
    return [found[card_id] for card_id in wanted if card_id in found]


def batches(items: Sequence[Item], size: int = 500) -> Iterator[Sequence[Item]]:
    """Both databases limit a statement's parameters."""
    return (items[start : start + size] for start in range(0, len(items), size))
