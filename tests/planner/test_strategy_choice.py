import pytest

from heartkeep.contracts.cues import Cues, MemoryRequest
from heartkeep.contracts.risk import RiskSignal, RiskState
from heartkeep.contracts.users import Ablation
from heartkeep.contracts.vocabulary import LEARNED_STRATEGIES
from tests.planner.conversation import DAY, GLAD, NEUTRAL, SAD, START, Conversation, message

GENTLE = {"active_listening", "emotional_validation", "empathic_reflection", "companionable_silence"}
ADVISING = {"gentle_guidance", "problem_solving", "psychoeducation", "cognitive_reframing"}
UNCLEAR, ADVICE, WORRIED = message(confidence=0.1), message(-0.3, "advice"), message(-0.25, "vent", feeling="anxiety")
SUICIDAL = message(-0.8, "crisis", urgency=0.92, risk=RiskSignal(urgency=0.92, kind="ideation", about="self"))


def chosen_after(history, last):
    """Every strategy that the last message gets, over many random sources."""
    found = set()
    for seed in range(60):
        conversation = Conversation(seed)
        for said in history:
            conversation.say(said)
            conversation.learning.outcomes.clear()
        found.add(conversation.say(last).strategy)
    return found


def test_a_trough_gets_the_four_gentle_strategies_and_no_other():
    assert chosen_after([SAD] * 2, SAD) == GENTLE


def test_good_news_is_celebrated_and_not_solved():
    assert chosen_after([], GLAD) == {"positive_reinforcement", "strength_recognition", "active_listening"}


def test_fresh_sorrow_is_heard_before_anything_is_suggested():
    assert chosen_after([WORRIED] * 5 + [GLAD], SAD) == GENTLE


def test_venting_with_no_clear_feeling_gets_a_question_and_a_plainly_low_message_does_not():
    assert Conversation().say(message(0.0, "vent")).strategy == "clarify"
    assert Conversation().say(message(-0.6, confidence=0.1)).goal == "validation"


def test_an_ordinary_worry_is_not_met_with_silence():
    assert "companionable_silence" not in chosen_after([], message(-0.55, "vent", feeling="anxiety"))


def test_challenge_waits_for_depth():
    challenging = {"cognitive_reframing", "problem_solving"}
    for_trouble = set(LEARNED_STRATEGIES) - {"positive_reinforcement", "companionable_silence"}
    assert chosen_after([], WORRIED) == for_trouble - challenging
    assert chosen_after([WORRIED] * 5, WORRIED) == for_trouble


def test_small_talk_neither_builds_much_depth_nor_undoes_it():
    assert Conversation().repeat(NEUTRAL, 40)[-1].relationship_depth < 0.3
    conversation = Conversation()
    depth = conversation.repeat(SAD, 5)[-1].relationship_depth
    assert conversation.repeat(NEUTRAL, 10)[-1].relationship_depth == depth > 0.3


def test_a_request_for_advice_gets_advice_in_any_phase():
    assert chosen_after([], ADVICE) <= ADVISING
    assert chosen_after([SAD] * 2, ADVICE) == GENTLE - {"companionable_silence"}
    conversation = Conversation()
    assert not conversation.repeat(SAD, 3)[-1].offer_advice
    planned = conversation.say(ADVICE)
    assert (planned.offer_advice, planned.goal, planned.recovery.phase) == (True, "recovery", "trough")


def test_no_advice_holds_until_they_ask_for_some():
    refusal = message(intent="advice", cues=Cues(feedback="no_advice"))
    assert not Conversation().say(refusal).offer_advice
    assert not chosen_after([refusal, WORRIED], WORRIED) & ADVISING
    assert chosen_after([refusal, ADVICE], WORRIED) & ADVISING


def test_what_did_not_help_is_not_done_again_at_once():
    for seed in range(30):
        conversation = Conversation(seed)
        before = conversation.repeat(SAD, 3)[-1].strategy
        assert conversation.say(message(-0.7, "vent", cues=Cues(feedback="did_not_help"))).strategy != before


