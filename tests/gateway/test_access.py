import re
from datetime import timedelta

import httpx
import pytest

from heartkeep.contracts.base import utc_now
from heartkeep.problems import Misconfigured
from heartkeep_cli.one_process import serve_everything
from heartkeep_gateway.access.callers import issue_token
from tests.support.gateway import changed, running_gateway

KEY = "the-operators-key"

# A valid request about the user `ana`, for each route that takes its user from the body.
BODIES = {
    "/api/chat": {"message": "Hello", "user_id": "ana"},
    "/api/turns": {"message": "Hello", "user_id": "ana"},
    "/api/turns/x/reply": {"text": "Hello", "user_id": "ana"},
    "/api/feedback": {"user_id": "ana", "turn_id": "t", "helpful": True},
    "/api/reset": {"user_id": "ana"},
    "/api/ablation": {"user_id": "ana", "mar": False},
    "/api/import": {"user_id": "ana", "session_id": "s", "timestamp": "2026-01-01T00:00:00Z", "summary": "A talk."},
    "/v1/chat/completions": {"user": "ana", "messages": [{"role": "user", "content": "Hello"}]},
}
ABOUT_NO_ONE = {"/api/perceive", "/v1/models"}
READ_BY_ALL = {"/api/characters", "/api/characters/x"}


@pytest.fixture
async def keyed(settings):
    async with running_gateway(changed(settings, api_key=KEY, cors_origins=["https://app.example"])) as gateway:
        yield gateway


def bearer(credential):
    return {"Authorization": f"Bearer {credential}"}


async def token_for(gateway, user):
    return bearer((await gateway.json("POST", f"/api/users/{user}/token"))["token"])


async def test_every_route_refuses_no_key_and_another_users_token(keyed):
    job = await keyed.json("POST", "/api/import", BODIES["/api/import"], wait="false")
    stranger = await token_for(keyed, "bo")
    async with httpx.AsyncClient(base_url=keyed.url, params={"user_id": "ana"}) as http:
        paths = (await http.get("/openapi.json")).json()["paths"]
        assert set(BODIES) | ABOUT_NO_ONE <= {re.sub(r"{\w+}", "x", path) for path in paths}
        for pattern, operations in paths.items():
            path = re.sub(r"{\w+}", "x", pattern.replace("{user_id}", "ana").replace("{job_id}", job["job_id"]))
            for method in operations:
                request = {"method": method, "url": path, "json": BODIES.get(path, {})}
                assert (await http.request(**request)).status_code == 401, (method, path)
                assert (await http.request(**request, headers=bearer("guess"))).status_code == 401, (method, path)
                if path not in ABOUT_NO_ONE and not (path in READ_BY_ALL and method == "get"):
                    refused = 404 if "{job_id}" in pattern else 403
                    assert (await http.request(**request, headers=stranger)).status_code == refused, (method, path)


async def test_a_token_is_its_own_user_and_no_operator(keyed):
    ana = await token_for(keyed, "ana")
    assert (await keyed.post("/api/chat", json={"message": "Hello"}, headers=ana)).json()["stored"]
    assert len((await keyed.get("/api/users/ana/history", headers=ana)).json()["items"]) == 1
    at = "2026-01-01T00:00:00Z"
    await keyed.post("/api/chat", json={"message": "I want to kill myself"}, headers=ana)
    own = f"/api/reviews/{(await keyed.json('GET', '/api/reviews'))['items'][0]['id']}"
    refused = [
        await keyed.get("/api/reviews", params={"user_id": "ana"}, headers=ana),
        await keyed.patch(own, json={"status": "closed"}, headers=ana),
        await keyed.post("/api/users/ana/token", headers=ana),
        await keyed.post("/api/chat", json={"message": "Hello", "at": at}, headers=ana),
        await keyed.post("/api/users/ana/sessions", json={"at": at}, headers=ana),
        await keyed.get("/api/users/ana/check-in", params={"at": at}, headers=ana),
        await keyed.get("/api/users/ana/memories/search", params={"q": "x", "at": at}, headers=ana),
    ]
    assert [response.status_code for response in refused] == [403] * 7


