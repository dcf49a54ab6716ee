import json
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartkeep.affect import load_character
from heartkeep.contracts.context import Learning
from heartkeep.contracts.cues import Cues
from heartkeep.contracts.requests import PlanRequest
from heartkeep.contracts.vocabulary import INTENTS, LEARNED_STRATEGIES
from heartkeep.problems import Invalid, Misconfigured
from heartkeep.runtime.settings import Settings
from heartkeep_planner.service import open_service
from heartkeep_planner.state import PlannerState
from tests.planner.conversation import DAY, GLAD, NEUTRAL, SAD, START, Conversation, message

MESSAGES = st.builds(
    message,
    valence=st.floats(-1, 1),
    intent=st.sampled_from(INTENTS),
    confidence=st.floats(0, 1),
    acts=st.lists(st.sampled_from(["greeting", "thanks", "how_are_you", "insults_companion"]), max_size=1),
    cues=st.builds(Cues, feedback=st.sampled_from([None, None, "helped", "did_not_help", "no_advice"])),
)
GAPS = st.timedeltas(timedelta(days=-30), timedelta(days=400))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(MESSAGES, GAPS), max_size=15), st.sampled_from(["companion", "npc"]))
def test_any_conversation_gets_sound_plans(turns, character):
    conversation = Conversation(character=load_character(character))
    for said, gap in [(SAD, DAY), (SAD, DAY), *turns]:
        planned = conversation.say(said, gap)
        PlannerState.model_validate(json.loads(json.dumps(planned.state)))
        assert {"mode", "line", "affect"} <= planned.presence.keys()
        assert planned.reward is None or 0 <= planned.reward.value <= 1
        if planned.recovery.phase == "trough":
            assert planned.strategy not in LEARNED_STRATEGIES[4:]


async def test_a_world_event_moves_the_character_and_keeps_the_rest_of_the_state():
    state = Conversation().repeat(SAD, 3)[-1].state
    async with open_service(Settings(character="npc")) as planner:
        await planner.ready()
        appraised = await planner.appraise(state, "PLAYER_ATTACKED", START + DAY)
        learning = Learning(planner_state=appraised.state)
        planned = await planner.plan(PlanRequest(perceived=NEUTRAL, at=START + DAY, learning=learning))
    assert appraised.presence["mode"] == "hostile"
    assert appraised.state["trajectory"] == state["trajectory"]
    assert planned.companion_valence < 0


async def test_an_unknown_event_is_refused_with_the_known_ones():
    async with open_service(Settings()) as planner:
        with pytest.raises(Invalid, match=r"^event: .*good_news"):
            await planner.appraise({}, "dragon_slain", START)


async def test_a_missing_character_file_stops_the_service(tmp_path):
    with pytest.raises(Misconfigured, match=r"nobody\.yaml"):
        async with open_service(Settings(character=tmp_path / "nobody.yaml")):
            pass


def test_a_damaged_part_of_the_state_starts_afresh_and_the_rest_is_kept():
    conversation = Conversation()
    conversation.repeat(SAD, 3)
    conversation.learning.planner_state |= {"depth": "deep", "companion": {"mood": 7}}
    planned = conversation.say(NEUTRAL)
    assert planned.recovery.phase == "trough"
    assert planned.relationship_depth < 0.1


def test_a_state_of_an_unknown_version_is_not_guessed_at():
    conversation = Conversation()
    conversation.repeat(SAD, 3)
    conversation.learning.planner_state["version"] = 99
    assert conversation.say(NEUTRAL).recovery.phase == "stable"


def test_grief_makes_the_companion_tender_however_glad_it_was():
    conversation = Conversation()
    glad = conversation.repeat(GLAD, 10)[-1]
    assert glad.presence["mode"] == "glad"
    for planned in conversation.repeat(SAD, 10):
        assert (planned.presence["mode"], planned.controls.tone) == ("tender", "tender")
        assert planned.companion_valence <= 0
        assert planned.controls.length < glad.controls.length


def test_the_carried_thought_is_the_last_card_until_they_ask_to_forget():
    conversation = Conversation()
    conversation.say(SAD)
    conversation.learning.last_turn.memory_id = "card-1"
    assert [planned.presence["carried_thought"] for planned in conversation.repeat(NEUTRAL, 2)] == ["card-1"] * 2
    assert "card-1" not in conversation.say(message(intent="forget")).model_dump_json()
