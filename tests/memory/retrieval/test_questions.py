"""Direct questions."""

import pytest

from heartkeep_perception.cues import find_cues
from tests.memory.retrieval.shelf import question, texts, turn

PICNIC = "The office picnic was a disaster, a wasp stung my boss"
BROTHER = "My brother is moving to Canada"
PARROT = "我养了一只鹦鹉，名字是豆豆"
BUS = "The tram broke down on my way home"


def fact(subject, attribute, value):
    return {"kind": "fact", "type": "personal_fact", "subject": subject, "attribute": attribute, "value": value}


@pytest.fixture
async def told(shelf):
    await shelf.add(PICNIC, status="archived", days_ago=400, topic="work")
    await shelf.add(BROTHER, session_id="now", days_ago=0)
    await shelf.add(PARROT, days_ago=30)
    await shelf.add(BUS, days_ago=1)


@pytest.mark.parametrize(
    ("message", "about", "expected"),
    [
        ("Do you remember the office picnic?", "the office picnic", [PICNIC]),
        ("remember when my boss got stung", "my boss got stung", [PICNIC]),
        ("What did I tell you about my brother?", "my brother", [BROTHER]),
        ("What have I said about work?", "work", [PICNIC]),
        ("你还记得我的鹦鹉吗", "鹦鹉", [PARROT]),
        ("我跟你说过豆豆吗？", None, [PARROT]),
        ("What did I tell you yesterday?", "yesterday", [BUS]),
        ("What did we talk about last time?", None, [BUS]),
        ("what did i just say", None, [BROTHER]),
        ("Do you remember my brother's wedding?", "my brother's wedding", []),
        ("Did I tell you about the office party?", "the office party", []),
        ("Do you remember my trip to Peru?", "my trip to Peru", []),
        ("What did I tell you last month about school?", "school", []),
        ("你还记得我的大学同学吗", "大学同学", []),
    ],
)
async def test_an_episode_answers_only_if_it_is_about_what_was_asked(retrieval, told, message, about, expected):
    recalled = await retrieval.recall(question(message, about))
    assert (texts(recalled), recalled.answer) == (expected, "found" if expected else "never_told")


async def test_a_stranger_has_told_nothing(retrieval):
    assert (await retrieval.recall(question("Do you remember the picnic?", "the picnic"))).answer == "never_told"


async def test_a_fact_answers_and_two_that_fit_equally_are_ambiguous(retrieval, shelf):
    asked = question("What's my cat's name?", subject="cat", attribute="name")
    await shelf.add("My dog is called Rex", **fact("dog", "name", "Rex"))
    assert (await retrieval.recall(asked)).answer == "never_told"
    await shelf.add("My cat is called Fig", **fact("cat", "name", "Fig"))
    recalled = await retrieval.recall(asked)
    assert (texts(recalled), recalled.answer) == (["My cat is called Fig"], "found")
    await shelf.add("My cat is called Plum", **fact("cat", "name", "Plum"))
    assert (await retrieval.recall(asked)).answer == "ambiguous"


async def test_what_has_changed_is_given_only_as_history(retrieval, shelf):
    said = await shelf.add("I live in Bergen", status="superseded")
    await shelf.add("Lives in Bergen", origins=[said], status="superseded", **fact("user", "home", "Bergen"))
    recalled = await retrieval.recall(question("Do you remember Bergen?", "Bergen"))
    assert [candidate.card.status for candidate in recalled.candidates] == ["superseded"]
    await shelf.add("I went back to Bergen for a weekend")
    recalled = await retrieval.recall(question("Do you remember Bergen?", "Bergen"))
    assert texts(recalled) == ["I went back to Bergen for a weekend"]


async def test_an_open_question_gets_the_whole_message_rather_than_its_fact(retrieval, shelf):
    said = await shelf.add("My coach Imre dropped me from the squad without a word")
    await shelf.add("My coach is called Imre", origins=[said], **fact("coach", "name", "Imre"))
    recalled = await retrieval.recall(question("What did I tell you about my coach?", "my coach"))
    assert [candidate.card.id for candidate in recalled.candidates] == [said]


async def test_a_summary_is_found_by_its_theme(retrieval, shelf):
    summary = "User lay awake most nights."
    await shelf.add(summary, kind="session_summary", type="session_summary", subject="redundancy")
    assert texts(await retrieval.recall(question("What did I say about redundancy?", "redundancy"))) == [summary]


@pytest.mark.parametrize(
    ("said", "asked", "answers"),
    [
        ("Halfway through rewatching Fargo", "what show was I watching?", True),
        ("My uncle is in hospital with pneumonia", "whats wrong with my uncle", True),
        ("sprained my wrist on the ice", "how did I injure my wrist", True),
        ("Six years by trade as a joiner, and still no pension", "what's my job?", True),
        ("My uncle passed away at Easter", "when did my uncle die?", True),
        ("My uncle is called Bo", "whats wrong with my uncle", False),
        ("My aunt has pneumonia", "whats wrong with my uncle", False),
        ("My sister is rewatching Fargo", "what show was I watching?", False),
        ("My bike was stolen", "what colour is my bike?", False),
        ("If I moved to Oslo I'd be happier", "where do I live?", False),
        ("My brother moved to Oslo", "where do I live?", False),
        ("My aunt called this morning", "what's my aunt's name?", False),
        ("My aunt can't live without bingo", "where does my aunt live?", False),
        ("The gym was packed", "how long was I at the gym?", False),
        ("I live in fear", "where do I live?", False),
    ],
)
async def test_episodes_answer_what_no_fact_does(retrieval, shelf, said, asked, answers):
    await shelf.add(said)
    request = turn(asked)
    request.perceived.cues = find_cues(asked)
    recalled = await retrieval.recall(request)
    assert (texts(recalled) if recalled.answer else []) == [said] * answers
