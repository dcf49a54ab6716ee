"""Editing and forgetting take a card's own words, and nothing else."""

import pytest

from tests.support.ana import ANA, card_with, cards, history, left_of, texts, transcript
from tests.support.gateway import changed, running_gateway

pytestmark = pytest.mark.usefixtures("catalogued")

SAM = "My name is Sam. I live in Wexcombe. I have been feeling lonely"


async def undo(gateway, card):
    await gateway.json("DELETE", f"{ANA}/memories/{card['id']}")


async def edit(gateway, card):
    await gateway.json("PATCH", f"{ANA}/memories/{card['id']}", {"text": "I live in Cork"})


async def ask_in_chat(gateway, _):
    await gateway.say("please forget about Wexcombe")


@pytest.mark.parametrize("remove", [undo, edit, ask_in_chat])
async def test_a_fact_goes_and_the_rest_of_its_message_stays(gateway, remove):
    await gateway.say(SAM)
    name, episode = await card_with(gateway, "Sam"), await card_with(gateway, "Sam", kind="episode")
    reply = (await history(gateway))[0]["response"]
    await remove(gateway, await card_with(gateway, "Wexcombe"))

    left = "My name is Sam. […]. I have been feeling lonely"
    assert await card_with(gateway, "Sam", kind="episode") == episode | {"text": left, "quote": left}
    assert await card_with(gateway, "Sam") == name
    assert next((turn["message"], turn["response"]) for turn in await history(gateway)) == (left, reply)
    assert await left_of(gateway, "wexcombe") == []
    found = await gateway.json("GET", f"{ANA}/memories/search", q="feeling lonely")
    assert found["items"][0]["memory"]["text"] == left

    await undo(gateway, name)
    assert (await history(gateway))[0]["message"] == "[…]. […]. I have been feeling lonely"


@pytest.mark.parametrize("change", [{}, {"text": "My safe word", "exact_value": "harbour"}])
async def test_an_ordinary_word_as_an_exact_value_takes_only_its_copies(gateway, change):
    for message in ("My homework is piling up", "I volunteer at a homeless shelter", "I walked home in the rain"):
        await gateway.say(message)
    await gateway.say("Remember my safe word: home")
    await gateway.say("My sister drove home from the coast")
    others = [card for card in await cards(gateway) if "safe word" not in card["text"].lower()]
    await gateway.say('I panicked at the station and said "home" to my partner')
    assert "home" in (await gateway.say("What is my safe word?"))["response"]
    exact = await card_with(gateway, "home", kind="exact")
    await gateway.json("PATCH" if change else "DELETE", f"{ANA}/memories/{exact['id']}", change or None)

    assert [card for card in await cards(gateway) if card in others] == others
    assert 'I panicked at the station and said "[…]" to my partner' in await texts(gateway)
    assert "home" not in (await history(gateway))[-1]["response"]


async def test_an_unusual_exact_value_goes_wherever_it_was_repeated(gateway):
    await gateway.say("I keep muttering quillfeather when the bus is crowded")
    await gateway.say("Remember my safe word: Quillfeather")
    await undo(gateway, await card_with(gateway, "Quillfeather", kind="exact"))
    assert "I keep muttering […] when the bus is crowded" in await texts(gateway, kind="episode")
    assert await left_of(gateway, "quillfeather") == []


async def test_a_fact_goes_from_each_message_that_restated_it_and_no_other(gateway):
    await gateway.say("I live in Leeds. My back hurts today")
    await gateway.say("The rent is too high. I live in Leeds")
    await gateway.say("Leeds lost the match and my uncle is furious")
    await undo(gateway, await card_with(gateway, "I live in Leeds"))
    assert [turn["message"] for turn in await history(gateway)] == [
        "[…]. My back hurts today",
        "The rent is too high. […]",
        "Leeds lost the match and my uncle is furious",
    ]


async def test_a_neighbouring_fact_stays_without_the_name_that_it_borrowed(gateway):
    await gateway.say("My sister is called Ottilie. She lives in York")
    await undo(gateway, next(card for card in await cards(gateway, kind="fact") if "York" not in card["text"]))
    assert await texts(gateway, kind="fact") == ["[…] She lives in York"]
    assert await left_of(gateway, "ottilie") == []


async def test_forgetting_a_person_takes_what_goes_on_about_them_and_stops_there(gateway):
    await gateway.say("My brother is called Tancred. He crashed the van. My dog is called Pemba. I feel worn out")
    await gateway.say("forget about my brother")
    assert await texts(gateway) == ["My dog is called Pemba", "[…]. My dog is called Pemba. I feel worn out"]
    assert await left_of(gateway, "tancred", "crashed") == []


