"""A stored card as it leaves memory. A `row` is a `StoredCard`, or a row with the same attributes."""

from typing import Any

from heartkeep.contracts.cards import Candidate, Card, Source


def to_card(row: Any) -> Card:
    return Card(
        id=row.id,
        kind=row.kind,
        type=row.type,
        text=row.text,
        quote=row.quote,
        subject=row.subject,
        speaker=None if row.by_user else row.speaker,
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
