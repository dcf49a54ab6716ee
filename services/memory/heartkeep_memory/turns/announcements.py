"""The events that a stored turn gives rise to."""

from datetime import datetime
from functools import partial

from heartkeep.contracts.turn import Turn
from heartkeep_memory.storage.transaction import Transaction


def announce(transaction: Transaction, turn: Turn, at: datetime, previous_phase: str | None) -> None:
    state, phase = turn.state, turn.state.recovery.phase
    event = partial(transaction.announce, at=at, turn_id=turn.turn_id, session_id=turn.session_id)
    with_numbers = partial(event, turn=state.turn, urgency=state.urgency, valence=state.emotion.valence)
    with_numbers("episode")
    with_numbers("turn.completed", level=turn.safety.level, phase=phase, strategy=state.strategy)
    if previous_phase not in (None, phase):
        event("phase.changed", phase=phase, previous_phase=previous_phase)
    for card in turn.memories_saved:
        event("memory.saved", memory_id=card.id)
