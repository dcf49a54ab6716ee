"""Bringing a review level with its spell, in the transaction that saves the risk state."""

from datetime import datetime
from typing import Any

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.events import Event
from heartkeep.contracts.watch import Peak
from heartkeep_memory.reviews import repository
from heartkeep_memory.storage.records import derived_id
from heartkeep_memory.storage.transaction import Transaction


async def open_or_raise(transaction: Transaction, spell_id: str, peak: Peak) -> None:
    """The caller holds the lock on the user's watch. A peak that the review has reached changes nothing."""
    owner = transaction.owner
    review = await repository.locked(owner, spell_id)
    if not (values := changes(review, peak, utc_now())):
        return
    await (repository.change if review else repository.add)(owner, spell_id, values)
    if review is None or review.status != "open":
        found = {name: values.get(name) or getattr(review, name) for name in ("level", "about")}
        transaction.events.append(
            Event(
                type="review.opened",
                event_id=derived_id("review", spell_id, peak.detections, peak.level),
                user_id=owner.user_id,
                at=peak.detected_at,
                review_id=spell_id,
                **found,
            )
        )


def changes(review: Any, peak: Peak, now: datetime) -> dict[str, Any]:
    """Whatever was decided of a spell was decided without its latest detection, so that opens the review again."""
    opened = {"status": "open", "outcome": None, "updated_at": now}
    reached = {"level": peak.level, "about": peak.about}
    if review is None:
        return opened | reached | {"detections": peak.detections, "opened_at": peak.began_at, "waiting_since": now}
    rises = (review.level, peak.level) == ("concern", "crisis")
    if peak.detections <= review.detections and not rises:
        return {}
    return (
        opened
        | (reached if rises or peak.level == review.level else {})
        | {"detections": max(peak.detections, review.detections + 1)}
        | ({"waiting_since": now} if rises or review.status != "open" else {})
    )
