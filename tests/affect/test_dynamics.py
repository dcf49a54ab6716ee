import re
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartkeep import affect
from heartkeep.affect import AffectState, Character, Event, appraise, decay, initial_state, load_character, presence

START, HOUR = datetime(2026, 3, 1, tzinfo=UTC), timedelta(hours=1)
COMPANION, NPC = load_character(), load_character("npc")
SIGNED, UNIT = st.floats(-1, 1), st.floats(0, 1)
MOODS = st.fixed_dictionaries({"valence": SIGNED, "arousal": SIGNED, "dominance": SIGNED})
TRAITS = ["openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"]
APPRAISALS = st.fixed_dictionaries(
    {
        "mood": MOODS,
        "goals": st.fixed_dictionaries({"goal": SIGNED}),
        "emotions": st.fixed_dictionaries({"feeling": SIGNED}),
        "trust": SIGNED,
        "attachment": SIGNED,
        "max_valence": SIGNED,
    }
)


def invent(**parts):
    plain = {"goals": {"goal": 1}, "emotions": {"feeling": 2}, "stages": [{"name": "only"}]}
    return Character(version=1, name="Test", modes=[{"name": "plain", "line": "Here"}], **plain | parts)


INVENTED = st.builds(
    invent,
    personality=st.fixed_dictionaries(dict.fromkeys(TRAITS, UNIT)),
    resting_mood=MOODS,
    starting_trust=UNIT,
    events=st.fixed_dictionaries({"one": APPRAISALS, "two": APPRAISALS}),
)


def events_of(character):
    times = st.integers(-100, 10**6).map(lambda minutes: START + timedelta(minutes=minutes))
    names = st.sampled_from([None, *character.events])
    return st.lists(st.builds(Event, name=names, at=times, intensity=UNIT, new_session=st.booleans()), max_size=20)


def after(character, *names, state=None, **event):
    state = state or initial_state(character)
    for name in names:
        state = appraise(state, character, Event(name=name, at=state.at or START, **event))
    return state


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.one_of(st.sampled_from([COMPANION, NPC]), INVENTED), st.data())
def test_any_character_stays_in_bounds_whatever_happens(character, data):
    state = initial_state(character)
    for event in data.draw(events_of(character)):
        before, stored = state, state.model_dump_json()
        state = appraise(before, character, event)
        assert before.model_dump_json() == stored
        assert appraise(AffectState.model_validate_json(stored), character, event) == state
        assert all(-1 <= value <= 1 for value in [*state.mood.model_dump().values(), state.expectation])
        relationship, controls = state.relationship, affect.controls(state, character)
        assert all(0 <= value <= 1 for value in [*state.emotions.values(), relationship.trust, relationship.attachment])
        assert 0.4 <= controls.temperature <= 1
        assert 0.5 <= controls.length <= 1.5
        assert state.at >= (before.at or event.at)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(events_of(COMPANION), st.sampled_from(["grief", "crisis"]))
def test_no_history_leaves_the_companion_cheerful_at_grief(history, sorrow):
    state = initial_state(COMPANION)
    for event in history:
        state = appraise(state, COMPANION, event)
    state = after(COMPANION, sorrow, state=state)
    assert state.mood.valence <= 0
    assert presence(state, COMPANION)["mode"] in ("tender", "steady")


def test_one_event_worked_out_by_hand():
    won = {"mood": {"valence": 0.2, "arousal": 0.1}, "goals": {"goal": 0.8}, "emotions": {"feeling": 0.5}, "trust": 0.1}
    character = invent(events={"won": won})
    state = after(character, "won")
    assert (state.mood.valence, state.mood.arousal) == pytest.approx((0.2 + 0.25 * 0.8, 0.1 + 0.2 * 0.4))
    assert (state.expectation, state.relationship.trust) == pytest.approx((0.3 * 0.4, 0.3 + 0.1 * 0.7))
    later = decay(state, character, START + 6 * HOUR)
    assert (later.mood.valence, later.emotions["feeling"]) == pytest.approx((0.2, 0.5 / 8))


def test_absence_brings_rest_and_costs_the_relationship_nothing():
    state = after(COMPANION, *["grief"] * 10, memory_id="card-1")
    later = decay(state, COMPANION, START + 1000 * HOUR)
    assert (later.relationship, later.emotions, later.thought) == (state.relationship, {}, None)
    assert later.mood.valence > COMPANION.resting_mood.valence


def test_what_is_expected_startles_less():
    character = invent(events={"blow": {"mood": {"valence": -0.6}}})
    fresh = initial_state(character)
    braced = fresh.model_copy(update={"expectation": -0.6})
    assert after(character, "blow", state=braced).mood.arousal == 0 < after(character, "blow").mood.arousal


@pytest.mark.parametrize("trait", TRAITS)
def test_every_trait_has_an_effect(trait):
    events = {"up": {"mood": {"valence": 0.4}, "trust": 0.1}, "down": {"mood": {"valence": -0.4}}}
    low, high = (after(invent(events=events, personality={trait: value}), "up", "down") for value in (0.1, 0.9))
    assert low != high


def test_closeness_takes_sessions_as_well_as_trust():
    one_long_night = after(COMPANION, *["thanks"] * 100)
    assert one_long_night.relationship.trust > 0.75
    assert one_long_night.relationship.stage == "new"
    assert after(COMPANION, *[None] * 15, state=one_long_night, new_session=True).relationship.stage == "trusted"


def test_a_stage_is_kept_through_a_small_loss_of_trust():
    slighted = after(NPC, "quest_failed")
    assert slighted.relationship.trust < 0.35
    assert slighted.relationship.stage == "neutral"
    assert after(NPC, "promise_broken", state=slighted).relationship.stage == "wary"


def test_the_companion_never_claims_to_miss_or_need_anyone():
    clinging = re.compile(r"miss|need|lonel|longing|wait|come back|leave|don't go", re.IGNORECASE)
    assert not clinging.search(
        " ".join([*COMPANION.emotions, *(f"{m.name} {m.line} {m.tone}" for m in COMPANION.modes)])
    )
    assert after(COMPANION, "goodbye").mood.valence == COMPANION.resting_mood.valence


def test_congruence_is_small_and_only_for_a_match():
    assert affect.congruence(-1, -1) == affect.congruence(5, 5) == 0.03
    assert affect.congruence(-0.8, 0.8) == affect.congruence(0, 1) == 0
