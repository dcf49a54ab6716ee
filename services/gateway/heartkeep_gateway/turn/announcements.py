"""The events that a turn gives rise to."""

from datetime import datetime
from functools import partial

from heartkeep.contracts.events import Event
from heartkeep.contracts.requests import Committed
from heartkeep.contracts.risk import RiskState


def stored_events(user_id: str, at: datetime, committed: Committed) -> list[Event]:
    turn, state = committed.turn, committed.turn.state
    event = partial(Event, user_id=user_id, at=at, turn_id=turn.turn_id, session_id=turn.session_id)
    events = []
    if turn.stored:
        numbers = partial(event, turn=state.turn, urgency=state.urgency, valence=state.emotion.valence)
        events += [
            numbers(type="episode"),
            numbers(
                type="turn.completed", level=turn.safety.level, phase=state.recovery.phase, strategy=state.strategy
            ),
        ]
        if committed.previous_phase not in (None, state.recovery.phase):
            events.append(
                event(type="phase.changed", phase=state.recovery.phase, previous_phase=committed.previous_phase)
            )
    events += [event(type="memory.saved", memory_id=card.id) for card in turn.memories_saved]
    if turn.memories_forgotten:
        events.append(event(type="memory.forgotten", count=turn.memories_forgotten))
    return events


def crisis_events(user_id: str, at: datetime, before: RiskState, after: RiskState, turn_id: str | None) -> list[Event]:
    """One when a crisis begins, and another if it grows more urgent or turns out to be someone else's."""
    known = continues(before, after) and before.level == "crisis" and before.about == after.about
    if after.level != "crisis" or (known and after.urgency <= before.urgency):
        return []
    fields = {"level": after.level, "about": after.about, "urgency": after.urgency, "turn_id": turn_id}
    return [Event.model_validate({"type": "crisis.detected", "user_id": user_id, "at": at, **fields})]


def continues(before: RiskState, after: RiskState) -> bool:
    """Whether both belong to one run of the protocol."""
    return before.level != "none" and after.turns > 1
