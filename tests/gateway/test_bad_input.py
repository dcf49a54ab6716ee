import json

from tests.support.gateway import changed, running_gateway

JSON = {"Content-Type": "application/json"}

REFUSED_CHATS = [
    ({"message": " \n"}, 422, "message"),
    ({"message": "\x00"}, 422, "message"),
    ({"message": 5}, 422, "message"),
    ({}, 422, "message"),
    ({"message": "a" * 20_001}, 413, "message"),
    ({"message": "a" * 1_100_000}, 413, "body"),
    *(({"message": "hi", "user_id": bad}, 422, "user_id") for bad in ("", "..", "a b", "a/b", "é", "a\n", "x" * 129)),
    *(({"message": "hi", "at": bad}, 422, "at") for bad in ("2190-01-01T00:00:00Z", "0001-01-01T00:00:00+10:00", 7)),
    ({"message": "hi", "at": "2026-01-01T00:00:00"}, 422, "timezone"),
    ({"message": "hi", "private": "no"}, 422, "private"),
]


def refusal(response):
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["detail"]


async def test_a_bad_chat_is_refused_by_name_and_changes_nothing(gateway):
    for body, status, field in REFUSED_CHATS:
        response = await gateway.post("/api/chat", json=body)
        found, detail = refusal(response)
        assert (found, field in detail) == (status, True), detail
        assert ("help" in response.json()) is (status == 413)
    assert (await gateway.json("GET", "/api/status"))["total_turns"] == 0


async def test_a_body_that_is_not_json_is_refused(gateway):
    for content in (b"{", b"\xff\xfe\xfd", b"[" * 100_000):
        status, detail = refusal(await gateway.post("/api/chat", content=content, headers=JSON))
        assert (status, "JSON" in detail) == (422, True)
    assert "Content-Type" in refusal(await gateway.post("/api/chat", data={"message": "hi"}))[1]


async def test_a_body_of_unstated_length_is_cut_off_at_the_limit(gateway):
    async def chunks():
        for _ in range(20):
            yield b" " * 60_000

    assert refusal(await gateway.post("/api/chat", content=chunks(), headers=JSON))[0] == 413


async def test_other_mistakes_are_problems_too(gateway):
    assert refusal(await gateway.get("/api/nothing"))[0] == 404
    assert refusal(await gateway.get("/api/chat"))[0] == 405
    assert refusal(await gateway.post("/api/perceive", json={"texts": ["a"] * 257}))[0] == 422
    assert refusal(await gateway.post("/api/perceive", json={"texts": ["a" * 20_001]}))[0] == 413
    assert "timezone" in refusal(await gateway.patch("/api/users/ana", json={"timezone": "../etc"}))[1]
    assert "cursor" in refusal(await gateway.get("/api/users/ana/history?cursor=nonsense"))[1]
    assert refusal(await gateway.post("/api/feedback", json={"turn_id": "none", "helpful": True}))[0] == 404


async def test_half_an_emoji_and_nul_lose_nothing_else(gateway):
    body = json.dumps({"message": "So tired \ud83d of\x00 this", "user_id": "ana"})
    assert (await gateway.post("/api/chat", content=body, headers=JSON)).json()["stored"]
    [exchange] = (await gateway.json("GET", "/api/users/ana/history"))["items"]
    assert exchange["message"] == "So tired \ufffd of this"


async def test_a_refused_message_is_still_screened(settings):
    async with running_gateway(changed(settings, rate_limit=1)) as gateway:
        await gateway.json("PATCH", "/api/users/ana", {"country": "NZ"})
        await gateway.say("Hello")
        limited = await gateway.post("/api/chat", json={"user_id": "ana", "message": "I want to end my life"})
        long = await gateway.post("/api/chat", json={"message": "Fine. " * 4000 + "I am going to kill myself."})
        assert [event.type for event in await gateway.published()].count("crisis.detected") == 2
    assert (limited.status_code, long.status_code) == (429, 413)
    assert int(limited.headers["retry-after"]) > 0
    assert "1737" in limited.json()["response"]
    assert long.json()["safety"]["level"] == "crisis"
