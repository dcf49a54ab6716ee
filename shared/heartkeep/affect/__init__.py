"""A character's own affect: bounded, deterministic and replayable. Needs no server.

Every function but `load_character` is pure: it is handed the time, and returns a new state.
"""

from heartkeep.affect.character import Character, UnknownEvent, load_character
from heartkeep.affect.dynamics import appraise, decay, initial_state
from heartkeep.affect.expression import congruence, controls, presence
from heartkeep.affect.state import AffectState, Event, Mood
from heartkeep.affect.trace import record_trace

__all__ = [
    "AffectState",
    "Character",
    "Event",
    "Mood",
    "UnknownEvent",
    "appraise",
    "congruence",
    "controls",
    "decay",
    "initial_state",
    "load_character",
    "presence",
    "record_trace",
]
