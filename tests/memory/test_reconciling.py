from datetime import date

import pytest

from heartkeep.contracts.risk import RiskState
from heartkeep_memory.cards import comparison
from tests.memory.driving import fact, plan, transcript

CALMS, PANICS = "Running calms me", "Running makes me panic now"


@pytest.mark.parametrize(
    ("kind", "changes", "ends", "left"),
    [
        ("helps", 0, 0.9, [PANICS]),
        ("helps", 0, 0.5, [CALMS, PANICS]),
        ("helps", 0.9, 0.5, [PANICS]),
        ("off", 0, 0.5, [PANICS]),
        ("off", 1, 0.1, [CALMS, PANICS]),
    ],
)
async def test_in_doubt_both_stay_unless_the_wording_announces_a_change(ana, network, kind, changes, ends, left):
    network.teach(PANICS, CALMS, ends=ends)
    await ana.tell(CALMS, "helps")
    await ana.say(PANICS, facts=[fact(PANICS, kind, changes=changes)])
    assert await ana.texts("fact", "current") == left


@pytest.mark.parametrize(
    ("again", "cards"), [("i work as a porter", 1), ("I am a porter at Guy's", 2), ("I am a porter 3 days a week", 2)]
)
async def test_a_repeat_merges_only_if_it_adds_no_name_or_number(ana, network, again, cards):
    network.teach(again, "I am a porter", repeats=0.9)
    await ana.tell("I am a porter", "work")
    await ana.tell(again, "work")
    assert len(await ana.cards("fact")) == cards


@pytest.mark.parametrize(("days", "left"), [(0, 1), (7, 2)])
async def test_only_an_event_that_is_still_to_come_is_moved(ana, network, days, left):
    first, second = plan("Dentist tomorrow", "tomorrow"), plan("Dentist on Friday", "Friday")
    network.teach(second.text, first.text, ends=0.9)
    await ana.say(first.text, facts=[first])
    ana.wait(days=days)
    await ana.say(second.text, facts=[second])
    assert len(await ana.cards("follow_up", "current")) == left


@pytest.mark.parametrize(("ends", "left"), [(0.9, ["2222"]), (0.1, ["1111", "2222"])])
async def test_an_exact_value_replaces_only_one_that_it_ends(ana, network, ends, left):
    network.teach("locker 2222", "locker 1111", ends=ends, repeats=0.95)
    for code in ("1111", "2222"):
        await ana.say(f"locker {code}", facts=[fact(f"locker {code}", "keep", kind="exact", exact_value=code)])
    assert [card.exact_value for card in await ana.cards("exact", "current")] == left


async def test_a_death_closes_a_plan_and_leaves_the_rest_of_its_message(ana, network):
    visit, job = plan("seeing dad on Sunday", "Sunday"), fact("I drive a night bus", "work")
    network.teach("dad died", visit.text, ends=0.2)
    await ana.say(f"I dread {visit.text}, and {job.text}", facts=[visit, job], valence=-0.5)
    assert visit.text in await ana.threads()
    await ana.tell("dad died", "loss", subject="dad")
    assert await ana.threads() == []
    assert await ana.texts(status="superseded") == [visit.text]


async def test_each_speaker_has_their_own_facts(ana):
    leeds, cork = (("I live in " + town, [fact("I live in " + town, "home", town)]) for town in ("Leeds", "Cork"))
    session = transcript("s1", leeds, cork)
    session.texts[1].name, session.texts[1].by_user = "Priya", False
    await ana.bring(session)
    assert [card.subject for card in await ana.cards("fact", "current")] == ["user", "Priya"]


async def test_a_past_date_lies_behind(ana):
    await ana.say("I fell on Friday", facts=[fact("I fell on Friday", "past", when="on Friday")])
    assert (await ana.cards("fact"))[0].event_date == date(2026, 2, 27)


async def test_a_fact_is_as_sensitive_as_the_message_that_it_leans_on(ana):
    await ana.say("the clinic rang", sensitivity=0.9)
    await ana.say("it is in Hull", facts=[fact("it is in Hull", "health", lead="the clinic rang")])
    assert [(card.text, card.sensitivity) for card in await ana.cards("fact")] == [
        ("the clinic rang … it is in Hull", 0.9)
    ]


async def test_a_fact_takes_no_words_from_a_private_message(ana):
    await ana.say("I baked some bread")
    await ana.say("Wexcombe rang", private=True)
    await ana.say("he is in Hull", facts=[fact("he is in Hull", "person", subject="Wexcombe", lead="Wexcombe rang")])
    assert [(card.text, card.subject) for card in await ana.cards("fact")] == [("he is in Hull", None)]


async def test_among_many_facts_an_old_one_is_found_in_a_few_passes(memory, ana, network):
    hobbies = [(text, [fact(text, "like")]) for text in (f"I collect stamp {number}" for number in range(200))]
    await ana.bring(transcript("s1", (CALMS, [fact(CALMS, "helps")]), *hobbies))
    async with memory.store.transaction("ana") as transaction:
        transaction.delete_words(["nothing"])
    network.read.clear()
    network.teach(PANICS, CALMS, ends=0.9)
    await ana.tell(PANICS, "helps")
    assert await ana.texts("fact", "superseded") == [CALMS]
    assert len(network.read) == comparison.PASSES_A_MESSAGE


async def test_a_cancellation_closes_its_plan_while_the_crisis_protocol_leads(memory, ana, network):
    wedding = plan("my wedding is on Sunday", "Sunday")
    network.teach("it is all off", wedding.text, ends=0.9)
    await ana.say(wedding.text, facts=[wedding])
    record = await ana.record("it is all off", facts=[fact("it is all off", "off")])
    record.plan.risk = RiskState(level="concern", move="ask")
    await memory.turns.commit(record)
    assert await ana.texts("follow_up", "current") == []


async def test_an_aim_that_rests_on_someone_since_lost_is_kept_and_not_raised(ana):
    trip, degree, bench = "I want to take Mum to Paris", "I want a degree", "I want a bench put up for Mum"
    for text in (trip, degree):
        await ana.say(text, facts=[fact(text, "goal", type="user_goal")])
    await ana.tell("Mum died", "loss", subject="Mum")
    await ana.say(bench, facts=[fact(bench, "goal", type="user_goal")])
    assert set(await ana.threads()) == {degree, bench}
    assert trip in await ana.texts("fact", "current")


async def test_a_denial_ends_what_it_fits_best_and_spares_a_weaker_likeness(ana, network):
    vegan, bees, denial = "I am vegan", "I keep bees", "I am not vegan any more"
    network.teach(denial, vegan, ends=0.7)
    network.teach(denial, bees, ends=0.45)
    for text, kind in ((vegan, "like"), (bees, "like"), (denial, "off")):
        await ana.tell(text, kind)
    assert await ana.texts("fact", "superseded") == [vegan]
