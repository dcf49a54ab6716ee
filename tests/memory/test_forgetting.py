import pytest

from heartkeep.contracts.cards import CardEdit
from heartkeep.problems import NotFound, Unavailable
from tests.memory.driving import Person, every_row, everything_stored, fact, perceive, restore, transcript

pytestmark = pytest.mark.usefixtures("catalogued")


async def test_a_forgotten_subject_is_in_no_table_or_file(memory, stored_in, ana):
    await ana.tell("My cat is called Miso", "name", "Miso", "cat")
    secret = await ana.record(
        "I borrowed 7,310 from Wexcombe", reply="Wexcombe, I see.", valence=-0.8, topic="money", request_id="r"
    )
    (card,) = (await memory.turns.commit(secret)).turn.memories_saved
    for number in range(12):  # Enough to split SQLite's pages.
        await ana.say(f"Walk number {number} by the river " * 20)
    await memory.sessions.end("ana", ana.at)
    await ana.say("How much was it?", action="recall", reply="You said 7,310.", used=[card])
    await ana.say("Was it 7,310?", action="recall")
    assert "money" in (await ana.profile()).triggers
    assert b"wexcombe" in await everything_stored(memory, stored_in)

    turn = await ana.say("Forget about Wexcombe", action="forget_subject", about="Wexcombe")
    assert (await memory.turns.commit(secret)).turn.response == ""

    stored = await everything_stored(memory, stored_in)
    assert (turn.memories_forgotten, b"wexcombe" in stored, b"7,310" in stored) == (1, False, False)
    assert card.text not in await ana.found("borrowed from Wexcombe")
    assert await ana.texts("fact") == ["My cat is called Miso"]
    assert await ana.texts("session_summary") == ["Talked about everyday things."]
    assert "money" not in (await ana.profile()).triggers


async def test_forgetting_a_person_follows_their_name(ana):
    await ana.tell("My brother is called Tancred", "person", subject="brother Tancred")
    await ana.say("Tancred crashed the car")
    await ana.say("I baked some bread")
    await ana.say("Forget about my brother", action="forget_subject", about="my brother")
    assert await ana.texts() == ["I baked some bread"]


async def test_forget_that_skips_small_talk_and_revives_what_was_replaced(ana):
    await ana.tell("I live in Leeds", "home", "Leeds")
    await ana.tell("I moved to Cork", "home", "Cork")
    await ana.say("ok", acts=["acknowledgement"])
    assert (await ana.say("forget that", action="forget_last", private=True)).memories_forgotten == 1
    assert await ana.texts() == await ana.texts(status="current") == ["I live in Leeds"] * 2
    assert (await ana.record("forget that", action="forget_last")).forgetting.outcome == "nothing_found"


async def test_forget_that_after_an_opener_means_what_it_raised(memory, ana):
    (worry,) = (await ana.say("I dread the appraisal")).memories_saved
    await ana.say("I baked some bread")
    ana.wait(days=1)
    await memory.sessions.open("ana", ana.at, [worry.id])
    await ana.say("forget that", action="forget_last")
    assert await ana.texts("episode") == ["I baked some bread"]


async def test_a_subject_takes_what_goes_on_about_it(ana):
    await ana.say("Wexcombe rang. It is 7,310 now. I live in Leeds", facts=[fact("I live in Leeds", "home", "Leeds")])
    await ana.say("Forget Wexcombe", action="forget_subject", about="Wexcombe")
    assert await ana.texts() == ["[…] I live in Leeds", "I live in Leeds"]


@pytest.mark.parametrize("action", ["forget_last", "forget_everything"])
async def test_facts_are_counted_in_place_of_their_message(ana, action):
    facts = [fact("I live in Wexcombe", "home", "Wexcombe"), fact("my cat is Miso", "name", "Miso", "cat")]
    await ana.say("I live in Wexcombe and my cat is Miso", facts=facts)
    assert (await ana.record("forget it", action=action)).forgetting.count == 2


