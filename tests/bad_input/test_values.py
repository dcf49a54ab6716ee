"""Values that one database takes and the other does not. Each test expects one answer of both."""

import json
from urllib.parse import quote

JSON = {"Content-Type": "application/json"}
ANA = "/api/users/ana"
ODD, CLEAN = "a\x00b\ud83dc", "ab\ufffdc"
ODD_IN_A_URL = ("%00", "a%00b", "%ED%A0%BD", "%FF", "9" * 30, "-1", "00", "eda0bd", quote("²"))
ABSURD_TIMES = (
    *("0000-01-01T00:00:00Z", "0001-01-01T00:00:00+23:59", "1969-12-31T23:59:59Z", "9999-12-31T23:59:59-23:59"),
    *("2026-02-30T00:00:00Z", "2026-01-01T00:00:00+99:00", "2026-01-01T00:00:00Z\x00", "1e400", "-1", "now"),
)
SESSION = {"user_id": "ana", "session_id": "s", "timestamp": "2026-03-01T19:00:00Z", "summary": "A calm week"}


async def send(gateway, method, path, body):
    return await gateway.request(method, path, content=json.dumps(body), headers=JSON)


def bodies(value, card):
    """Every field of a body that takes a string, holding `value`: (method, path, body, the status for `ODD`)."""
    chat = {"user_id": "ana", "message": "Hello"}
    asked = {"user": "ana", "messages": [{"role": "user", "content": "Hello"}]}
    spoken = {"role": "user", "content": "Hello"}
    taken = [
        *(("POST", "/api/chat", chat | {name: value}) for name in ("message", "request_id", "unknown")),
        ("POST", "/api/chat", chat | {"message": value, "stream": True}),
        ("POST", "/api/perceive", {"texts": [value]}),
        ("POST", "/v1/chat/completions", asked | {"model": value}),
        *(
            ("POST", "/v1/chat/completions", asked | {"messages": [first, {"role": "user", "content": content}]})
            for first in ({"role": "system", "content": value}, {"role": value})
            for content in (value, [{"type": value, "text": value}])
        ),
        ("POST", f"{ANA}/memories", {"text": value, "exact_value": value}),
        ("PATCH", f"{ANA}/memories/{card}", {"text": value, "exact_value": value}),
        ("PUT", f"{ANA}/safety-plan", {name: [value] for name in ("warning_signs", "coping_steps", "people")}),
        *(
            ("POST", "/api/import", SESSION | {name: value})
            for name in ("session_id", "summary", "theme", "emotional_tone", "risk_flags", "key_moments")
        ),
        *(
            ("POST", "/api/import", SESSION | {"session_id": name, "messages": [spoken | {name: value}]})
            for name in ("content", "id", "name")
        ),
    ]
    refused = [
        *(("POST", "/api/chat", chat | {name: value}) for name in ("user_id", "at")),
        *(("POST", f"/api/{route}", {"user_id": value}) for route in ("reset", "ablation")),
        *(("PATCH", ANA, {name: value}) for name in ("timezone", "country", "quiet_hours")),
        *(("POST", "/api/import", SESSION | {name: value}) for name in ("user_id", "timestamp")),
        *(("POST", "/api/config", {name: value}) for name in ("model", "effort")),
        ("POST", "/v1/chat/completions", asked | {"user": value}),
        ("POST", f"{ANA}/sessions", {"at": value}),
        ("POST", f"{ANA}/companion/events", {"event": value}),
        ("POST", "/api/demo", {"scenario": value}),
    ]
    missing = ("POST", "/api/feedback", {"user_id": "ana", "turn_id": value, "helpful": True}, 404)
    return [*((*one, 200) for one in taken), *((*one, 422) for one in refused), missing]


async def a_card(gateway):
    await gateway.say("I have been low all week")
    return (await gateway.json("POST", f"{ANA}/memories", {"text": "My motto"}))["id"]


