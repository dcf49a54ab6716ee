"""What a release stored has its links, so a forget takes from it just what it would take today."""

import pytest

pytestmark = pytest.mark.usefixtures("catalogued")

SAM = "/api/users/sam"


async def listed(gateway, part):
    return (await gateway.json("GET", f"{SAM}/{part}", limit=500))["items"]


async def test_a_fact_goes_from_an_old_message_and_all_else_stays(old_store):
    async with old_store.gateway() as gateway:
        before = await listed(gateway, "memories")
        (name,) = [card for card in before if card["kind"] == "fact" and card["text"] == "My name is Sam"]
        await gateway.json("DELETE", f"{SAM}/memories/{name['id']}")
        after, said = await listed(gateway, "memories"), await listed(gateway, "history")
    left = "[…]. I live in Leeds. I have been feeling lonely"
    assert [card["text"] for card in after if card not in before] == [left]
    assert len(after) == len(before) - 1
    assert left in [turn["message"] for turn in said]


async def test_an_old_summary_is_written_again_when_its_episodes_go(old_store):
    async with old_store.gateway() as gateway:
        before = await listed(gateway, "memories")
        summary = next(card for card in before if card["text"].startswith("Talked about"))
        for card in before:
            if card["kind"] == "episode" and card["source"]["session_id"] == summary["source"]["session_id"]:
                await gateway.delete(f"{SAM}/memories/{card['id']}")
        assert summary["id"] not in [card["id"] for card in await listed(gateway, "memories")]


async def test_an_old_import_is_in_the_history(old_store):
    async with old_store.gateway() as gateway:
        episodes = [card for card in await listed(gateway, "memories") if card["kind"] == "episode"]
        said = (await gateway.json("GET", f"{SAM}/history", session_id="old-app-7"))["items"]
    # The assistant's lines are the turns' responses.
    theirs = (card for card in episodes if card["speaker"] != "Wren")
    imported = [card["text"] for card in theirs if card["source"]["session_id"] == "old-app-7"]
    assert [turn["message"] for turn in said] == imported != []
