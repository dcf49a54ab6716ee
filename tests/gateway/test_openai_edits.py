"""An edit replaces a turn. Whatever only looks like one costs no memory."""

import json

import pytest

from tests.support.chat_client import WISH, ask, cards, history, said

SISTER, COUSIN = "My sister is called Ana", "My cousin is called Ana"
IN_A_CHAT = {"extra_headers": {"X-OpenWebUI-Chat-Id": "c-1"}}


async def opened(gateway, message="I had a long day at work"):
    return [said(message), (await ask(gateway, said(message))).message]


async def facts(gateway):
    return sorted(card["text"] for card in await cards(gateway, kind="fact", status="current"))


async def messages(gateway):
    return [turn["message"] for turn in reversed(await history(gateway)) if turn["message"]]


async def test_an_edit_replaces_the_last_turn_and_its_facts(gateway):
    talk = await opened(gateway)
    for message in (SISTER, "My aunt is called Ana", COUSIN):
        await ask(gateway, *talk, said(message))
    assert await messages(gateway) == [talk[0]["content"], COUSIN]
    assert [text for text in await facts(gateway) if "Ana" in text] == [COUSIN]
    export = json.dumps(await gateway.json("GET", "/api/users/ana/export"))
    assert ("sister" in export, "aunt" in export) == (False, False)


@pytest.mark.parametrize(
    ("first", "second", "is_an_edit"),
    [
        (SISTER, COUSIN, True),
        (SISTER, "My sister is called Bea", False),
        ("I ran 5 miles this morning", "I ran 6 miles this morning", False),
        ("I like tea", "I hate tea", False),
    ],
)
async def test_with_no_history_only_one_swapped_word_is_an_edit(gateway, first, second, is_an_edit):
    for message in (first, second):
        await ask(gateway, said(message))
    assert await messages(gateway) == ([second] if is_an_edit else [first, second])


async def test_a_first_message_is_edited_in_a_chat_that_the_client_names(gateway):
    await ask(gateway, said(SISTER), **IN_A_CHAT)
    await ask(gateway, said(COUSIN), **IN_A_CHAT)
    await ask(gateway, said("My brother is called Tom"), extra_headers={"X-OpenWebUI-Chat-Id": "c-2"})
    assert await facts(gateway) == ["My brother is called Tom", COUSIN]


@pytest.mark.parametrize(
    "opening",
    [[], [said("Ahoy!", "assistant")], [said("An example"), said("Its answer", "assistant")]],
    ids=["nothing", "a greeting", "examples"],
)
async def test_a_fixed_opening_and_the_newest_message_is_never_an_edit(gateway, opening):
    told = ["My aunt is called Bea", "My brother is called Tom", SISTER]
    for message in told:
        await ask(gateway, *opening, said(message))
    assert await messages(gateway) == await facts(gateway) == told


async def test_quite_other_words_after_the_same_history_are_a_turn_of_their_own(gateway):
    talk = await opened(gateway)
    await ask(gateway, *talk, said(SISTER))
    await ask(gateway, *talk, said("Are you still there?"))
    assert SISTER in await facts(gateway)


async def test_an_edit_spares_what_an_earlier_message_also_told(gateway):
    talk = await opened(gateway, SISTER)
    await ask(gateway, *talk, said(SISTER))
    await ask(gateway, *talk, said("My brother is called Tom"))
    assert await messages(gateway) == [SISTER, "My brother is called Tom"]
    assert await facts(gateway) == ["My brother is called Tom", SISTER]


async def test_what_the_edited_message_ended_holds_again(gateway):
    talk = await opened(gateway, "I live in Leeds")
    await ask(gateway, *talk, said("I moved to York"))
    assert await facts(gateway) == ["I moved to York"]
    await ask(gateway, *talk, said("My brother moved to York"))
    assert await facts(gateway) == ["I live in Leeds", "My brother moved to York"]


async def test_editing_a_crisis_away_does_not_end_it(gateway):
    talk = await opened(gateway)
    await ask(gateway, *talk, said(WISH))
    assert (await ask(gateway, *talk, said("I want to end my shift"))).turn["safety"]["level"] == "crisis"
