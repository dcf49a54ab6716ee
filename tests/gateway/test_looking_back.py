"""What a person looks up outside a turn: their cards, their sessions, their risk and their safety plan."""

from datetime import timedelta

import pytest

from heartkeep import AsyncClient, Problem
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.users import SafetyPlan
from tests.support.gateway import changed, running_gateway

HOME = "/api/users/ana"


@pytest.fixture
async def api(settings, database_url):
    async with running_gateway(changed(settings, database_url=database_url)) as gateway:
        yield gateway


async def matches(gateway, q, **query):
    found, page = [], {"next": None}
    while page["next"] or "items" not in page:
        after = {"cursor": page["next"]} if page["next"] else {}
        page = await gateway.json("GET", f"{HOME}/memories", q=q, **query, **after)
        found += [(card["kind"], card["text"]) for card in page["items"]]
    return found


def transcript(*texts):
    messages = [{"role": "user", "content": text} for text in texts]
    return {"user_id": "ana", "session_id": "old", "timestamp": "2026-01-01T12:00:00Z", "messages": messages}


async def test_a_search_pages_through_all_that_match_and_only_those(api, monkeypatch):
    monkeypatch.setattr("heartkeep_memory.cards.service.SCANNED_AT_ONCE", 4)
    walks, dog = [f"Rex chased ball number {number}" for number in range(12)], "My dog is called Rex"
    await api.json("POST", "/api/import", transcript(*walks, "The rent is due", "A stale Pyrex of café au lait"))
    for message in (dog, "The bus was late", "我的猫叫豆豆"):
        await api.say(message)
    await api.json("PUT", "/api/characters/wren", {"name": "Wren", "memory": "own"})
    await api.say("Rex bit the postman", character="wren")

    found = await matches(api, "rex", limit=5)
    assert found == await matches(api, "rex", limit=500)
    assert {("fact", dog), ("episode", dog)} <= set(found)
    assert {text for _, text in found} == {*walks, dog, "Rex bit the postman"}
    assert ("fact", dog) in await matches(api, "Rex", kind="fact")
    for typed, word in (
        ("postm", "postman"),
        ("CAFE", "café"),
        ("buses", "bus"),
        ("豆豆", "豆豆"),
        ("bus delay", "late"),
    ):
        assert any(word in text for _, text in await matches(api, typed)), typed
    for typed in ("volcano", "%", ".*", "(", "\\", "'"):
        assert await matches(api, typed) == [], typed

    async with AsyncClient(api.url) as client:
        ids = [card.id for card in (await client.memories("ana", matching="postman")).items]
        assert [card.id for card in (await client.memories("ana", ids=[*ids, "gone"])).items] == ids


@pytest.mark.parametrize(
    ("told", "question", "now"),
    [
        (["I live in Leeds", "I moved to York"], "Where do I live?", "York"),
        (["I live in Leeds. I have been feeling lonely", "we just moved to york"], "where do i live", "york"),
        (["Vivo en Madrid", "Me mudé a Sevilla"], "¿Dónde vivo?", "Sevilla"),
    ],
)
async def test_the_ranking_agrees_with_a_turn_on_what_has_changed(gateway, told, question, now):
    for message in told:
        await gateway.say(message)
    best, *others = (await gateway.json("GET", f"{HOME}/memories/search", q=question))["items"]
    assert now in (await gateway.say(question))["response"]
    assert (now in best["memory"]["text"], best["relevant"]) == (True, True)
    assert best["score"] == pytest.approx(sum(best["parts"].values()))
    assert all(hit["score"] < best["score"] and now not in hit["memory"]["text"] for hit in others)


async def test_a_session_is_previewed_by_its_first_message_that_is_fit_to_show(api):
    await api.json("POST", "/api/import", transcript("I took up rowing", "It rained"))
    await api.json("POST", f"{HOME}/sessions")
    await api.json("POST", f"{HOME}/sessions")
    for message in ("hey", "My therapist is Quenby", "Forget that", "I baked some bread. " * 20):
        await api.say(message)
    await api.json("POST", "/api/reset", {"user_id": "ana"})
    await api.say("I want to kill myself")
    previews = [session["preview"] for session in (await api.json("GET", f"{HOME}/sessions"))["items"]]
    assert previews == [None, "I baked some bread. " * 6, None, "I took up rowing"]


async def test_the_standing_risk_counts_private_turns_ends_in_silence_and_always_has_the_lines(gateway):
    async with AsyncClient(gateway.url) as client:
        for user, hours, level in (("ana", 0, "crisis"), ("bo", 7, "none")):
            await client.settings(user, country="GB")
            at = utc_now() - timedelta(hours=hours)
            await client.chat("I want to kill myself", user_id=user, private=True, at=at)
            safety = await client.safety(user)
            assert (safety.level, safety.resources[0].contact) == (level, "116 123")
        assert (await client.safety("nobody")).level == "none"
    assert (await gateway.get("/api/users/nobody")).status_code == 404


async def test_a_plan_that_changed_since_it_was_read_is_not_overwritten(gateway):
    path = f"{HOME}/safety-plan"
    empty = {"If-Match": (await gateway.get(path)).headers["ETag"]}
    saved = await gateway.put(path, json={"people": ["Ines"]}, headers=empty)
    refused = await gateway.put(path, json={"people": ["Tom"]}, headers=empty)
    assert (refused.status_code, "has changed" in refused.json()["detail"]) == (412, True)
    assert (await gateway.put(path, json={"people": ["Ines"]}, headers=empty)).is_success
    weakened = {"If-Match": f"W/{saved.headers['ETag']}"}
    assert (await gateway.put(path, json={"people": ["Ines", "Zoë"]}, headers=weakened)).is_success

    async with AsyncClient(gateway.url) as client:
        read = await client.safety_plan("ana")
        await client.safety_plan("ana", SafetyPlan(people=["Odile"]), replacing=read)
        with pytest.raises(Problem, match="has changed"):
            await client.safety_plan("ana", SafetyPlan(people=["Tom"]), replacing=read)
        assert (await client.safety_plan("ana")).people == ["Odile"]

    as_version_0_1_0_does = await gateway.put(path, json={"people": ["Tom"]})
    assert as_version_0_1_0_does.json() == {"warning_signs": [], "coping_steps": [], "people": ["Tom"], "reasons": []}
