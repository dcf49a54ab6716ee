"""Ending a user's tokens and replacing the key, at every entrance."""

import hashlib
import hmac
from datetime import timedelta

import jwt
import pytest

from heartkeep import AsyncClient
from heartkeep.contracts.base import utc_now
from heartkeep_gateway.access.callers import issue_token
from tests.support.gateway import changed, running_gateway

OLD, NEW = "the-old-key", "the-new-key"
SAID = {"user_id": "ana", "message": "Hello"}
ENTRANCES = [
    ("GET", "/api/users/ana/history", None),
    ("POST", "/api/chat", SAID),
    ("POST", "/api/chat", SAID | {"stream": True}),
    ("POST", "/api/turns", SAID),
    ("GET", "/v1/models", None),
    ("POST", "/v1/chat/completions", {"user": "ana", "messages": [{"role": "user", "content": "Hello"}]}),
    ("POST", "/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
]


async def statuses(gateway, credential):
    headers = {"Authorization": f"Bearer {credential}", "Accept": "application/json, text/event-stream"}
    answers = [await gateway.request(method, path, json=body, headers=headers) for method, path, body in ENTRANCES]
    return {answer.status_code for answer in answers}


def made_by_0_1_0(key):
    claims = {"sub": "ana", "aud": "heartkeep", "exp": utc_now() + timedelta(days=1)}
    return jwt.encode(claims, hmac.digest(key.encode(), b"heartkeep user token", hashlib.sha256), "HS256")


def made_with(key, user="ana", days=1):
    return issue_token(user, utc_now(), utc_now() + timedelta(days=days), key).token


@pytest.fixture
def rotating(settings):
    return changed(settings, api_key=NEW, api_key_previous=OLD)


async def test_ending_covers_every_token_so_far_and_nothing_else(rotating, database_url):
    settings = changed(rotating, database_url=database_url)
    tokens, bens = [made_with(NEW), made_with(OLD), made_by_0_1_0(NEW)], made_with(NEW, "ben")
    async with running_gateway(settings) as gateway, AsyncClient(gateway.url, NEW) as operator:
        await gateway.say("I baked some bread")
        own = await gateway.delete("/api/users/ana/token", headers={"Authorization": f"Bearer {tokens[0]}"})
        assert own.status_code == 403
        ended = await operator.end_tokens("ana")
        await gateway.backend.memory.users.end_tokens("ana", ended.ended_at - timedelta(days=1))
    async with running_gateway(settings) as gateway:
        assert [await statuses(gateway, token) for token in tokens] == [{401}] * 3
        assert len((await gateway.json("GET", "/api/users/ana/history"))["items"]) == 1
        assert await statuses(gateway, (await gateway.json("POST", "/api/users/ana/token"))["token"]) == {200}
        assert (await gateway.get("/api/state", headers={"Authorization": f"Bearer {bens}"})).status_code == 200


async def test_a_token_can_be_ended_before_its_user_exists(rotating):
    token = made_with(NEW)
    async with running_gateway(rotating) as gateway:
        await gateway.json("DELETE", "/api/users/ana/token")
        assert await statuses(gateway, token) == {401}
        assert (await gateway.get("/api/users/ana")).status_code == 404


async def test_the_previous_key_and_its_tokens_work_until_it_is_removed(rotating):
    old = [OLD, made_with(OLD), made_by_0_1_0(OLD)]
    async with running_gateway(rotating) as gateway:
        assert [await statuses(gateway, credential) for credential in old] == [{200}] * 3
        assert await statuses(gateway, made_with("a third key")) == {401}
        expired = await gateway.get("/api/state", headers={"Authorization": f"Bearer {made_with(OLD, days=-1)}"})
        assert "expired" in expired.json()["detail"]
        async with AsyncClient(gateway.url, OLD) as operator:
            made_meanwhile = (await operator.token("ana")).token
    async with running_gateway(changed(rotating, api_key_previous=None)) as gateway:
        assert [await statuses(gateway, credential) for credential in old] == [{401}] * 3
        assert await statuses(gateway, made_meanwhile) == {200}