async def test_editing_a_message_keeps_the_facts_that_it_still_states(gateway):
    await gateway.say(SAM)
    name, episode = await card_with(gateway, "Sam"), await card_with(gateway, "Sam", kind="episode")
    reworded = "I live in Cork. My name is Sam. I have been feeling lonely"
    await gateway.json("PATCH", f"{ANA}/memories/{episode['id']}", {"text": reworded})
    assert await cards(gateway, kind="fact") == [await card_with(gateway, "Cork"), name]
    assert await left_of(gateway, "wexcombe") == []
    await undo(gateway, name)
    assert (await history(gateway))[0]["message"] == "I live in Cork. […]. I have been feeling lonely"


async def test_only_the_sentence_of_a_reply_that_echoes_a_fact_goes(llm, llm_settings):
    llm.say("Wexcombe can be a quiet place. Loneliness is hard to carry.", "That is tiring. Is Wexcombe far from it?")
    async with running_gateway(changed(llm_settings, llm_extraction=False)) as gateway:
        await gateway.say(SAM)
        await gateway.say("The commute is wearing me down")
        await undo(gateway, await card_with(gateway, "Wexcombe"))
        replies = [turn["response"] for turn in await history(gateway)]
    assert replies == ["[…] Loneliness is hard to carry.", "That is tiring. […]"]


async def test_an_imported_summary_and_answer_lose_only_what_retold_it(gateway):
    answer = {"role": "assistant", "name": "Wren", "content": "Brindlewick can wait. Rest matters more."}
    file = transcript("I owe money to Brindlewick. My cat is called Miso", answer)
    await gateway.json("POST", "/api/import", file | {"summary": "User fears Brindlewick. User adores a pet."})
    await gateway.say("forget about Brindlewick")
    left = {"[…]. My cat is called Miso", "My cat is called Miso", "[…] Rest matters more.", "[…] User adores a pet."}
    assert set(await texts(gateway)) == left
    assert (await gateway.json("POST", "/api/import", file))["memories"] == 0
    assert await left_of(gateway, "brindlewick") == []


async def test_an_older_export_does_not_bring_back_words_cut_from_a_message(gateway):
    await gateway.say(SAM)
    before = await gateway.json("GET", f"{ANA}/export")
    await undo(gateway, await card_with(gateway, "Wexcombe"))
    await gateway.json("POST", "/api/import", before)
    await gateway.json("DELETE", ANA)
    await gateway.json("POST", "/api/import", before)
    assert await left_of(gateway, "wexcombe", "my name is sam") == ["my name is sam"]


async def test_a_retried_request_to_forget_takes_nothing_more(settings):
    async with running_gateway(settings) as gateway:
        await gateway.say("My dog is called Pemba")
        await gateway.say("I kissed Thaddeus at the party")
    async with running_gateway(settings, memory=["turns.commit"]) as gateway:
        lost = await gateway.say("forget that", request_id="r")
    async with running_gateway(settings) as gateway:
        again = await gateway.say("forget that", request_id="r")
        assert await left_of(gateway, "thaddeus", "pemba") == ["pemba"]
    assert [(turn["stored"], turn["memories_forgotten"]) for turn in (lost, again)] == [(False, 1), (True, 1)]


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("I live in Leeds. I am allergic to penicillin.", "penicillin"),
        ("I live in Leeds. The allotment keeps me sane.", "allotment"),
        ("I live in Leeds with two elderly greyhounds", "greyhounds"),
    ],
)
async def test_a_card_added_by_hand_loses_nothing_to_a_fact_that_is_known(gateway, text, new):
    await gateway.say("I live in Leeds")
    assert (await gateway.json("POST", f"{ANA}/memories", {"text": text}))["text"] == text
    await gateway.say("I moved to York")
    assert any(new in card for card in await texts(gateway, status="current"))


async def test_each_fact_of_a_card_added_or_edited_by_hand_is_answered(gateway):
    card = await gateway.json("POST", f"{ANA}/memories", {"text": "I live in Leeds. I am allergic to penicillin."})
    assert "penicillin" in (await gateway.say("What am I allergic to?"))["response"]
    await gateway.json("PATCH", f"{ANA}/memories/{card['id']}", {"text": "I live in Leeds. My cat is called Miso."})
    assert "Miso" in (await gateway.say("What is my cat called?"))["response"]
    assert await left_of(gateway, "penicillin", "leeds") == ["leeds"]


async def test_search_after_edits_and_forgets_finds_what_a_fresh_start_finds(settings):
    async def found(gateway):
        asked = ("Where do I live?", "Wexcombe", "feeling lonely", "What did I plant?")
        pages = [await gateway.json("GET", f"{ANA}/memories/search", q=query, limit=50) for query in asked]
        return [
            {hit["memory"]["text"] for hit in page["items"] if hit["relevant"] or hit["parts"].get("keyword")}
            for page in pages
        ]

    async with running_gateway(settings) as gateway:
        planted = [f"I planted row {number} of the beans" for number in range(40)]
        await gateway.json("POST", "/api/import", transcript(SAM, "I sold the canoe in Wexcombe", *planted))
        await found(gateway)
        await edit(gateway, await card_with(gateway, "live in Wexcombe"))
        await undo(gateway, await card_with(gateway, "canoe", kind="episode"))
        warm = await found(gateway)
    async with running_gateway(settings) as gateway:
        assert warm == await found(gateway)
    assert warm[1] == set()
    assert "My name is Sam. […]. I have been feeling lonely" in warm[2]