async def test_an_expired_token_and_one_from_another_key_are_refused(keyed):
    expired = issue_token("ana", utc_now(), utc_now() - timedelta(seconds=1), KEY).token
    foreign = issue_token("ana", utc_now(), utc_now() + timedelta(days=1), "another key").token
    assert "expired" in (await keyed.get("/api/state", headers=bearer(expired))).json()["detail"]
    assert (await keyed.get("/api/state", headers=bearer(foreign))).status_code == 401


async def test_the_operator_must_name_a_user(keyed):
    assert (await keyed.post("/api/chat", json={"message": "Hello"})).status_code == 422
    completion = await keyed.post("/v1/chat/completions", json={"messages": [{"role": "user", "content": "Hello"}]})
    assert "X-OpenWebUI-User-Id" in completion.json()["error"]["message"]


async def test_cors_allows_only_the_listed_origins_and_covers_errors(keyed):
    async with httpx.AsyncClient(base_url=keyed.url) as http:
        for origin, allowed in (("https://app.example", True), ("https://other.example", False)):
            preflight = await http.options(
                "/api/chat", headers={"Origin": origin, "Access-Control-Request-Method": "POST"}
            )
            refusal = await http.get("/api/state", headers={"Origin": origin})
            assert ["access-control-allow-origin" in found.headers for found in (preflight, refusal)] == [allowed] * 2


async def test_with_no_key_only_this_machine_and_its_own_page_may_call(gateway):
    port = httpx.URL(gateway.url).port
    for headers in ({}, {"Host": f"localhost:{port}"}, {"Host": f"[::1]:{port}"}, {"Origin": gateway.url}):
        assert (await gateway.get("/api/state", headers=headers)).status_code == 200, headers
    foreign = [{"Host": "evil.example"}, {"Host": "127.0.0.1.evil.example"}, {"Host": "["}]
    for headers in (*foreign, {"Origin": "https://evil.example"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}):
        assert (await gateway.get("/api/state", headers=headers)).status_code == 403, headers


async def test_with_no_key_serve_will_not_listen_beyond_loopback(settings):
    with pytest.raises(Misconfigured, match="HEARTKEEP_API_KEY"):
        await serve_everything(changed(settings, host="0.0.0.0"))


async def test_an_erasure_ends_the_tokens_made_before_it(settings):
    async def bearer(gateway):
        token = await gateway.json("POST", "/api/users/ana/token", {})
        return {"Authorization": f"Bearer {token['token']}"}

    async with running_gateway(changed(settings, api_key=KEY)) as gateway:
        ended = await bearer(gateway)
        await gateway.delete("/api/users/ana")
    async with running_gateway(changed(settings, api_key=KEY)) as gateway:
        streamed = ("/api/chat", BODIES["/api/chat"] | {"stream": True})
        for path, body in [*BODIES.items(), streamed, ("/api/chat", {"message": "long " * 5000})]:
            assert (await gateway.post(path, json=body, headers=ended)).status_code == 401, path
        assert (await gateway.patch("/api/users/ana", json={}, headers=ended)).status_code == 401
        assert (await gateway.get("/api/users/ana")).status_code == 404
        assert (await gateway.post("/api/chat", json={"message": "Hi"}, headers=await bearer(gateway))).json()["stored"]


async def test_only_the_operator_can_clear_minor(keyed):
    token = await keyed.json("POST", "/api/users/ana/token", {})
    own = {"Authorization": f"Bearer {token['token']}"}
    await keyed.json("PATCH", "/api/users/ana", {"minor": False})
    as_an_adult = await keyed.json("GET", "/api/users/ana/export")
    assert (await keyed.patch("/api/users/ana", json={"minor": True}, headers=own)).status_code == 200
    refused = await keyed.patch("/api/users/ana", json={"minor": False}, headers=own)
    assert (refused.status_code, refused.json()["detail"].startswith("minor:")) == (403, True)
    assert (await keyed.post("/api/import", json=as_an_adult, headers=own)).status_code == 200
    assert (await keyed.json("GET", "/api/users/ana"))["minor"] is True
    assert (await keyed.json("PATCH", "/api/users/ana", {"minor": False}))["minor"] is False
