"""How events and the clock change a character."""

from datetime import UTC, datetime, timedelta
from functools import reduce
from operator import add

from heartkeep.affect.character import Appraisal, Character
from heartkeep.affect.state import AffectState, Event, Mood, Relationship, Thought, clamp

EMOTION_CARRY = 0.8
FAINTEST_EMOTION = 0.01
GOAL_GAIN = 0.25
EXPECTATION_RATE = 0.3
EXPECTATION_HALF_LIFE_HOURS = 48.0
ATTACHMENT_COMFORT = 0.1
STAGE_MARGIN = 0.05

_UNMOVED = Appraisal()


def initial_state(character: Character) -> AffectState:
    trust = character.starting_trust
    relationship = Relationship(stage=_stage(character, trust, sessions=0, current=None), trust=trust)
    return AffectState(mood=character.resting_mood, emotions={}, relationship=relationship)


def decay(state: AffectState, character: Character, at: datetime) -> AffectState:
    """The state after time alone has passed. Absence costs no trust or attachment, and time never runs backwards."""
    now = max(at, state.at or at, key=datetime.timestamp)
    hours = _elapsed(state.at or now, now) / timedelta(hours=1)
    thought = state.thought
    if thought and _elapsed(thought.since, now) > timedelta(hours=character.thought_hours):
        thought = None
    emotions = {
        name: strength * 0.5 ** (hours / character.emotions[name])
        for name, strength in state.emotions.items()
        if name in character.emotions
    }
    return AffectState(
        mood=_toward_rest(state, character, kept=0.5 ** (hours / character.mood_half_life_hours)),
        emotions=_perceptible(emotions),
        relationship=state.relationship,
        expectation=state.expectation * 0.5 ** (hours / EXPECTATION_HALF_LIFE_HOURS),
        thought=thought,
        at=now,
    )


def appraise(state: AffectState, character: Character, event: Event) -> AffectState:
    """The state after the time up to an event, and then the event. Raises `UnknownEvent`."""
    appraisal = _UNMOVED if event.name is None else character.appraisal(event.name)
    state = decay(state, character, event.at)
    pleasantness = event.intensity * _pleasantness(appraisal, character)
    surprise = 0.0 if event.name is None else pleasantness - state.expectation
    return AffectState(
        mood=_mood(state, character, appraisal, event.intensity, pleasantness, surprise),
        emotions=_emotions(state, appraisal, event.intensity),
        relationship=_relationship(state.relationship, character, appraisal, event),
        expectation=clamp(state.expectation + EXPECTATION_RATE * surprise),
        thought=Thought(memory_id=event.memory_id, since=state.at or event.at) if event.memory_id else state.thought,
        at=state.at,
    )


def _elapsed(since: datetime, until: datetime) -> timedelta:
    """Within one zone, Python subtracts by the wall clock."""
    return until.astimezone(UTC) - since.astimezone(UTC)


def _pleasantness(appraisal: Appraisal, character: Character) -> float:
    # Not `sum`, whose last bit depends on Python's version, and so would differ from TypeScript's.
    served = reduce(add, (character.goals[goal] * effect for goal, effect in appraisal.goals.items()), 0.0)
    plain = appraisal.mood.valence + GOAL_GAIN * served
    traits = character.personality
    return clamp(plain * (0.5 + (traits.extraversion if plain > 0 else traits.neuroticism)))


def _mood(
    state: AffectState,
    character: Character,
    appraisal: Appraisal,
    intensity: float,
    pleasantness: float,
    surprise: float,
) -> Mood:
    traits = character.personality
    carried = _toward_rest(state, character, kept=0.65 + 0.2 * traits.conscientiousness)
    startle = 0.4 * (1 - traits.openness) * abs(surprise)
    return Mood(
        valence=min(appraisal.max_valence, _push(carried.valence, pleasantness)),
        arousal=_push(carried.arousal, intensity * appraisal.mood.arousal + startle),
        dominance=_push(carried.dominance, intensity * appraisal.mood.dominance),
    )


def _emotions(state: AffectState, appraisal: Appraisal, intensity: float) -> dict[str, float]:
    emotions = {name: EMOTION_CARRY * strength for name, strength in state.emotions.items()}
    for name, change in appraisal.emotions.items():
        emotions[name] = _grow(emotions.get(name, 0.0), intensity * change)
    return _perceptible(emotions)


def _relationship(before: Relationship, character: Character, appraisal: Appraisal, event: Event) -> Relationship:
    agreeableness = character.personality.agreeableness
    readiness = 0.5 + agreeableness if appraisal.trust > 0 else 1.5 - agreeableness
    trust = _grow(before.trust, event.intensity * appraisal.trust * readiness)
    sessions = before.sessions + event.new_session
    return Relationship(
        stage=_stage(character, trust, sessions, before.stage),
        trust=trust,
        attachment=_grow(before.attachment, event.intensity * appraisal.attachment),
        sessions=sessions,
    )


def _stage(character: Character, trust: float, sessions: int, current: str | None) -> str:
    """The highest stage earned. The one it is on is kept through a small loss of trust."""
    earned = (
        stage.name
        for stage in reversed(character.stages)
        if sessions >= stage.sessions and trust >= stage.trust - (STAGE_MARGIN if stage.name == current else 0.0)
    )
    return next(earned, character.stages[0].name)


def _toward_rest(state: AffectState, character: Character, kept: float) -> Mood:
    mood, rest = state.mood, character.resting_mood
    at_ease = clamp(rest.valence + ATTACHMENT_COMFORT * state.relationship.attachment)
    return Mood(
        valence=clamp(at_ease + kept * (mood.valence - at_ease)),
        arousal=clamp(rest.arousal + kept * (mood.arousal - rest.arousal)),
        dominance=clamp(rest.dominance + kept * (mood.dominance - rest.dominance)),
    )


def _push(value: float, change: float) -> float:
    """Within -1 to 1, with less effect the nearer the value already is to the end that it is pushed toward."""
    room = 1 - abs(value) if value * change > 0 else 1.0
    return clamp(value + clamp(change) * room)


def _grow(value: float, change: float) -> float:
    """Within 0 to 1: a gain is a share of what is missing, and a loss is a share of what there is."""
    return clamp(value + clamp(change) * (1 - value if change > 0 else value), 0.0)


def _perceptible(emotions: dict[str, float]) -> dict[str, float]:
    return {name: strength for name, strength in emotions.items() if strength >= FAINTEST_EMOTION}
