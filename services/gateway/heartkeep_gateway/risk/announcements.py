"""The events that a change of risk gives rise to."""

import hashlib
from collections.abc import Iterator
from datetime import datetime

from heartkeep.contracts.events import Event
from heartkeep.contracts.risk import RiskState


def risk_events(
    user_id: str, at: datetime, before: RiskState, after: RiskState, turn_id: str | None, cause: str
) -> list[Event]:
    """The same change with the same `cause` has the same id, and so is announced once.

    Its urgency is left out: a retry while memory is down is read without the messages before it, and gets another.
    """
    common = {"user_id": user_id, "at": at, "turn_id": turn_id}
    return [
        Event.model_validate(common | one | {"event_id": _digest(user_id, cause, one["type"], one["about"])})
        for one in _changes(before, after)
    ]


def begins(before: RiskState, after: RiskState) -> bool:
    """Whether this is the first message of a spell of risk."""
    return after.level != "none" and (before.level == "none" or after.turns == 1)


def spell_id(user_id: str, cause: str) -> str:
    """Whatever its first message is read as, since a retry may be read otherwise."""
    return _digest(user_id, cause)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _changes(before: RiskState, after: RiskState) -> Iterator[dict[str, object]]:
    """A crisis is announced again if it grows more urgent, and either level if it turns out to be someone else's."""
    anew = begins(before, after)
    if before.level != "none" and (anew or after.level == "none"):
        yield {"type": "risk.cleared", "level": "none", "previous_level": before.level, "about": before.about}
    anew = anew or before.about != after.about
    found = {"level": after.level, "about": after.about, "urgency": after.urgency}
    if after.level == "concern" and anew:
        yield {"type": "concern.detected", **found}
    if after.level == "crisis" and (anew or before.level != "crisis" or after.urgency > before.urgency):
        yield {"type": "crisis.detected", **found}