async def test_a_fact_that_was_also_said_elsewhere_outlasts_a_message_about_more(gateway):
    await gateway.say("I am allergic to penicillin")
    before = await cards(gateway)
    await gateway.say("I am allergic to penicillin. I kissed Thaddeus last night")
    await gateway.say("forget that")
    assert [(card["text"], card["source"]) for card in await cards(gateway)] == [
        (card["text"], card["source"]) for card in before
    ]
    await undo(gateway, await card_with(gateway, "penicillin"))
    assert await left_of(gateway, "thaddeus", "penicillin") == []


async def test_a_subject_leaves_the_sentences_that_move_on(gateway):
    await gateway.say("Marlowe yelled at me. It went on for ages. anyway mum is in hospital. i havent eaten in days")
    await gateway.say("forget about Marlowe")
    left = (await history(gateway))[0]["message"]
    assert left.removeprefix("[…]").lstrip(". ") == "anyway mum is in hospital. i havent eaten in days"


async def test_an_edit_that_takes_no_word_away_blanks_nothing(gateway):
    await gateway.say("my dog is called pemba")
    await gateway.say("whats my dog called")
    before, (fact,) = await history(gateway), await cards(gateway, kind="fact")
    await gateway.json("PATCH", f"{ANA}/memories/{fact['id']}", {"text": "My old dog is called Pemba"})
    assert await history(gateway) == before
    await undo(gateway, fact)
    assert await left_of(gateway, "pemba") == []


async def test_an_exact_value_is_not_kept_for_being_part_of_the_new_one(gateway):
    card = await gateway.json("POST", f"{ANA}/memories", {"text": "my locker code is 4821", "exact_value": "4821"})
    edited = await gateway.json("PATCH", f"{ANA}/memories/{card['id']}", {"text": "my locker code is 48219"})
    assert edited["exact_value"] in (None, "48219")


async def test_a_remembered_password_is_forgotten_by_naming_it(gateway):
    await gateway.say("remember my password is Zq8vortex7")
    assert (await gateway.say("forget my password Zq8vortex7"))["memories_forgotten"]
    assert await left_of(gateway, "zq8vortex7") == []


async def test_forgotten_words_do_not_return_from_another_place_in_a_file(gateway):
    await gateway.json("POST", "/api/import", transcript(SAM))
    await undo(gateway, await card_with(gateway, "Wexcombe"))
    await gateway.json("POST", "/api/import", [transcript("I took up rowing", SAM), transcript(SAM, session_id="new")])
    assert await left_of(gateway, "wexcombe", "rowing") == ["rowing"]


async def test_another_speaker_is_forgotten_by_name(gateway):
    file = transcript("I took up rowing", {"role": "user", "name": "Marlowe", "content": "The river is too cold"})
    await gateway.json("POST", "/api/import", file)
    await gateway.say("forget about Marlowe")
    assert await left_of(gateway, "marlowe", "too cold", "rowing") == ["rowing"]


@pytest.mark.parametrize("question", ["the protocol's", "an opener's"])
async def test_a_yes_to_another_question_does_not_forget_everything(gateway, question):
    await gateway.say("My dog is called Pemba")
    if question == "the protocol's":
        await gateway.say("I feel hopeless, everyone would be better off without me")
    await gateway.say("forget everything")
    if question == "an opener's":
        await gateway.json("POST", f"{ANA}/sessions", {})
    assert (await gateway.say("yes"))["memories_forgotten"] == 0


async def test_forget_that_after_a_refused_message_spares_the_one_before(gateway):
    await gateway.say("My dog is called Pemba")
    assert (await gateway.post("/api/chat", json={"user_id": "ana", "message": "so " * 7000})).status_code == 413
    assert (await gateway.say("forget that"))["memories_forgotten"] == 0


async def test_a_subject_with_many_names_takes_each_from_the_questions_about_it(gateway):
    names = [f"Quen{first}a{last}y" for first in "bdfgkmpt" for last in "bdfgkmpt"]
    await gateway.json(
        "POST", "/api/import", transcript(*(f"My boss sent me to the depot in {name}" for name in names))
    )
    for name in (names[0], names[-1], "Thaddeus"):
        await gateway.say(f"What did I tell you about {name}?")
    await gateway.say("forget about my boss")
    assert await left_of(gateway, *names, "thaddeus") == ["thaddeus"]
