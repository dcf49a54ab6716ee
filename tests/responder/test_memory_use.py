from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.contracts.briefing import Known
from heartkeep.contracts.cards import Candidate, Recalled
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.outreach import Threads
from heartkeep.contracts.users import UserSettings
from heartkeep.contracts.vocabulary import CARD_TYPES, FEELINGS, LEARNED_STRATEGIES
from heartkeep.problems import Misconfigured
from heartkeep_responder.composer.supportive_reply import compose
from heartkeep_responder.llm import prompt
from heartkeep_responder.outreach.check_in_decision import check_in
from heartkeep_responder.outreach.openers import opener
from heartkeep_responder.phrases.phrasebook import Voice
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.policy_file import SHIPPED, Policy, Section, load_policy
from heartkeep_responder.service import open_service
from tests.responder.builders import NOW, card, emotion, recalled, reply, request
from tests.support.scripted_llm import MODEL

WORK = {"topic": "work"}
POLICIES = [load_policy(SHIPPED), Policy(global_safety={"max_memories_in_response": 5})]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("emotion_rules:\n  anxiety:\n    allowed_detail_level: lots\n", "line 3: emotion_rules.anxiety.allowed_"),
        ("version: 1\nglobal_safety:\n  max_memorys: 2\n", "line 3: global_safety.max_memorys"),
        ("emotion_rules:\n  anger: {}\n  dread: {}\n", "line 3: emotion_rules.dread"),
        ("global_safety:\n  sensitivity_threshold: 0.95\n", "line 2: .*0.7"),
        ("emotion_rules:\n  anger: {}\n  anger: {}\n", "line 3: anger is given twice"),
        ("version: 1\n\tglobal_safety: {}\n", "line 2"),
        ("", "line 1"),
    ],
)
def test_a_bad_policy_is_refused_with_its_line(tmp_path, text, cause):
    (tmp_path / "policy.yaml").write_text(text)
    with pytest.raises(Misconfigured, match=cause):
        load_policy(tmp_path / "policy.yaml")


@pytest.mark.parametrize("model", [None, MODEL])
async def test_an_edit_applies_at_once_and_a_bad_one_does_not(llm_settings, tmp_path, caplog, model):
    path = tmp_path / "policy.yaml"
    path.write_text("emotion_rules: {anxiety: {ask_direct_question: false}}")
    asked = request(feeling="anxiety", llm=LlmConfig(model=model))
    async with open_service(llm_settings.model_copy(update={"policy": path})) as responder:
        assert "?" not in (await reply(responder, asked)).text
        path.write_text("emotion_rules: {anxiety: {ask_direct_question: true}}")
        assert (await reply(responder, asked)).text.endswith("?")
        path.write_text("emotion_rules: {anxiety: {ask_direct_question: perhaps}}")
        assert (await reply(responder, asked)).text.endswith("?")
    assert "line 1: emotion_rules.anxiety.ask_direct_question" in caplog.text


def shown(asked, policy):
    """The prompt and the built-in reply."""
    mentions = memory_use.for_support(asked, policy)
    cue = prompt.Cue(asked.at, "", [*mentions, *memory_use.as_evidence(asked, policy)], asked.message)
    messages = prompt.build(Known(at=asked.at), cue, policy, 2000).messages
    return str(messages), compose(asked, mentions, policy, Voice(Random(0))).text


@pytest.mark.parametrize(
    ("level", "visible"),
    [("none", []), ("vague", []), ("topic_only", ["friendship"]), ("summary_level", ["boiler"])],
)
def test_a_detail_level_bounds_the_prompt_and_the_reply(level, visible):
    policy = Policy(emotion_rules={"sadness": {"allowed_detail_level": level}})
    goal = card("I mean to fix Jo's boiler", type="user_goal", topic="friendship", emotion=emotion("neutral"))
    for text in shown(request(recalled=recalled(goal, raised_by_user=True)), policy):
        assert [word for word in ("friendship", "boiler") if word in text] == visible