async def test_nul_and_half_an_emoji_in_any_field(gateway):
    card = await a_card(gateway)
    for method, path, body, status in [*bodies(ODD, card), ("PATCH", ANA, {ODD: 1}, 422)]:
        response = await send(gateway, method, path, body)
        assert response.status_code == status, (path, body, response.text)
        assert "event: error" not in response.text
        assert '"stored":false' not in response.text.replace(" ", "")
    export = await gateway.json("GET", f"{ANA}/export")
    assert "\\u0000" not in json.dumps(export)
    assert export["user"]["safety_plan"]["people"] == [CLEAN]
    assert CLEAN in [turn["request_id"] for turn in export["turns"]]
    assert CLEAN in [one["exact_value"] for one in export["cards"]]
    assert CLEAN in [session["id"] for session in export["sessions"]]


async def test_nothing_but_nul_in_any_field(gateway):
    for method, path, body, _ in bodies("\x00", await a_card(gateway)):
        assert (await send(gateway, method, path, body)).status_code in (200, 422), (path, body)


async def test_deep_nesting_in_any_field(gateway):
    card = await a_card(gateway)
    for depth in (300, 900, 100_000):
        for method, path, body, _ in bodies("DEEP", card):
            content = json.dumps(body).replace('"DEEP"', "[" * depth + "]" * depth)
            response = await gateway.request(method, path, content=content, headers=JSON)
            # A field that is ignored may hold whatever can be parsed.
            allowed = (200, 422) if "unknown" in body else (422,)
            assert response.status_code in allowed, (depth, path, body)


async def test_odd_ids_and_cursors_in_a_url(gateway):
    await a_card(gateway)
    for odd in ODD_IN_A_URL:
        blank = odd == "%00"
        for method, path in (("DELETE", f"{ANA}/memories"), ("GET", f"{ANA}/check-ins"), ("GET", "/api/import")):
            assert (await gateway.request(method, f"{path}/{odd}")).status_code == (422 if blank else 404), (path, odd)
        for query in ("history?session_id=", "memories/search?q="):
            assert (await gateway.get(f"{ANA}/{query}{odd}")).status_code == (422 if blank else 200), (query, odd)
        for listed in ("history", "memories", "sessions"):
            is_cursor = odd == "00" and listed != "sessions"
            assert (await gateway.get(f"{ANA}/{listed}?cursor={odd}")).status_code == (200 if is_cursor else 422), odd
            assert (await gateway.get(f"{ANA}/{listed}?limit={odd}")).status_code == 422
    for odd in ODD_IN_A_URL[:4]:
        for path in (f"/api/users/{odd}/profile", f"/api/state?user_id={odd}", f"/api/events?after={odd}"):
            assert (await gateway.get(path)).status_code == 422, path
        assert (await gateway.get(f"/static/swagger/{odd}")).status_code == 404


async def test_absurd_times(gateway):
    await a_card(gateway)
    for at in ABSURD_TIMES:
        responses = [
            await send(gateway, "POST", "/api/chat", {"user_id": "ana", "message": "Hello", "at": at}),
            await send(gateway, "POST", f"{ANA}/sessions", {"at": at}),
            await gateway.get(f"{ANA}/check-in", params={"at": at}),
            await gateway.get(f"{ANA}/memories/search", params={"q": "week", "at": at}),
            await send(gateway, "POST", "/api/import", SESSION | {"timestamp": at.replace("\x00", "?")}),
        ]
        assert [response.status_code for response in responses] == [422] * 5, at


async def test_the_first_and_last_times_that_are_allowed(gateway):
    await gateway.json("PATCH", ANA, {"timezone": "Pacific/Kiritimati", "check_ins": True})
    for message in (
        "My exam is on 31 December 9999",
        "My interview is in 99999999999999 weeks",
        "My operation was 9999 years ago, on 1 January 0001",
        "What did I tell you 99999999999 days ago?",
        "What did I say in January 0000?",
    ):
        assert (await gateway.say(message, at="1970-01-01T00:00:00Z"))["degraded"] == []
    assert (await gateway.say("Hello again"))["degraded"] == []
    for at in ("1970-01-01T00:00:00Z", "2199-12-31T23:59:59Z"):
        await gateway.json("GET", f"{ANA}/check-in", at=at)
    assert (await gateway.json("GET", f"{ANA}/history"))["items"][-1]["at"] == "1970-01-01T00:00:00Z"
