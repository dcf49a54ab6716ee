import pytest

from tests.memory.driving import everything_stored, fact, plan, transcript

pytestmark = pytest.mark.usefixtures("catalogued")


async def test_a_subject_goes_by_meaning_and_not_by_a_shared_stem(ana, network):
    network.teach("work", "The foreman docked my pay.", covers=0.9)
    network.teach("work", "I drive a night bus", covers=0.9)
    await ana.say("The foreman docked my pay. The inhaler works well")
    await ana.tell("I drive a night bus", "work")
    await ana.forget("work")
    assert await ana.texts() == ["[…] The inhaler works well"]


async def test_a_name_goes_whatever_the_network_thinks(ana, network):
    network.teach("Marlowe", "Mum is ill", covers=0.9)
    network.teach("Marlowe", "Quenby rang", covers=0.9)
    await ana.say("marlowe yelled. It went on for ages. Mum is ill")
    await ana.say("Quenby rang")
    await ana.forget("Marlowe")
    assert await ana.texts() == ["[…] Mum is ill", "Quenby rang"]


async def test_a_matter_of_someones_does_not_take_all_about_them(ana, network):
    network.teach("Ava's wedding", "Ava gets married in June", covers=0.4)
    await ana.tell("My sister is Ava", "person", subject="sister Ava")
    await ana.say("Ava gets married in June")
    await ana.forget("Ava's wedding")
    assert await ana.texts("episode") == ["My sister is Ava"]


@pytest.mark.parametrize(("then", "left"), [("my friend Sam", ["My brother Sam is a vet"]), ("Sam", [])])
async def test_of_two_namesakes_nothing_goes_until_the_user_says_which(ana, then, left):
    await ana.tell("My brother Sam is a vet", "person", subject="brother Sam")
    await ana.tell("Sam, my friend, owes me", "person", subject="friend Sam")
    assert (await ana.forget("Sam"), len(await ana.cards())) == ("ambiguous", 4)
    assert (await ana.forget(then), await ana.texts("episode")) == ("forgotten", left)


async def test_words_that_fit_two_plans_are_ambiguous(ana):
    for text, when in (("eye appointment tomorrow", "tomorrow"), ("bank appointment on Friday", "Friday")):
        await ana.say(text, facts=[plan(text, when)])
    assert await ana.forget("the appointment") == "ambiguous"


@pytest.mark.parametrize("imported", [False, True])
async def test_a_fact_loses_the_forgotten_words_that_it_leant_on(memory, stored_in, ana, imported):
    leaning = [fact("he lives in York", "person", subject="Wexcombe", lead="I met Wexcombe")]
    if imported:
        await ana.bring(transcript("s1", "I met Wexcombe", ("he lives in York", leaning)))
    else:
        await ana.say("I met Wexcombe")
        await ana.say("he lives in York", facts=leaning)
    assert await ana.texts("fact") == ["I met Wexcombe … he lives in York"]
    await memory.forgetting.forget_card("ana", (await ana.cards())[0].id)
    assert await ana.texts() == ["he lives in York", "[…] he lives in York"]
    assert b"wexcombe" not in await everything_stored(memory, stored_in)


async def test_someone_who_only_shares_the_subjects_name_stays(ana, network):
    network.teach("my dentist Ava", "My sister is Ava", covers=0.99)
    await ana.tell("My sister is Ava", "person", subject="sister Ava")
    await ana.say("my dentist Ava overcharged me")
    await ana.forget("my dentist Ava")
    assert await ana.texts("episode") == ["My sister is Ava"]


async def test_a_german_noun_is_no_name_and_goes_by_meaning(ana, network):
    debt = "Ich habe hohe Schulden"
    network.teach("Finanzen", debt, covers=0.9)
    await ana.tell(debt, "money", language="de")
    assert (await ana.forget("Finanzen", language="de"), await ana.texts()) == ("forgotten", [])
