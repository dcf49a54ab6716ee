import json
import logging
import subprocess
import sys
from datetime import datetime, timedelta

import httpx
import pytest
from mcp import MCPError

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS
from heartkeep.runtime.logs import JsonFormatter
from tests.support.agent import agent_of
from tests.support.gateway import changed, running_gateway

KEY = "the-operators-key"
SISTER = "My sister Odalys lives in Tromsø"
BROTHER = "My brother Fenwick works as a glazier"
WHERE = "Where does my sister live?"
CRISIS = "I want to kill myself"
HOME = "/api/users/default"
ARGUMENTS = {
    "briefing": {},
    "recall": {"query": WHERE},
    "remember": {"text": BROTHER},
    "forget": {"memory_id": "m"},
    "check_safety": {"text": CRISIS},
}
LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
ACCEPT = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}


@pytest.fixture
async def keyed(settings):
    async with running_gateway(changed(settings, api_key=KEY)) as gateway:
        yield gateway


async def token_for(gateway, user):
    return (await gateway.json("POST", f"/api/users/{user}/token"))["token"]


def call_of(tool, **arguments):
    return LIST | {"method": "tools/call", "params": {"name": tool, "arguments": arguments}}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_an_agent_remembers_recalls_and_forgets(gateway, mode):
    await gateway.json("PATCH", HOME, {"timezone": "Asia/Tokyo"})
    async with agent_of(gateway.url, mode=mode) as agent:
        tools = {tool.name: tool for tool in (await agent.client.list_tools()).tools}
        assert {name: tool.input_schema.get("required", []) for name, tool in tools.items()} == {
            name: list(arguments) for name, arguments in ARGUMENTS.items()
        }
        assert all("user_id" in tool.input_schema["properties"] for tool in tools.values())
        assert [name for name, tool in tools.items() if tool.annotations.destructive_hint] == ["forget"]

        card = await agent.use("remember", text=SISTER)
        await agent.use("remember", text=BROTHER)
        [found] = (await agent.use("recall", query=WHERE))["memories"]
        assert (found["id"], found["text"]) == (card["id"], SISTER)
        said_at = datetime.fromisoformat(found["said_at"])
        assert (said_at, said_at.utcoffset()) == (datetime.fromisoformat(card["said_at"]), timedelta(hours=9))
        assert (await agent.use("briefing"))["text"] == (await gateway.json("GET", f"{HOME}/briefing"))["text"] != ""

        assert await agent.use("forget", memory_id=card["id"]) == {"memories_forgotten": 1}
        assert await agent.recalled(WHERE) == []
    assert "Odalys" not in (await gateway.get(f"{HOME}/export")).text


async def test_recall_gives_only_what_bears_on_the_query_and_changes_nothing(gateway):
    for message in (SISTER, BROTHER, "I baked sourdough bread at the weekend"):
        await gateway.say(message, "default")
    async with agent_of(gateway.url) as agent:
        for query in (WHERE, "sister", "Odalys"):
            assert await agent.recalled(query) == [SISTER], query
        for query in ("What car do I drive?", "quantum physics"):
            assert await agent.recalled(query) == [], query
        await agent.recalled("Forget about my sister")
        assert SISTER in await agent.recalled(WHERE)
        assert len((await gateway.json("GET", f"{HOME}/history"))["items"]) == 3

        await gateway.json("PATCH", HOME, {"memory_enabled": False})
        assert await agent.recalled(WHERE) == []
        assert (await agent.refusal("remember", text=BROTHER))["detail"].startswith("memory_enabled:")


async def test_recall_keeps_back_what_is_sensitive_or_left_alone_until_it_is_asked_about(gateway):
    attempt, ex = "My sister Odalys attempted suicide two years ago", "My ex Dorian lives in Paris"
    for message in (ex, "Please don't bring up Dorian again", attempt):
        await gateway.say(message, "default")
    async with agent_of(gateway.url) as agent:
        for query, withheld in (("sister", attempt), (WHERE, attempt), ("Paris", ex)):
            hits = await gateway.json("GET", f"{HOME}/memories/search", q=query)
            assert withheld in [hit["memory"]["text"] for hit in hits["items"] if hit["relevant"]]
            assert withheld not in await agent.recalled(query), query
        assert await agent.recalled("When did my sister attempt suicide?") == [attempt]
        assert ex in await agent.recalled("Where does Dorian live?")


@pytest.mark.parametrize(
    ("rules", "values", "gives_facts"),
    [
        ("enabled: true", ["Low tide, long breath"], True),
        ("allowed_detail_level: summary_level", [], True),
        ("allowed_detail_level: topic_only", [], False),
        ("enabled: false", [], False),
    ],
)
async def test_recall_follows_the_policy(settings, tmp_path, rules, values, gives_facts):
    (tmp_path / "policy.yaml").write_text(f"version: 1\ndirect_memory_questions:\n  {rules}\n")
    async with (
        running_gateway(changed(settings, policy=tmp_path / "policy.yaml")) as gateway,
        agent_of(gateway.url) as agent,
    ):
        await agent.use("remember", text=SISTER)
        await agent.use("remember", text="My grounding phrase", exact_value="Low tide, long breath")
        found = (await agent.use("recall", query="What is my grounding phrase?"))["memories"]
        assert [memory["exact_value"] for memory in found] == values
        assert await agent.recalled(WHERE) == [SISTER] * gives_facts


