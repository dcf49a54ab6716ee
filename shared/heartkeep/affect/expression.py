"""How a state shows: in the presence payload, in the shape of a reply, and in what comes to mind."""

from heartkeep.affect.character import Character, Condition, Mode
from heartkeep.affect.state import AffectState, clamp
from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.plan import ReplyControls

TEMPERATURE_RANGE = (0.4, 1.0)
LENGTH_RANGE = (0.5, 1.5)
MOST_CONGRUENCE = 0.03
_DIGITS = 4


def presence(state: AffectState, character: Character) -> JsonObject:
    """What an interface can show."""
    mode, relationship = _mode(state, character), state.relationship
    return {
        "character": character.name,
        "mode": mode.name,
        "line": mode.line,
        "affect": _rounded(state.mood.model_dump()),
        "emotions": _rounded(state.emotions),
        "relationship": {
            "stage": relationship.stage,
            "trust": round(relationship.trust, _DIGITS),
            "attachment": round(relationship.attachment, _DIGITS),
            "sessions": relationship.sessions,
        },
        "expectation": round(state.expectation, _DIGITS),
        "carried_thought": state.thought.memory_id if state.thought else None,
    }


def controls(state: AffectState, character: Character) -> ReplyControls:
    """A calm or subdued character says less, and says it more predictably."""
    mode, mood = _mode(state, character), state.mood
    length = mode.length * (1 + 0.15 * mood.arousal + 0.15 * mood.valence)
    return ReplyControls(
        temperature=round(clamp(0.7 + 0.2 * mood.arousal + 0.1 * mood.valence, *TEMPERATURE_RANGE), _DIGITS),
        length=round(clamp(length, *LENGTH_RANGE), _DIGITS),
        tone=mode.tone,
    )


def congruence(mood_valence: float, memory_valence: float) -> float:
    """A term to add to a relevant memory's score when it matches the mood: enough to break a near tie, no more."""
    return MOST_CONGRUENCE * max(0.0, clamp(mood_valence) * clamp(memory_valence))


def _mode(state: AffectState, character: Character) -> Mode:
    return next(mode for mode in character.modes if mode.when is None or _holds(mode.when, state))


def _holds(when: Condition, state: AffectState) -> bool:
    return (
        (when.emotion is None or state.emotions.get(when.emotion, 0.0) >= when.at_least)
        and (when.valence_above is None or state.mood.valence > when.valence_above)
        and (when.valence_below is None or state.mood.valence < when.valence_below)
        and (not when.stages or state.relationship.stage in when.stages)
    )


def _rounded(values: dict[str, float]) -> dict[str, float]:
    return {name: round(value, _DIGITS) for name, value in values.items()}
