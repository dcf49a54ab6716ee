"""Another product's history is remembered, once, for the right user, and stays forgotten."""

import json
import threading

import pytest

from heartkeep_gateway.importing.formats import converting
from tests.support.ana import ANA, card_with, cards, history, left_of, texts
from tests.support.exports import CHATGPT, CSV, MEM0, SILLYTAVERN, as_bytes, zipped
from tests.support.gateway import changed, running_gateway

KEY = "an operator's key that is long enough"
FILES = {"chatgpt": zipped({"conversations.json": CHATGPT}), "sillytavern": SILLYTAVERN, "mem0": MEM0, "csv": CSV}
NEWS = "I play the cello"

each_format = pytest.mark.parametrize("kind", FILES)


def later(kind):
    """A later export: with one more message, and the others in other places."""
    if kind == "chatgpt":
        recent, old = json.loads(CHATGPT)
        message = {"author": {"role": "user"}, "create_time": 1775000000, "content": {"parts": [NEWS]}}
        old["mapping"]["u3"] = {"parent": "a3", "message": message}
        return [old | {"current_node": "u3", "title": "Renamed"}, recent]
    if kind == "sillytavern":
        header, greeting, first, *rest = map(json.loads, SILLYTAVERN.splitlines())
        new = first | {"mes": NEWS, "send_date": "2026-04-01T08:00:00Z"}
        return [header, greeting | {"is_system": True}, first | {"is_system": True}, *rest, new]
    if kind == "mem0":
        touched = [one | {"updated_at": "2026-04-01T08:00:00Z"} for one in json.loads(MEM0)["results"]]
        return [{"id": "m6", "memory": "Plays the cello", "user_id": "ana"}, *touched]
    return CSV.replace(":00,", ",").replace("text\n", f"text\n2026-03-14 08:00,user,{NEWS}\n")


async def send(gateway, file, user_id="ana", **options):
    query = {"user_id": user_id} if user_id else {}
    return await gateway.post("/api/import", content=as_bytes(file), params=query, **options)


async def imported(gateway, file):
    response = await send(gateway, file)
    assert response.status_code == 200, response.text
    return response.json()


async def briefing(gateway):
    return (await gateway.json("GET", f"{ANA}/briefing"))["text"]


@each_format
async def test_it_is_remembered(gateway, kind):
    await imported(gateway, FILES[kind])
    asked = {"Where do I live?": "Leeds", "What is my dog called?": "Pemba", "What does my sister do?": "vet"}
    told = [await briefing(gateway)]
    for question, answer in asked.items():
        told.append((await gateway.say(question, private=True))["response"])
        assert answer in told[-1]
        assert answer in told[0]
    assert [word for word in ("Skye", "Biscuit", "Odile") if word in "".join(told)] == []
    assert await left_of(gateway, "York is", "in York", "yacht", "pirate") == []


@each_format
async def test_a_second_or_later_export_adds_only_what_is_new_and_nothing_forgotten(settings, database_url, kind):
    async with running_gateway(changed(settings, database_url=database_url)) as gateway:
        await imported(gateway, FILES[kind])
        await gateway.json("DELETE", f"{ANA}/memories/{(await card_with(gateway, 'Pemba'))['id']}")
        before, turns = await texts(gateway), len(await history(gateway))
        again = await imported(gateway, FILES[kind])
        assert (again["memories"], again["sessions"]) == (0, 0)

        added = (await imported(gateway, later(kind)))["memories"]
        after = await texts(gateway)
        assert {"cello" in text for text in after[:added]} == {True}
        assert after[added:] == before
        assert len(await history(gateway)) == turns + (kind != "mem0")
        assert await left_of(gateway, "Pemba") == []


async def test_a_mem0_memory_is_one_fact_that_is_not_passed_off_as_the_users_words(gateway):
    counts = await imported(gateway, MEM0)
    assert (counts["memories"], counts["left_out"]) == (4, 1)
    assert {(card["kind"], card["quote"], card["status"]) for card in await cards(gateway)} == {
        ("fact", None, "current")
    }
    assert ": Is vegetarian" in await briefing(gateway)
    assert (await card_with(gateway, "vegetarian"))["source"]["message_ids"] == ["m1"]