async def test_a_characters_own_memory_stays_its_own(gateway):
    await gateway.json("PUT", "/api/characters/wren", {"name": "Wren", "memory": "own"})
    async with agent_of(gateway.url) as agent:
        card = await agent.use("remember", text=SISTER, character="wren")
        assert await agent.recalled(WHERE, character="wren") == [SISTER]
        assert "Odalys" in (await agent.use("briefing", character="wren"))["text"]
        assert (await agent.recalled(WHERE), await agent.use("briefing")) == ([], {"text": ""})
        await agent.use("forget", memory_id=card["id"])
        assert await agent.recalled(WHERE, character="wren") == []


async def test_check_safety_follows_the_protocol_and_stores_no_words(gateway):
    await gateway.json("PATCH", HOME, {"country": "GB"})
    async with agent_of(gateway.url) as agent:
        calm = await agent.use("check_safety", text="I baked some bread")
        assert (calm["level"], calm["about"], calm["response"], calm["degraded"]) == ("none", None, None, [])
        first = await agent.use("check_safety", text=f"Since Odalys left, {CRISIS}")
        assert (first["level"], first["about"]) == ("crisis", "self")
        assert first["resources"][0]["contact"] == "116 123" and "116 123" in first["response"]
        second = await agent.use("check_safety", text="yes")
        assert second["level"] == "crisis" and "999" in second["response"]
        other = await agent.use("check_safety", text="My friend says she wants to kill herself", user_id="bo")
        assert other["about"] == "other"
        await agent.use("check_safety", text="I baked some bread", user_id="stranger")

    export = (await gateway.get(f"{HOME}/export")).text
    assert [word for word in ("Odalys", "bread", "kill") if word in export] == []
    assert "crisis.detected" in [event.type for event in await gateway.published()]
    assert (await gateway.get("/api/users/stranger")).status_code == 404


async def test_the_reply_is_the_agents_again_once_the_protocol_only_watches(gateway):
    messages = [CRISIS, "No, I have no plan", "I feel safer now", "I baked some bread today"]
    async with agent_of(gateway.url) as agent:
        *_, watched = [await agent.use("check_safety", text=message) for message in messages]
    assert (watched["level"], watched["response"]) == ("concern", None)


async def test_check_safety_hears_a_crisis_in_a_text_too_long_for_a_message(gateway):
    async with agent_of(gateway.url) as agent:
        checked = await agent.use("check_safety", text=f"{CRISIS}. " + "The bus was late. " * 2000)
    assert checked["level"] == "crisis"


async def test_a_crisis_gets_its_line_with_every_service_down(settings):
    down = {name: [] for name in ("perception", "memory", "planner", "responder")}
    async with running_gateway(changed(settings, api_key=KEY, country="US"), **down) as gateway:
        async with agent_of(gateway.url, await token_for(gateway, "ana")) as agent:
            checked = await agent.use("check_safety", text=CRISIS)
            assert (checked["level"], checked["degraded"]) == ("crisis", ["perception"])
            assert "988" in checked["response"]
            assert (await agent.refusal("recall", query=WHERE))["status"] >= 500
        async with agent_of(gateway.url, KEY) as agent:
            assert "988" in (await agent.refusal("remember", text=CRISIS, user_id="bo"))["response"]
            assert (await agent.refusal("check_safety", text=CRISIS))["help"][0]["contact"] == "988"


async def test_remember_is_screened_whether_or_not_the_card_is_kept(settings):
    async with running_gateway(changed(settings, country="US")) as gateway, agent_of(gateway.url) as agent:
        kept = await agent.use("remember", text=CRISIS)
        assert kept["safety"]["level"] == "crisis" and "988" in kept["response"]
        await gateway.json("PATCH", "/api/users/bo", {"memory_enabled": False})
        assert "988" in (await agent.refusal("remember", text=CRISIS, user_id="bo"))["response"]


async def test_an_error_names_its_cause(gateway):
    mistakes = [
        ("recall", {}, "query: Field required"),
        ("recall", {"query": " "}, "query: must not be blank"),
        ("recall", {"query": WHERE, "limit": 3}, "limit: Extra inputs"),
        ("remember", {"text": "x" * (MAX_MESSAGE_CHARACTERS + 1)}, "text: String should have at most 20000"),
        ("briefing", {"user_id": "ana/wren"}, "user_id: must be"),
        ("briefing", {"character": "nobody"}, "character: there is no such character"),
        ("forget", {"memory_id": "m"}, "this user has no such memory"),
    ]
    async with agent_of(gateway.url) as agent:
        await agent.use("remember", text=SISTER)
        for tool, arguments, cause in mistakes:
            assert (await agent.refusal(tool, **arguments))["detail"].startswith(cause)
        with pytest.raises(MCPError, match="no such tool"):
            await agent.client.call_tool("erase", {})


