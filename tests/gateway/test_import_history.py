"""An import or a restore keeps all that it was given, under the right name, and no secret."""

import pytest

from tests.support.ana import ANA, card_with, cards, history, left_of, texts, transcript
from tests.support.gateway import changed, running_gateway

PLAN = {"warning_signs": [], "coping_steps": ["Walk to the weir"], "people": ["Priya"], "reasons": []}


def said(content, role="user", **more):
    return {"role": role, "content": content, **more}


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_an_export_is_restored_whole_beside_a_new_conversation(gateway, settings, tmp_path, elsewhere):
    await gateway.json("PATCH", ANA, {"country": "IE", "minor": True})
    await gateway.json("PUT", f"{ANA}/safety-plan", PLAN)
    old = await gateway.say("My dog is called Pemba", request_id="1")
    export = await gateway.json("GET", f"{ANA}/export")
    await gateway.json("DELETE", ANA)

    async with running_gateway(changed(settings, data_dir=tmp_path / "other")) as other:
        home = other if elsewhere else gateway
        await home.json("PATCH", ANA, {"timezone": "Asia/Tokyo"})
        new = await home.say("hi", request_id="1")
        await home.json("POST", "/api/import", export)
        restored = await home.json("GET", ANA)
        assert (restored["country"], restored["minor"], restored["timezone"]) == ("IE", True, "Asia/Tokyo")
        assert await home.json("GET", f"{ANA}/safety-plan") == PLAN
        sessions = (await home.json("GET", f"{ANA}/sessions"))["items"]
        assert {one["session_id"]: one["turns"] for one in sessions} == {old["session_id"]: 1, new["session_id"]: 1}
        assert len(sessions) == len(await history(home)) == 2

        await home.json("PATCH", ANA, {"country": None})
        assert (await home.json("POST", "/api/import", export))["memories"] == 0
        assert (await home.json("GET", ANA))["country"] is None


async def test_another_conversation_with_the_same_session_id_stays_apart(gateway):
    await gateway.say("My dog is called Pemba", at="2026-01-05T09:00:00Z")
    export = await gateway.json("GET", f"{ANA}/export")
    await gateway.json("DELETE", ANA)
    session_id = (await gateway.say("hi"))["session_id"]
    export["sessions"][0]["id"] = export["turns"][0]["session_id"] = session_id
    await gateway.json("POST", "/api/import", export)
    listed = await gateway.json("GET", f"{ANA}/history", session_id=session_id)
    assert ([turn["message"] for turn in listed["items"]], len(await history(gateway))) == (["hi"], 2)


async def test_the_history_lists_imported_messages_among_turns_by_time(settings, database_url):
    answered = [said("Hello there", "assistant"), said("I took up rowing"), said("Well done", "assistant")]
    file = transcript(*answered, said("It is cold on the river", timestamp="2026-03-01T08:00:00Z"))
    async with running_gateway(changed(settings, database_url=database_url)) as gateway:
        await gateway.say("I baked some bread", at="2026-02-01T09:00:00Z")
        await gateway.json("POST", "/api/import", file)
        assert (await gateway.say("I fixed the gate"))["state"]["turn"] == 2
        paged, cursor = [], {}
        while cursor is not None:
            page = await gateway.json("GET", f"{ANA}/history", limit=2, **cursor)
            paged, cursor = paged + page["items"], page["next"] and {"cursor": page["next"]}
        theirs = (await gateway.json("GET", f"{ANA}/history", session_id="old"))["items"]
        cold = await card_with(gateway, "cold", kind="episode")
    newest_first = ["I fixed the gate", "It is cold on the river", "I baked some bread", "I took up rowing", ""]
    assert [turn["message"] for turn in paged] == newest_first
    assert [turn["response"] for turn in theirs] == ["", "Well done", "Hello there"]
    assert cold["said_at"] == theirs[0]["at"] == "2026-03-01T08:00:00Z"


async def test_another_speakers_facts_are_theirs_and_stay_searchable(gateway):
    await gateway.say("My name is Maya")
    file = transcript(
        said("I live in Leeds", name="Maya"),
        said("I live in Oslo. My sister is called Ingrid", name="Tom"),
        said("The fjord ferry is lovely in spring", "assistant", name="Wren"),
    )
    await gateway.json("POST", "/api/import", file)
    await gateway.json("POST", f"{ANA}/sessions", {})
    home = (await gateway.say("Where do I live?"))["response"]
    assert ("Leeds" in home, "Oslo" in home) == (True, False)
    assert "Ingrid" not in (await gateway.say("What is my sister called?"))["response"]
    toms = (await gateway.say("Where does Tom live?"))["response"]
    assert ("Oslo" in toms, "Tom said" in toms) == (True, True)
    for query, speaker in (("Oslo", "Tom"), ("fjord ferry", "Wren")):
        assert (await gateway.json("GET", f"{ANA}/memories/search", q=query))["items"][0]["memory"][
            "speaker"
        ] == speaker


async def test_secrets_are_masked_in_chats_and_imports(llm, llm_settings):
    async with running_gateway(llm_settings) as gateway:
        await gateway.say("I got scammed, they have my card 4111 1111 1111 1111 now", request_id="r")
        await gateway.say("I got scammed, they have my card 4111 1111 1111 1111 now", request_id="r")
        file = transcript("my password is Zq7!harbour", said("Your card 5500-0000-0000-0004 expired", "assistant"))
        await gateway.json("POST", "/api/import", file)
        assert (await gateway.json("POST", "/api/import", file))["memories"] == 0
        assert await left_of(gateway, "4111 1111", "zq7!harbour", "5500-0000") == []
        assert await texts(gateway) == ["my password is [hidden]", "I got scammed, they have my card [hidden] now"]
    assert "4111" not in str(llm.requests)


async def test_only_the_secret_that_is_to_be_remembered_is_kept(gateway):
    await gateway.say("Remember my wifi password is hunter22x. My bank password is Zq7!harbour")
    assert "hunter22x" in (await gateway.say("What is my wifi password?"))["response"]
    assert await left_of(gateway, "zq7!harbour") == []


async def test_a_restore_keeps_the_choices_made_since(gateway):
    await gateway.json("PATCH", ANA, {"country": "IE", "timezone": "Europe/Dublin"})
    export = await gateway.json("GET", f"{ANA}/export")
    await gateway.json("DELETE", ANA)
    await gateway.json("PATCH", ANA, {"memory_enabled": False, "country": "GB"})
    await gateway.json("POST", "/api/import", export)
    restored = await gateway.json("GET", ANA)
    assert (restored["memory_enabled"], restored["country"], restored["timezone"]) == (False, "GB", "Europe/Dublin")


async def test_a_fact_that_a_restore_doubled_is_forgotten_as_one(gateway):
    await gateway.say("My dog is called Pemba")
    export = await gateway.json("GET", f"{ANA}/export")
    await gateway.json("DELETE", ANA)
    await gateway.say("Guess what. my dog is called Pemba")
    await gateway.json("POST", "/api/import", export)
    await gateway.json("DELETE", f"{ANA}/memories/{(await cards(gateway, kind='fact'))[0]['id']}")
    assert await left_of(gateway, "pemba") == []
