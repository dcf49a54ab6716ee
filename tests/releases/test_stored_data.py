"""What a release stored opens whole. Each test does several things, since opening a store takes a while."""

import json

from tests.releases.values import losses


async def get(gateway, path):
    response = await gateway.get(path)
    assert response.is_success, f"{path}: {response.text}"
    return response.json()


async def lost_from(gateway, old_store):
    imported = {record["session_id"] for record in old_store.life["imports"]}
    # An export holds one user, and nothing of the installation.
    answers = old_store.answers["users"] | ({} if old_store.store == "export" else old_store.answers["installation"])
    found = []
    for path, recorded in answers.items():
        given = await get(gateway, path)
        if "/history" in path:
            # The first release kept imported messages out of the history.
            known = {turn["turn_id"] for turn in recorded["items"]}
            given["items"] = [
                turn for turn in given["items"] if turn["turn_id"] in known or turn["session_id"] not in imported
            ]
        found += losses(recorded, given, path)
    return found


async def forgotten_words_in(gateway, old_store):
    life = old_store.life
    paths = [f"/api/users/{user}/{part}" for user in life["users"] for part in ("export", "history?limit=500")]
    paths += [f"/api/users/{life['erased']}/{part}" for part in ("memories", "history")]
    held = json.dumps([await get(gateway, path) for path in paths])
    return [word for word in life["forgotten"] if word in held]


async def test_every_answer_is_the_same_and_nothing_sent_again_changes_one(old_store):
    life, answers = old_store.life, old_store.answers
    async with old_store.gateway() as gateway:
        assert await lost_from(gateway, old_store) == []
        assert (await gateway.get(f"/api/users/{life['erased']}")).status_code == 404
        assert await forgotten_words_in(gateway, old_store) == []

        for replay in answers["replays"]:
            assert losses(replay["turn"], await gateway.json("POST", "/api/chat", replay["request"])) == []
        counts = await gateway.json("POST", "/api/import", life["imports"])
        assert (counts["sessions"], counts["memories"]) == (0, 0)
        assert await lost_from(gateway, old_store) == []

        for request in answers["forgotten_requests"]:
            if request["user_id"] in life["users"] or old_store.store != "export":
                await gateway.json("POST", "/api/chat", request)
        assert await forgotten_words_in(gateway, old_store) == []


async def test_its_cards_are_found_and_a_new_export_carries_it_all(old_store):
    life = old_store.life
    async with old_store.gateway() as gateway:
        for user, query, word in life["searches"]:
            hits = await gateway.json("GET", f"/api/users/{user}/memories/search", q=query, limit=3)
            assert any(word in hit["memory"]["text"] for hit in hits["items"]), query
        for user, question, answer in life["questions"]:
            assert answer in (await gateway.say(question, user, private=True))["response"]

        for user in life["users"]:
            export = await get(gateway, f"/api/users/{user}/export")
            await gateway.json("DELETE", f"/api/users/{user}")
            await gateway.json("POST", "/api/import", export)
        assert await lost_from(gateway, old_store) == []


async def test_new_turns_join_the_old_and_outlast_a_restart(old_store):
    turns = {}
    async with old_store.gateway() as gateway:
        for user in old_store.life["users"]:
            turns[user] = turn = await gateway.say("I have started learning Portuguese", user)
            assert (turn["stored"], turn["degraded"]) == (True, [])
            assert turn["state"]["turn"] == old_store.answers["users"][f"/api/state?user_id={user}"]["turn"] + 1

    async with old_store.gateway() as gateway:
        for user, turn in turns.items():
            path = f"/api/users/{user}/history?limit=500"
            newest, *earlier = [one["turn_id"] for one in (await get(gateway, path))["items"]]
            assert newest == turn["turn_id"]
            assert {one["turn_id"] for one in old_store.answers["users"][path]["items"]} <= set(earlier)
            hits = await gateway.json("GET", f"/api/users/{user}/memories/search", q="Portuguese", limit=1)
            assert "Portuguese" in hits["items"][0]["memory"]["text"]