async def test_forgetting_everything_asks_first(memory, stored_in, ana):
    await ana.say("I met Wexcombe", valence=-0.5)
    for answer, left in (("no", 1), (None, 1), ("yes", 0)):
        await ana.say("forget everything", action="forget_everything")
        await ana.say("well", answer=answer, acts=["acknowledgement"])
        assert len(await ana.cards()) == left
    assert b"wexcombe" not in await everything_stored(memory, stored_in)
    assert (await memory.users.state("ana")).memory.episodic_count == 0


async def test_deleting_a_fact_takes_its_words_but_not_its_neighbour(memory, stored_in, ana):
    facts = [fact("I live in Wexcombe", "home", "Wexcombe"), fact("my cat is Miso", "name", "Miso", "cat")]
    _, home, _ = (await ana.say("I live in Wexcombe and my cat is Miso", facts=facts)).memories_saved
    with pytest.raises(NotFound):
        await memory.forgetting.forget_card("ben", home.id)
    assert await memory.forgetting.forget_card("ana", home.id) == 1
    assert await ana.texts() == ["[…] and my cat is Miso", "my cat is Miso"]
    assert b"wexcombe" not in await everything_stored(memory, stored_in)


async def test_editing_a_card_removes_the_old_wording(memory, stored_in, ana):
    _, card = (await ana.tell("I live in Wexcombe", "home", "Wexcombe", reply="Wexcombe!")).memories_saved
    await memory.consumer.finish("ana")
    edited = await memory.forgetting.correct_card(
        "ana", card.id, CardEdit(text="I live in Cork"), perceive("I live in Cork")
    )

    assert (await ana.cards(), edited.id, edited.said_at) == ([edited], card.id, card.said_at)
    assert await ana.found("Cork") == ["I live in Cork"]
    assert b"wexcombe" not in await everything_stored(memory, stored_in)


async def test_an_added_card_keeps_its_exact_value(memory, ana):
    edit = CardEdit(text="My phrase for panic", exact_value="Slow  — tide")
    card = await memory.cards.add("ana", edit, perceive(edit.text), ana.at)
    assert (await ana.cards(), card.kind, card.exact_value) == ([card], "exact", "Slow  — tide")


async def test_neither_the_same_import_nor_an_older_export_brings_it_back(memory, stored_in, ana):
    file = [transcript("s1", "I met Wexcombe", "I baked some bread")]
    await ana.bring(*file)
    await ana.say("Wexcombe rang again")
    before = await memory.transfer.export("ana")
    await ana.say("Forget Wexcombe", action="forget_subject", about="Wexcombe")

    assert (await ana.bring(*file)).memories == (await restore(memory, before)).memories == 0
    await ana.erase()
    await restore(memory, before)
    assert await ana.texts() == ["I baked some bread"]
    assert b"wexcombe" not in await everything_stored(memory, stored_in)


async def test_erasure_leaves_no_word_and_the_id_only_in_its_event(memory, stored_in):
    gone, ben = Person(memory, "quillon"), Person(memory, "ben")
    record = await gone.record("I met Wexcombe", request_id="r1")
    await memory.turns.commit(record)
    await ben.say("I baked some bread")

    receipt = await gone.erase()
    assert (receipt.turns, receipt.sessions, receipt.memories) == (1, 1, 1)
    assert not (await memory.turns.commit(record)).turn.stored
    await memory.consumer.finish("quillon")
    assert b"wexcombe" not in await everything_stored(memory, stored_in)
    assert {table for table, rows in (await every_row(memory)).items() if "quillon" in str(rows)} == {"outbox"}
    assert [event.type for _, event in await memory.events.read("0", 0) if event.user_id == "quillon"] == [
        "user.erased"
    ]
    assert await ben.texts() == ["I baked some bread"]


async def test_the_sweeper_tells_an_index_that_was_down(memory, ana, monkeypatch):
    (card,) = (await ana.say("I met Wexcombe")).memories_saved
    asked = []

    async def remove(user_id, card_ids):
        asked.append(card_ids)
        if len(asked) == 1:
            raise Unavailable("the index is down")

    monkeypatch.setattr(memory.retrieval, "remove", remove)
    assert await memory.forgetting.forget_card("ana", card.id) == 1
    for _ in range(2):
        await memory.purger.sweep()
    assert asked == [[card.id], [card.id]]
