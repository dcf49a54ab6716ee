"""A forget reads what it bears on and no more, misses nothing for that, and leaves no hash of the words."""

import struct

import pytest
from sqlalchemy import select

from heartkeep.contracts.cards import CardEdit
from heartkeep.contracts.requests import Reply
from heartkeep_memory.forgetting import cataloguing, keys, reading, repository
from heartkeep_memory.forgetting.catalogue import BLOCK_ROWS, Catalogue, Shelf, entries_of, rewritten, shelf_of
from heartkeep_memory.forgetting.holdings import Holdings
from heartkeep_memory.forgetting.user_texts import Message
from heartkeep_memory.service import open_memory
from heartkeep_memory.storage.tables import catalogue, turns
from tests.memory.driving import Person, fact, perceive, transcript

on_sqlite = pytest.mark.parametrize("database_url", [None])


async def rows_under(memory, word, kind=keys.WORD):
    async with memory.store.read("ana") as scope:
        found, _ = await repository.catalogue_and_outside(scope)
    return found.places((kind, word))


async def waiting(memory, user_id="ana"):
    async with memory.store.read(user_id) as scope:
        return len(await repository.uncatalogued(scope))


async def with_a_history(memory, user_id, messages):
    """Imported and typed, each as one session, in words that the forgotten messages and a model's replies share."""
    person = Person(memory, user_id)
    await person.bring(transcript("old", *(f"An awful row on day {day}" for day in range(messages))))
    for day in range(messages):
        await person.say(f"An awful walk on day {day}", reply="An awful row?")
    async with memory.store.transaction(user_id) as transaction:
        await transaction.execute(turns.update().values(generator="a-model"))
    return person


async def rows_read_by_each_way(person, read):
    forgetting, (oldest, second, *_) = person.memory.forgetting, await person.cards()
    ways = [
        lambda: forgetting.forget_card(person.id, oldest.id),
        lambda: forgetting.correct_card(person.id, second.id, CardEdit(text="A nap"), perceive("A nap")),
        lambda: person.record("forget that", action="forget_last"),
        lambda: person.forget("Wexcombe"),
    ]
    counts = []
    for way in ways:
        await person.tell("An awful row with my friend Wexcombe", "person", subject="friend Wexcombe")
        await person.memory.cataloguer.catch_up(person.id)
        before, read[:] = await person.texts(), []
        await way()
        counts.append(len(read))
        assert await person.texts() != before
    return counts


@on_sqlite
async def test_a_forget_reads_no_more_rows_in_a_longer_history(memory, monkeypatch):
    read, add = [], Holdings.add
    monkeypatch.setattr(Holdings, "add", lambda held, row: (read.append(row), add(held, row)))
    short = await rows_read_by_each_way(await with_a_history(memory, "ana", 30), read)
    long = await rows_read_by_each_way(await with_a_history(memory, "ben", 90), read)
    assert long == short
    assert 0 < min(long) <= max(long) < 90


async def test_rows_are_entered_in_batches_and_all_of_them_after_a_start(memory, ana, monkeypatch):
    monkeypatch.setattr(cataloguing, "WAITING_ROWS", 2)
    await memory.cataloguer.sweep()
    left = []
    for day in range(4):
        await ana.say(f"I walked on day {day}")
        await (memory.cataloguer if day < 3 else cataloguing.Cataloguer(memory.store)).sweep()
        left.append(await waiting(memory))
    assert left == [2, 0, 2, 0]


@on_sqlite
async def test_a_card_stays_entered_when_it_is_indexed_used_or_archived(memory, ana):
    (card,) = (await ana.say("I baked some bread")).memories_saved
    await memory.cataloguer.catch_up("ana")
    ana.wait(days=3000)
    await ana.say("ok", acts=["acknowledgement"], used=[card])
    await memory.consumer.finish("ana")
    (place,) = [place for place in await rows_under(memory, "bread") if shelf_of(place) == Shelf.CARDS]
    async with memory.store.read("ana") as scope:
        assert place not in await repository.uncatalogued(scope)
    assert await ana.texts(status="archived") == [card.text]


async def test_a_reply_that_changed_after_it_was_entered_is_found_and_leaves_no_hash(memory, ana):
    await ana.say("I met Wexcombe")
    await memory.sessions.end("ana", ana.at)
    turn = await ana.say("I baked some bread", reply="For Quenby?")
    await memory.cataloguer.catch_up("ana")
    await memory.turns.replace_reply("ana", turn.turn_id, Reply(text="Lovely. For Wexcombe?"))
    await ana.forget("Wexcombe")
    assert (await ana.history())[1].response == "Lovely. […]"
    assert await rows_under(memory, "quenby", keys.REPLY_WORD) == []


