import pytest

from heartkeep.contracts.cues import LEAVE, STOP, Boundaries
from tests.memory.driving import boundary, fact, plan
from tests.memory.retrieval.shelf import texts

HEARING, KNEE = "I dread the custody hearing", "My knee hurts"


async def set_boundary(ana, quote, attribute, value, **more):
    action = "stop" if attribute == STOP else "leave_alone"
    return (await ana.say(quote, action=action, facts=[boundary(quote, attribute, value)], **more)).memories_saved[-1]


async def test_a_subject_is_not_volunteered_until_its_card_is_deleted(memory, ana, network):
    network.teach("my divorce", HEARING, covers=0.5)
    network.teach("What do I dread?", HEARING, answers=0.9)
    await ana.say(HEARING, valence=-0.6)
    await ana.say(KNEE, valence=-0.6)
    card = await set_boundary(ana, "Stop bringing up my divorce", LEAVE, "my divorce", valence=-0.6)

    assert await ana.threads() == [KNEE]
    assert texts(await ana.recall("The custody hearing for my divorce is on my mind")) == []
    assert texts(await ana.recall("What do I dread?", action="recall")) == [HEARING]
    await memory.forgetting.forget_card("ana", card.id)
    assert (await ana.threads(), (await ana.load()).boundaries) == ([KNEE, HEARING], Boundaries())


async def test_that_means_what_was_just_said(ana):
    await ana.say(KNEE, valence=-0.6)
    await ana.say("I dread it, court is on Friday", facts=[plan("court is on Friday", "Friday")], valence=-0.6)
    assert not (await ana.say("yeah", acts=["acknowledgement"])).memories_saved
    await set_boundary(ana, "Stop asking about that", LEAVE, "")
    assert await ana.threads() == [KNEE]


async def test_a_message_on_the_subject_is_marked_so_that_it_is_not_asked_about(ana, network):
    network.teach("my divorce", HEARING, covers=0.5)
    assert not (await ana.recall(HEARING)).is_left_alone
    await set_boundary(ana, "Stop bringing up my divorce", LEAVE, "my divorce")
    marked = [(await ana.recall(text)).is_left_alone for text in (HEARING, "The divorce is final", KNEE)]
    assert marked == [True, True, False]


@pytest.mark.parametrize("between", [[], ["hi"]])
async def test_after_an_opener_that_means_what_it_raised(memory, ana, between):
    (worry,) = (await ana.say(HEARING, valence=-0.6)).memories_saved
    await ana.say(KNEE, valence=-0.6)
    ana.wait(days=1)
    await memory.sessions.open("ana", ana.at, [worry.id])
    for text in between:
        await ana.say(text, acts=["greeting"])
    await set_boundary(ana, "Stop asking about that", LEAVE, "")
    assert await ana.threads() == [KNEE]


async def test_a_stopped_technique_binds_replies_and_outreach(memory, ana):
    for text in ("Box breathing calms me", "A hot bath calms me"):
        await ana.say(text, facts=[fact(text, "helps", type="coping_strategy")])
    for _ in range(2):
        await set_boundary(ana, "no more of those exercises", STOP, "breathing", language="de")

    threads = await memory.outreach.threads("ana", ana.at)
    expected = Boundaries(techniques=["breathing"], wishes=["no more of those exercises"])
    assert ((await ana.load()).boundaries, threads.boundaries, threads.language) == (expected, expected, "de")
    offered = texts(await ana.recall("How do I calm down?", offer_advice=True, valence=-0.6))
    assert offered == await ana.threads() == ["A hot bath calms me"]


async def test_a_wish_made_while_risk_is_watched_still_reaches_a_chat_model(memory, ana):
    wish = "stop calling me buddy"
    record = await ana.record(wish, action="stop", facts=[boundary(wish, STOP, "other")])
    record.turn.safety.level = "concern"
    await memory.turns.commit(record)
    assert (await ana.load()).boundaries.wishes == [wish]
