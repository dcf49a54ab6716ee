import pytest

from heartkeep.contracts.cues import MemoryRequest
from tests.memory.driving import fact
from tests.memory.retrieval.shelf import texts

WHERE = "Where do I live?"
LEEDS, CORK = "I live in Leeds", "We settled in Cork"


async def ask(ana, question=WHERE):
    return await ana.recall(question, action="recall")


async def test_a_stranger_has_told_nothing(ana):
    assert (await ask(ana)).answer == "never_told"


@pytest.mark.parametrize(
    ("chance", "answer", "is_guess", "unasked"),
    [(0.9, "found", False, "found"), (0.5, "found", True, None), (0.2, "never_told", False, None)],
)
async def test_the_score_decides_how_sure_an_answer_is(ana, network, chance, answer, is_guess, unasked):
    network.teach(WHERE, LEEDS, answers=chance)
    await ana.say(LEEDS)
    recalled = await ask(ana)
    assert (recalled.answer, recalled.is_guess) == (answer, is_guess)
    assert (await ana.recall(WHERE, possible_request=MemoryRequest(action="recall"))).answer == unasked


async def test_a_fact_answers_in_place_of_its_message(ana, network):
    network.teach(WHERE, f"Long day. {LEEDS}", answers=0.95)
    network.teach(WHERE, LEEDS, answers=0.8)
    await ana.say(f"Long day. {LEEDS}", facts=[fact(LEEDS, "me")])
    assert texts(await ask(ana)) == [LEEDS]


@pytest.mark.parametrize(("ends", "expected"), [(0.0, [CORK, LEEDS]), (0.75, [CORK])])
async def test_the_newest_comes_first_and_alone_where_they_differ(ana, network, ends, expected):
    network.teach(CORK, LEEDS, ends=ends)
    for text, chance in ((LEEDS, 0.9), (CORK, 0.85)):
        network.teach(WHERE, text, answers=chance)
        await ana.say(text)
    assert texts(await ask(ana)) == expected


@pytest.mark.parametrize(("chance", "expected"), [(0.2, (CORK, "current")), (0.0, (LEEDS, "superseded"))])
async def test_what_has_changed_answers_only_if_its_successor_cannot(ana, network, chance, expected):
    network.teach(WHERE, LEEDS, answers=0.9)
    network.teach(WHERE, CORK, answers=chance)
    await ana.tell(LEEDS, "home", "Leeds")
    await ana.tell(CORK, "home", "Cork")
    assert [(found.card.text, found.card.status) for found in (await ask(ana)).candidates] == [expected]


async def test_role_play_gives_no_fact_and_no_answer(ana, network):
    network.teach(WHERE, LEEDS, answers=0.9)
    await ana.tell(LEEDS, "home", unreal=True)
    assert ([card.kind for card in await ana.cards()], (await ask(ana)).answer) == (["episode"], "never_told")


async def test_a_question_about_no_one_thing_gets_a_recap(ana):
    await ana.tell("I like rowing", "like")
    await ana.tell("I am Ana", "me")
    ana.wait(days=2)
    await ana.say("The tram broke down")
    assert texts(await ana.recall("What do you know of me?", question="about_me")) == ["I am Ana", "I like rowing"]
    assert texts(await ana.recall("Where were we?", question="last_talk")) == ["The tram broke down"]


@pytest.mark.parametrize(("sensitivity", "count"), [(0.2, 2), (0.9, 1)])
async def test_the_next_clause_is_added_unless_it_is_sensitive(ana, network, sensitivity, count):
    rest = "since the hospital"
    network.teach(WHERE, LEEDS, answers=0.9)
    network.teach(WHERE, rest, answers=0.3)
    await ana.say(f"{LEEDS} {rest}", facts=[fact(LEEDS, "home"), fact(rest, "past")], sensitivity=sensitivity)
    assert texts(await ask(ana)) == [LEEDS, rest][:count]