@pytest.mark.parametrize("way", ["subject", "edit", "everything", "erasure"])
async def test_no_hash_of_a_forgotten_word_stays_in_the_catalogue_or_the_files(memory, stored_in, ana, way):
    await ana.bring(transcript("old", "I met Wexcombe", "I baked some bread"))
    await ana.say("I met Wexcombe")
    await memory.cataloguer.catch_up("ana")
    places = await rows_under(memory, "wexcombe")
    entries = {struct.pack("<I", *entries_of(place, [(keys.WORD, "wexcombe")])) for place in places}

    def in_files():
        stored = b"".join(path.read_bytes() for path in stored_in.data_dir.glob("heartkeep.db*"))
        return {entry for entry in entries if entry in stored}

    assert (len(places), in_files()) == (4, entries if memory.store.database.is_sqlite else set())
    if way == "subject":
        await ana.forget("Wexcombe")
    elif way == "edit":
        for card in (card for card in await ana.cards() if "Wexcombe" in card.text):
            await memory.forgetting.correct_card("ana", card.id, CardEdit(text="A nap"), perceive("A nap"))
    elif way == "everything":
        await ana.say("forget everything", action="forget_everything")
        await ana.say("yes", answer="yes")
    else:
        await ana.erase()
    assert (await rows_under(memory, "wexcombe"), in_files()) == ([], set())


@on_sqlite
async def test_a_turn_with_memory_off_is_not_entered_by_its_words_and_is_forgotten(memory, ana):
    await ana.say("I met Wexcombe")
    async with memory.store.transaction("ana") as transaction:
        await transaction.execute(turns.update().values(kept=False, response="Who is Quenby?"))
    await memory.cataloguer.catch_up("ana")
    assert await rows_under(memory, "quenby", keys.REPLY_WORD) == []
    await ana.forget("Wexcombe")
    assert (await ana.history())[0].response == ""


@on_sqlite
async def test_a_turn_with_memory_off_leaves_the_catalogue_with_its_session(memory, ana):
    await ana.say("ok", acts=["acknowledgement"])
    async with memory.store.transaction("ana") as transaction:
        await transaction.execute(turns.update().values(kept=False))
    await memory.cataloguer.catch_up("ana")
    assert len(await rows_under(memory, None, keys.PASSING[0])) == 1
    await memory.sessions.end("ana", ana.at)
    assert await rows_under(memory, None, keys.PASSING[0]) == []


@on_sqlite
@pytest.mark.parametrize("value", ["🐙🌙", "小明的家"])
async def test_an_exact_value_is_found_whatever_it_is_written_in(memory, ana, value):
    word = fact(f"my sign is {value}", "sign", kind="exact", exact_value=value)
    _, card = (await ana.say(f"my sign is {value}", facts=[word])).memories_saved
    await ana.bring(transcript("old", f'Today I drew "{value}" twice'))
    await memory.cataloguer.catch_up("ana")
    await memory.forgetting.forget_card("ana", card.id)
    assert await ana.texts() == ['Today I drew "[…]" twice']


@on_sqlite
@pytest.mark.parametrize("rounds", [2, reading.MOST_ROUNDS])
async def test_echoes_are_followed_along_a_session_past_the_rows_first_read(memory, ana, monkeypatch, rounds):
    monkeypatch.setattr(reading, "MOST_ROUNDS", rounds)
    (card,) = (await ana.say("my shoplifting")).memories_saved
    for day in range(1, 46):
        await ana.say(f"I walked on day {day}", reply="And the shoplifting?" if day % 15 == 0 else "Good.")
    await memory.cataloguer.catch_up("ana")
    await memory.forgetting.forget_card("ana", card.id)
    assert {turn.response for turn in await ana.history()} == {"", "Good."}


async def test_one_replica_forgets_what_another_entered_and_only_that_users(settings, postgres_url, tmp_path):
    shared = [{"database_url": postgres_url, "data_dir": tmp_path / name} for name in ("one", "other")]
    async with (
        open_memory(settings.model_copy(update=shared[0])) as one,
        open_memory(settings.model_copy(update=shared[1])) as other,
    ):
        for user_id in ("ana", "ben"):
            await Person(one, user_id).say("I met Wexcombe")
            await one.cataloguer.catch_up(user_id)
        await Person(one, "ana").say("Wexcombe rang again")
        assert await Person(other, "ana").forget("Wexcombe") == "forgotten"
        await one.cataloguer.catch_up("ana")
        assert (await Person(one, "ana").texts(), await rows_under(one, "wexcombe")) == ([], [])
        assert await Person(one, "ben").forget("Wexcombe") == "forgotten"
        await Person(other, "ana").erase()
        async with one.store.read("ana") as scope:
            assert "ana" not in set((await scope.execute(select(catalogue.c.user_id))).scalars())


def test_a_lookup_takes_the_rows_with_every_key_from_each_block():
    a, b, last = ("word", "a"), ("word", "b"), 2 * BLOCK_ROWS - 1
    first = rewritten(b"", {1: entries_of(1, [a]), 2: entries_of(2, [a, b]), 3: entries_of(3, [a, b])})
    found = Catalogue({0: rewritten(first, {3: ()}), 1: rewritten(b"", {last: entries_of(last, [a, b])})})
    assert (found.places(a), found.places(a, b), found.places(("word", "c"))) == ([1, 2, last], [2, last], [])


def test_stored_entries_keep_their_meaning():
    """If this has to change, a migration must empty the catalogue: see `keys.py`."""
    message = Message(7, "t", "s", "İ met O’Neil at 7:30, 小明", "Ach_so", used_ids=["c"], was_briefed=True)
    assert sum(entries_of(message.place, keys.keys_of(message))) == 41_979_828_848
