"""What a turn may bring up unasked."""

import json
from pathlib import Path

import pytest

from heartkeep.contracts.config import LlmConfig
from heartkeep.runtime.llm import Llm
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.retrieval import open_retrieval
from heartkeep_memory.storage.records import summary_id
from tests.memory.retrieval.shelf import USER, feeling, texts, turn
from tests.memory.taught import TAUGHT
from tests.support.scripted_llm import MODEL, Say

REMARKS = json.loads((Path(__file__).parent / "remarks.json").read_bytes())
RENT = "My landlord is raising the rent again and I can't afford it"
ABOUT_RENT = "the landlord sent another letter about the rent"
AFRAID, SAD, GLAD = feeling("fear", -0.7), feeling("sadness", -0.7), feeling("joy", 0.8)


async def test_related_messages_pass_the_gate_and_off_topic_ones_do_not(retrieval, shelf):
    await shelf.add_all([memory for memory, _ in REMARKS["related"]])
    related = [memory in texts(await retrieval.recall(turn(message))) for memory, message in REMARKS["related"]]
    off_topic = [message for message in REMARKS["off_topic"] if texts(await retrieval.recall(turn(message)))]
    assert sum(related) >= 0.75 * len(related)
    assert len(off_topic) <= 0.02 * len(REMARKS["off_topic"]), off_topic


@pytest.mark.parametrize(
    ("memory", "related", "unrelated"),
    [
        (RENT, ABOUT_RENT, "Do you like waffles?"),
        ("My supervisor Helga tore my report apart", "helga wants to see me tomorrow", "thanks, that helps"),
        ("我的老板总是批评我", "今天老板又骂我了", "我的朋友总是迟到"),
    ],
)
async def test_the_only_card_is_not_relevant_for_being_the_only_one(retrieval, shelf, memory, related, unrelated):
    await shelf.add(memory)
    assert texts(await retrieval.recall(turn(related))) == [memory]
    assert texts(await retrieval.recall(turn(unrelated))) == []


async def test_a_thin_remark_brings_up_like_feelings_about_the_part_of_life_that_it_names(retrieval, shelf):
    boss = "My manager keeps humiliating me in front of the team"
    await shelf.add(boss, topic="work", emotion=SAD)
    await shelf.add("My manager praised me in front of the team", topic="work", emotion=GLAD)
    await shelf.add(RENT, topic="money", emotion=SAD)
    assert texts(await retrieval.recall(turn("work was awful", topic="work", emotion=SAD))) == [boss]
    assert texts(await retrieval.recall(turn("the post office was shut", topic="work", emotion=SAD))) == []


@pytest.mark.parametrize("goal", ["default", "validation", "recovery"])
async def test_a_summary_that_only_names_a_topic_comes_after_the_users_words(retrieval, shelf, goal):
    said, summary = "My manager keeps humiliating me in front of the team", "Talked about work, feeling sad."
    about_work = {"topic": "work", "emotion": SAD, "session_id": "then"}
    await shelf.add(said, **about_work)
    await shelf.add(summary, id=summary_id(USER, "then"), kind="session_summary", resolved=True, **about_work)
    recalled = await retrieval.recall(turn("I feel sad about work", topic="work", emotion=SAD, goal=goal))
    assert texts(recalled) == [said, summary]


async def test_users_never_get_each_others_cards(retrieval, shelf):
    await shelf.add(RENT, user="bo")
    await retrieval.index_pending("bo")
    assert texts(await retrieval.recall(turn(ABOUT_RENT))) == []
    await shelf.add("I play chess on Sundays")
    assert texts(await retrieval.recall(turn(ABOUT_RENT))) == []


@pytest.mark.parametrize("change", [{"status": "archived"}, {"status": "superseded"}, {"session_id": "now"}])
async def test_the_archived_the_superseded_and_the_just_said_are_left_out(retrieval, shelf, change):
    await shelf.add(RENT, **change)
    assert texts(await retrieval.recall(turn(ABOUT_RENT))) == []


async def test_a_fact_and_its_message_are_one_candidate(retrieval, shelf):
    said = await shelf.add("I work at the bakery on Mill Lane")
    await shelf.add("Works at the bakery on Mill Lane", kind="fact", type="personal_fact", origins=[said])
    message = turn("the bakery was packed with customers")
    assert len(texts(await retrieval.recall(message))) == 1