async def test_an_old_mem0_memory_is_briefed_even_if_the_network_misreads_its_kind(gateway):
    lasting = ["Favourite film is Spirited Away", "Dislikes crowded places", "Drives a blue Skoda"]
    await imported(gateway, [{"memory": text, "created_at": "2024-07-01T12:00:00Z"} for text in lasting])
    [section] = (await gateway.json("GET", f"{ANA}/briefing"))["sections"]
    assert section["name"] == "About them"
    assert sorted(line["text"].partition(": ")[2] for line in section["lines"]) == sorted(lasting)


async def test_a_mem0_memory_is_forgotten_in_chat_and_ended_by_news(gateway):
    await imported(gateway, MEM0)
    assert (await gateway.say("Forget that I am vegetarian"))["memories_forgotten"] == 1
    await gateway.say("I moved to Bristol, I don't live in Leeds any more")
    assert (await imported(gateway, MEM0))["memories"] == 0
    assert await left_of(gateway, "vegetarian") == []
    assert "Lives in Leeds" in await texts(gateway, status="superseded")


async def test_a_mem0_memory_that_repeats_a_known_fact_stays_forgotten_with_it(gateway):
    await gateway.say("I live in Leeds")
    await imported(gateway, MEM0)
    await gateway.say("Forget that I live in Leeds")
    await imported(gateway, MEM0)
    assert await left_of(gateway, "Leeds") == []


async def test_a_secret_in_a_memory_is_masked(gateway):
    await imported(gateway, [{"memory": "Email password is Tr0ub4dor&3x"}])
    assert await texts(gateway) == ["Email password is [hidden]"]


async def test_the_same_words_twice_are_two_messages_and_a_long_one_is_counted(gateway):
    counts = await imported(gateway, "date,text\n2026-03-01,No\n2026-03-01,No\n2026-03-01,\n2026-03-02," + "la " * 7000)
    assert (counts["left_out"], counts["split"], len(await history(gateway))) == (1, 1, 4)


async def test_a_csvs_speakers_are_told_apart_or_it_is_refused(gateway):
    file = "date,from,text\n2026-03-01,{},I live in Leeds\n2026-03-02,Priya,I live in York"
    refusal = await send(gateway, file.format("Sam"))
    assert refusal.status_code == 422
    assert "none of the speakers ('Sam', 'Priya')" in refusal.json()["detail"]
    await imported(gateway, file.format("me"))
    assert ("Leeds" in await briefing(gateway), "York" in await briefing(gateway)) == (True, False)


async def test_a_file_goes_only_where_its_sender_may_write(settings):
    shared = [{"memory": "Is vegetarian", "user_id": "ana"}, {"memory": "Keeps bees", "user_id": "bo"}]
    rows = "date,user_id,text\n2026-03-01,ana,I swim\n2026-03-01,{},I keep bees"
    async with running_gateway(changed(settings, api_key=KEY)) as gateway:
        gateway.headers["Authorization"] = f"Bearer {KEY}"
        token = {"Authorization": f"Bearer {(await gateway.json('POST', f'{ANA}/token'))['token']}"}
        refusals = [
            (await send(gateway, shared, headers=token), 403, "memory 2: user_id: this token belongs to another"),
            (await send(gateway, rows.format("bo"), None, headers=token), 403, "row 3: user_id: this token"),
            (await send(gateway, CHATGPT, "bo", headers=token), 403, "user_id: this token"),
            (await send(gateway, SILLYTAVERN, None), 422, "record 1: user_id: is required"),
            (await send(gateway, rows.format(""), None), 422, "row 3: names no user"),
        ]
        for response, status, cause in refusals:
            assert (response.status_code, response.json()["detail"][: len(cause)]) == (status, cause)
        assert await left_of(gateway, "vegetarian", "I swim", "keep bees", "Leeds") == []
        assert (await send(gateway, CSV, None, headers=token)).json()["user_ids"] == ["ana"]
        assert (await send(gateway, shared, None)).json()["user_ids"] == ["ana", "bo"]
        assert [card["text"] for card in (await gateway.json("GET", "/api/users/bo/memories"))["items"]] == [
            "Keeps bees"
        ]


@each_format
async def test_parsing_is_off_the_event_loop(gateway, monkeypatch, kind):
    threads = set()
    monkeypatch.setattr(converting, "storable", lambda text: threads.add(threading.current_thread()) or text)
    await imported(gateway, FILES[kind])
    assert threads
    assert threading.current_thread() not in threads