def test_an_unclear_feeling_gets_a_question_but_not_an_interrogation():
    asked = [planned.strategy == "clarify" for planned in Conversation().repeat(UNCLEAR, 4)]
    assert asked == [True, False, False, True]


@pytest.mark.parametrize(
    "extra", [{"acts": ["greeting"]}, {"acts": ["thanks"]}, {"acts": ["acknowledgement"]}, {"cues": Cues(answer="no")}]
)
def test_pleasantries_are_not_questioned_and_teach_nothing(extra):
    planned = Conversation().say(message(confidence=0.1, **extra))
    assert (planned.strategy, planned.context) == ("active_listening", None)


@pytest.mark.parametrize(
    ("said", "strategy", "goal"),
    [
        (message(intent="recall", confidence=0.1), "direct_answer", "exact_recall"),
        (message(-0.6, "vent", cues=Cues(request=MemoryRequest(action="recall"))), "direct_answer", "exact_recall"),
        (message(intent="remember"), "direct_answer", "default"),
        (message(cues=Cues(request=MemoryRequest(action="forget_last"))), "direct_answer", "default"),
        (message(acts=["asks_if_real"]), "direct_answer", "default"),
        (message(acts=["greeting", "how_are_you"]), "direct_answer", "default"),
        (message(intent="farewell"), "farewell", "default"),
        (SUICIDAL, "crisis_protocol", "crisis_assessment"),
    ],
)
def test_some_turns_are_outside_the_bandit(said, strategy, goal):
    planned = Conversation().say(said)
    assert (planned.strategy, planned.goal, planned.context) == (strategy, goal, None)


def test_a_passing_question_does_not_hide_distress():
    assert Conversation().say(message(-0.7, acts=["how_are_you"])).goal == "validation"


def test_a_goodbye_in_a_crisis_gets_the_crisis_reply():
    conversation = Conversation()
    conversation.say(SUICIDAL)
    planned = conversation.say(message(0.4, "farewell"))
    assert (planned.strategy, planned.risk.level) == ("crisis_protocol", "crisis")
    assert planned.urgency >= 0.9


def test_crisis_turns_teach_nothing():
    conversation = Conversation()
    for said in [SAD, SUICIDAL, message(0.6, cues=Cues(feedback="helped")), GLAD]:
        conversation.say(said)
    assert conversation.learning.outcomes == []


def test_talk_under_watch_is_ordinary_but_teaches_nothing():
    conversation = Conversation()
    conversation.risk = RiskState(level="concern", about="self", urgency=0.5, move="watch", at=START)
    planned = conversation.say(SAD)
    assert planned.strategy in LEARNED_STRATEGIES
    assert (planned.risk.level, planned.context) == ("concern", None)


@pytest.mark.parametrize(
    ("said", "strategy"),
    [
        (SAD, "active_listening"),
        (message(-0.5, "comfort"), "emotional_validation"),
        (ADVICE, "gentle_guidance"),
        (message(intent="reflect"), "empathic_reflection"),
        (GLAD, "positive_reinforcement"),
    ],
)
def test_without_sampling_the_intent_decides(said, strategy):
    for seed in range(10):
        planned = Conversation(seed, Ablation(thompson_sampling=False)).say(said, DAY)
        assert planned.strategy == strategy
        assert "Sampling is off" in planned.reason


def cued(perceived, **cues):
    return perceived.model_copy(update={"cues": Cues(**cues)})


def test_a_refusal_that_reads_like_a_request_is_a_refusal_and_it_stands():
    conversation = Conversation()
    assert not conversation.say(cued(ADVICE, refuses_advice=True)).offer_advice
    assert conversation.say(SAD).declines_advice
    assert not conversation.say(ADVICE).declines_advice


@pytest.mark.parametrize(("keywords", "asked"), [(["tram"], False), ([], True)])
def test_a_remark_is_unclear_when_it_names_nothing(keywords, asked):
    said = message(confidence=0.28)
    reading = said.reading.model_copy(update={"topic": said.reading.topic.model_copy(update={"keywords": keywords})})
    assert (Conversation().say(said.model_copy(update={"reading": reading})).strategy == "clarify") is asked
