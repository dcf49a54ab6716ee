"""Entries of the two streams. They carry ids and numbers, never a user's words."""

from datetime import datetime
from typing import Literal, get_args

from heartkeep.contracts.base import Contract

EPISODES = "heartkeep:episodes"
EVENTS = "heartkeep:events"

EventType = Literal[
    "episode",
    "turn.completed",
    "concern.detected",
    "crisis.detected",
    "risk.cleared",
    "review.opened",
    "phase.changed",
    "memory.saved",
    "memory.forgotten",
    "checkin.due",
    "user.erased",
]
PUBLIC_TYPES: list[str] = [name for name in get_args(EventType) if name != "episode"]


class Event(Contract):
    type: EventType
    version: int = 1
    user_id: str
    at: datetime
    event_id: str | None = None
    """The same however often the event is delivered."""
    character: str | None = None
    """One with its own memory, where the event happened there."""
    turn_id: str | None = None
    session_id: str | None = None
    memory_id: str | None = None
    checkin_id: str | None = None
    review_id: str | None = None
    turn: int | None = None
    count: int | None = None
    urgency: float | None = None
    valence: float | None = None
    level: str | None = None
    previous_level: str | None = None
    about: str | None = None
    phase: str | None = None
    previous_phase: str | None = None
    strategy: str | None = None