def test_an_exact_value_needs_its_own_level():
    kept = card("My phrase is moss on stone", kind="exact", type="grounding_phrase", exact_value="moss on stone")
    assert "moss" not in str(shown(request(recalled=recalled(kept)), POLICIES[0]))
    assert "moss" not in str(shown(request(recalled=recalled(card(kept.text))), POLICIES[0]))
    assert "moss on stone" in shown(request(recalled=recalled(kept), feeling="anxiety"), POLICIES[0])[1]


@pytest.mark.parametrize(
    ("found", "used"),
    [
        (recalled(card("one", **WORK), card("two", **WORK)), 1),
        (recalled(card(sensitivity=0.9, **WORK)), 0),
        (recalled(card(sensitivity=0.9, **WORK), raised_by_user=True), 1),
        (recalled(card(**WORK), last_used_at=NOW - timedelta(hours=1)), 0),
        (recalled(card(**WORK), last_used_at=NOW - timedelta(days=2)), 1),
        (recalled(card(status="superseded", **WORK)), 0),
        (recalled(card(topic="family")), 0),
        (recalled(card(emotion=emotion("neutral"), **WORK), raised_by_user=True), 0),
    ],
)
async def test_which_memories_a_reply_may_use(responder, found, used):
    answer = await reply(responder, request(recalled=found, **WORK))
    assert len(answer.memories_used) == used
    assert ("talked about work" in answer.text) == bool(used)
    assert "“" not in answer.text


@pytest.mark.parametrize(
    ("remedy", "moment", "quoted"),
    [
        ({}, {}, True),
        ({}, {"plan": {"offer_advice": True}, "feeling": "neutral"}, True),
        ({}, {"intensity": 0.3}, False),
        ({}, {"cues": {"situation": "grief"}}, False),
        ({}, {"cues": {"situation": "grief"}, "plan": {"offer_advice": True}}, False),
        ({}, {"boundaries": {"techniques": ["movement"]}}, False),
        ({}, {"boundaries": {"techniques": ["advice"]}}, False),
        ({"emotion": emotion("anxiety")}, {}, True),
        ({"emotion": emotion("shame")}, {}, False),
        ({"text": "A swim and 6 beers"}, {}, False),
    ],
)
async def test_what_helped_comes_back_only_when_it_is_needed_and_harmless(responder, remedy, moment, quoted):
    swim = card(**{"text": "A swim settles me", "type": "coping_strategy", "emotion": emotion("relief")} | remedy)
    answer = await reply(responder, request(recalled=recalled(swim), **moment))
    assert ("swim" in answer.text, answer.memories_used) == (quoted, [swim] * quoted)


@given(
    cards=st.lists(st.tuples(st.sampled_from(CARD_TYPES), st.floats(0, 1), st.none() | st.integers(-5, 5)), max_size=6),
    feeling=st.sampled_from(FEELINGS),
    strategy=st.sampled_from(LEARNED_STRATEGIES),
    advice=st.booleans(),
    policy=st.sampled_from(POLICIES),
)
def test_sensitive_cards_reach_no_prompt_reply_opener_or_check_in(cards, feeling, strategy, advice, policy):
    candidates = [
        Candidate(
            card=card(
                "SECRET" if sensitivity >= 0.7 else "harmless",
                type=card_type,
                sensitivity=sensitivity,
                event_date=None if days is None else NOW.date() + timedelta(days=days),
            )
        )
        for card_type, sensitivity, days in cards
    ]
    found = Recalled(candidates=candidates)
    asked = request(strategy=strategy, feeling=feeling, plan={"offer_advice": advice}, recalled=found)
    threads = Threads(
        at=NOW, candidates=candidates, last_seen_at=NOW - timedelta(days=9), settings=UserSettings(check_ins=True)
    )
    decision = check_in(threads, policy, Voice(Random(0)))
    assert decision.should_send
    assert "SECRET" not in str([shown(asked, policy), opener(threads, policy, Voice(Random(0))), decision])


def test_the_reference_lists_every_key():
    page = (Path(__file__).parents[2] / "docs/replies.md").read_text()
    keys = {key for section in Section.__subclasses__() for key in section.model_fields}
    assert {key for key in keys if f"`{key}`" not in page} == set()