async def test_what_helped_with_this_trouble_comes_first_with_advice(retrieval, shelf):
    trouble, helped = "My boss shouted at me in the meeting", "A long swim helps me calm down"
    coping = {"kind": "fact", "type": "coping_strategy"}
    await shelf.add(trouble, topic="work")
    await shelf.add(helped, topic="work", **coping)
    await shelf.add("Listing my bills helps", topic="money", **coping)
    message = "My boss shouted again, what should I do?"
    assert texts(await retrieval.recall(turn(message, topic="work", offer_advice=True))) == [helped, trouble]
    assert texts(await retrieval.recall(turn(message, topic="work"))) == [trouble]


async def test_recovery_puts_a_like_trouble_that_passed_before_a_nearer_open_one(retrieval, shelf):
    first = {True: 0, False: 0}
    for number, (passed, message) in enumerate(REMARKS["related"]):
        user = f"user-{number}"
        await shelf.add(passed, user=user, emotion=SAD, resolved=True, days_ago=200)
        await shelf.add(f"Same again. {message}", user=user, emotion=SAD, days_ago=3)
        await shelf.add("The boiler broke", user=user, emotion=SAD, resolved=True)
        for mar in first:
            recalled = texts(await retrieval.recall(turn(message, user, SAD, goal="recovery", mar=mar)))
            first[mar] += recalled[:1] == [passed]
            assert "The boiler broke" not in recalled
    assert first[False] <= 2
    assert first[True] >= 30


@pytest.mark.parametrize(
    ("now", "favoured"),
    [
        ({"goal": "validation", "emotion": AFRAID}, {"emotion": AFRAID}),
        ({"goal": "reflection"}, {"importance": 0.9}),
        ({"goal": "crisis_assessment"}, {"type": "grounding_phrase"}),
        ({"companion_valence": 0.6}, {"emotion": GLAD}),
    ],
)
async def test_mood_reorders_equally_relevant_cards_unless_it_is_off(retrieval, shelf, now, favoured):
    wanted = await shelf.add(RENT, **{"emotion": SAD} | favoured)
    other = await shelf.add(RENT, emotion=SAD)
    for mar, expected in ((True, [wanted, other]), (False, [other, wanted])):
        recalled = await retrieval.recall(turn(ABOUT_RENT, mar=mar, **now))
        assert [candidate.card.id for candidate in recalled.candidates] == expected


@pytest.mark.parametrize(
    ("memory", "sensitivity", "message", "raised"),
    [
        (RENT, 0.3, ABOUT_RENT, True),
        (RENT, 0.3, "My apartment lease costs too much", False),
        ("My uncle Piet is visiting", 0.3, "Uncle Piet rang me", True),
        ("My uncle Piet used to hit me", 0.9, "Uncle Piet rang me", False),
        ("I took an overdose last winter", 0.9, "I keep thinking about the overdose", True),
    ],
)
async def test_raised_by_user_means_that_the_message_names_it(retrieval, shelf, memory, sensitivity, message, raised):
    await shelf.add(memory, sensitivity=sensitivity)
    assert [found.raised_by_user for found in (await retrieval.recall(turn(message))).candidates] == [raised]


@pytest.fixture
async def judged(llm_settings, database):
    model = Llm(llm_settings)
    await model.warm()
    async with open_retrieval(llm_settings, database, Meanings(TAUGHT), model) as retrieval:
        yield lambda message: retrieval.recall(turn(message, llm=LlmConfig(model=MODEL, judge=True)))


@pytest.mark.parametrize(
    ("verdict", "expected", "degraded"),
    [
        ('{"memory": 1, "confidence": 0.9}', [RENT], []),
        ('{"memory": 1, "confidence": 0.5}', [], []),
        ('{"memory": 0, "confidence": 0.9}', [], []),
        ('{"memory": 2, "confidence": 0.9}', [], ["judge"]),
        ("I would say the first", [], ["judge"]),
        (Say([], status=500), [], ["judge"]),
    ],
)
async def test_the_judge_must_choose_and_be_sure(judged, shelf, llm, verdict, expected, degraded):
    await shelf.add(RENT)
    await shelf.add("My landlord assaulted me when he came for the rent", sensitivity=0.9)
    llm.default = verdict
    recalled = await judged(ABOUT_RENT)
    assert (texts(recalled), recalled.degraded) == (expected, degraded)
    assert RENT in llm.prompts[0]
    assert "assaulted" not in llm.prompts[0]


async def test_the_judge_is_not_asked_when_nothing_passed_the_gate(judged, shelf, llm):
    await shelf.add(RENT)
    assert texts(await judged("Do you like waffles?")) == []
    assert llm.requests == []