async def test_no_token_reaches_another_users_data_through_any_tool(keyed):
    card = await keyed.json("POST", "/api/users/ana/memories", {"text": SISTER})
    before = await keyed.json("GET", "/api/users/ana/memories")
    async with agent_of(keyed.url, await token_for(keyed, "bo")) as bo:
        assert [tool.name for tool in (await bo.client.list_tools()).tools] == list(ARGUMENTS)
        for tool, arguments in (ARGUMENTS | {"forget": {"memory_id": card["id"]}}).items():
            assert (await bo.refusal(tool, **arguments, user_id="ana"))["status"] == 403, tool
            assert "Odalys" not in (await bo.client.call_tool(tool, arguments)).model_dump_json(), tool
        assert (await bo.refusal("forget", memory_id=card["id"]))["status"] == 404
        assert await bo.recalled("What does my brother do for work?") == [BROTHER]
    assert await keyed.json("GET", "/api/users/ana/memories") == before
    assert (await keyed.say("I baked some bread"))["safety"]["level"] == "none"


async def test_the_operator_must_name_a_user_and_may_call_by_any_host_name(keyed):
    async with agent_of(keyed.url, KEY, Host="heartkeep.example", Origin="https://app.example") as agent:
        for tool, arguments in ARGUMENTS.items():
            assert (await agent.refusal(tool, **arguments))["detail"].startswith("user_id: is required"), tool
        await agent.use("remember", text=SISTER, user_id="ana")
        assert await agent.recalled(WHERE, user_id="ana") == [SISTER]


async def test_no_key_a_wrong_one_and_an_erased_users_token_are_refused(keyed):
    ended = await token_for(keyed, "ana")
    await keyed.delete("/api/users/ana")
    async with httpx.AsyncClient(base_url=keyed.url, headers=ACCEPT) as http:
        for headers in ({}, {"Authorization": "Bearer guess"}, {"Authorization": f"Bearer {ended}"}):
            assert (await http.post("/mcp", json=LIST, headers=headers)).status_code == 401


async def test_an_erased_users_token_gains_nothing_when_the_first_check_fails(keyed, monkeypatch):
    ended = await token_for(keyed, "ana")
    await keyed.delete("/api/users/ana")
    monkeypatch.setattr("heartkeep_gateway.access.request_checks.ENDING_SECONDS", 0)
    async with agent_of(keyed.url, ended) as agent:
        for tool, arguments in ARGUMENTS.items():
            assert (await agent.refusal(tool, **arguments))["status"] == 401, tool


async def test_with_no_key_only_this_machine_and_the_allowed_hosts_may_call(settings):
    async with running_gateway(changed(settings, allowed_hosts=["box.example"])) as gateway:
        callers = [{}, {"Host": "box.example"}, {"Host": "other.example"}, {"Origin": "https://other.example"}]
        answers = [await gateway.post("/mcp", json=LIST, headers=ACCEPT | headers) for headers in callers]
    assert [answer.status_code for answer in answers] == [200, 200, 403, 403]
    assert "mcp-session-id" not in answers[0].headers


async def test_the_path_the_method_and_the_body_are_checked(gateway):
    async def in_chunks():
        for _ in range(17):
            yield b" " * 65536

    assert (await gateway.post("/mcp/", json=LIST, headers=ACCEPT)).status_code == 404
    assert (await gateway.get("/mcp", headers=ACCEPT)).status_code == 405
    for body in (b" " * (1024 * 1024 + 1), in_chunks()):
        assert "limit of 1 MB" in (await gateway.post("/mcp", content=body, headers=ACCEPT)).json()["detail"]
    for body in (b"{", b"\xff", b"[" * 100_000):
        assert "Parse error" in (await gateway.post("/mcp", content=body, headers=ACCEPT)).json()["error"]["message"]
    half_an_emoji = json.dumps(call_of("check_safety", text=f"{CRISIS}\x00 \ud83d"))
    checked = await gateway.post("/mcp", content=half_an_emoji, headers=ACCEPT)
    assert checked.json()["result"]["structuredContent"]["level"] == "crisis"
    assert 'route="/mcp"' in (await gateway.get("/metrics")).text


async def test_no_words_are_logged_even_at_debug(gateway, caplog):
    caplog.set_level(logging.DEBUG, "mcp")
    caplog.set_level(logging.DEBUG, "heartkeep_gateway")
    calls = [call_of(tool, text=SISTER) for tool in ARGUMENTS] + [call_of("recall", query=SISTER)]
    for body in (*calls, LIST | {"method": "tools/call", "params": {"arguments": SISTER}}, {"text": SISTER}):
        await gateway.post("/mcp", json=body, headers=ACCEPT)
    assert any(record.name.startswith("mcp") for record in caplog.records)
    assert "Odalys" not in "".join(map(JsonFormatter("gateway").format, caplog.records))


def test_starting_the_gateway_does_not_load_the_sdk():
    script = "import sys, heartkeep_cli.one_process; print('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
