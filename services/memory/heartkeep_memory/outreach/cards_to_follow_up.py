"""Which cards an opener or a check-in could follow up, and how the last session closed."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY
from heartkeep_memory.cards.resolved_troubles import is_trouble
from heartkeep_memory.storage.records import StoredCard, is_digest

INTENTIONS = ("follow_up_intent", "user_goal", "coping_strategy", "grounding_phrase", "unresolved_theme")


def worth_following(open_cards: Sequence[StoredCard], unquotable: Collection[str], at: datetime) -> list[StoredCard]:
    """An `unquotable` message would raise a plan that is off, or say an exact value past the policy's rules for it."""
    newest_first = sorted(open_cards, key=lambda card: (card.said_at, card.position), reverse=True)
    worth_it = (card for card in newest_first if card.type in INTENTIONS or is_trouble(card))
    return [_as_of(card, at) for card in worth_it if not is_digest(card) and card.id not in unquotable]


def closing(last_session: Sequence[Any]) -> dict[str, Any]:
    """Its end, closing feeling and sensitivity, as fields of `Threads`."""
    if not last_session:
        return {}
    summary_first = sorted(last_session, key=lambda row: getattr(row, "kind", None) != "session_summary")
    feelings = (row.emotion["feeling"] for row in summary_first if row.emotion["feeling"] != "neutral")
    return {
        "last_seen_at": last_session[0].at,
        "closing_feeling": next(feelings, "neutral"),
        "last_session_sensitive": any(row.sensitivity >= HIGH_SENSITIVITY for row in last_session),
    }


def _as_of(card: StoredCard, at: datetime) -> StoredCard:
    card.status, card.resolved = "current", False
    if card.last_used_at and card.last_used_at > at:
        card.last_used_at, card.times_used = None, max(0, card.times_used - 1)
    return card
