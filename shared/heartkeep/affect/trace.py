"""A run of events written down as JSON, so that another runtime can check that it computes the same."""

from collections.abc import Iterable

from heartkeep.affect.character import Character
from heartkeep.affect.dynamics import appraise, initial_state
from heartkeep.affect.expression import controls, presence
from heartkeep.affect.state import Event
from heartkeep.contracts.base import JsonObject


def record_trace(character: Character, events: Iterable[Event]) -> JsonObject:
    """The whole character, and for each event from its initial state, the presence and controls that follow."""
    state, steps = initial_state(character), []
    for event in events:
        state = appraise(state, character, event)
        steps.append(
            {
                "event": event.model_dump(mode="json"),
                "presence": presence(state, character),
                "controls": controls(state, character).model_dump(mode="json"),
            }
        )
    return {
        "format": "heartkeep-affect-trace",
        "version": 1,
        "character": character.model_dump(mode="json"),
        "steps": steps,
    }
