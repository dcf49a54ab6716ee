"""What each provider is sent, and how its answers are read, on the wire."""

import asyncio
import json

import pytest
from prometheus_client import REGISTRY
from pydantic import ValidationError

from heartkeep.contracts.config import LlmConfig
from heartkeep.runtime.llm import CutShort, Llm, LlmFailure
from heartkeep.runtime.settings import Settings
from tests.support.scripted_llm import MODEL, Say, scripted_llm
from tests.support.serving import eventually

CLAUDE, OLLAMA, AZURE = "anthropic/claude-sonnet-4-5", "ollama_chat/scripted", "azure/our-deployment"
VOLCENGINE = "volcengine/doubao-seed-1-6"
HELLO = [{"role": "user", "content": "hello"}]
ROLES = ["system", "user", "assistant", "user", "assistant", "user"]
SESSION = [{"role": role, "content": f"text {place}"} for place, role in enumerate(ROLES)]
ABSENT = None


@pytest.fixture(autouse=True)
def keys(monkeypatch, llm):
    for name in ("ANTHROPIC_API_KEY", "AZURE_API_KEY", "VOLCENGINE_API_KEY"):
        monkeypatch.setenv(name, "made-up")
    monkeypatch.setenv("OLLAMA_API_BASE", llm.root)


@pytest.fixture
def client_of(settings, llm):
    return lambda model, **changes: Llm(settings.model_copy(update={"model": model, "api_base": llm.root} | changes))


async def say(client, model, effort="off", messages=HELLO, **options):
    pieces = client.stream(messages, LlmConfig(model=model, effort=effort), max_tokens=100, **options)
    return "".join([piece async for piece in pieces])


@pytest.mark.parametrize(
    ("model", "effort", "sent"),
    [
        (OLLAMA, "off", {"think": False, "keep_alive": -1}),
        ("ollama/scripted", "low", {"think": True, "keep_alive": -1}),
        ("ollama_chat/gpt-oss:20b", "off", {"think": "low"}),
        (MODEL, "off", {"reasoning_effort": ABSENT, "chat_template_kwargs": ABSENT, "max_tokens": 100}),
        (MODEL, "high", {"reasoning_effort": "high", "max_tokens": 4196}),
        ("hosted_vllm/Qwen3-8B", "off", {"chat_template_kwargs": {"enable_thinking": False}, "max_tokens": 100}),
        ("openai/gpt-5.1", "off", {"reasoning_effort": "none"}),
        ("openai/o3", "off", {"reasoning_effort": "low", "max_completion_tokens": 1124}),
        (CLAUDE, "off", {"thinking": ABSENT, "temperature": 0.7, "max_tokens": 100}),
        (CLAUDE, "low", {"thinking": {"type": "enabled", "budget_tokens": 1024}, "temperature": ABSENT}),
        (VOLCENGINE, "off", {"thinking": {"type": "disabled"}}),
        (VOLCENGINE, "low", {"thinking": {"type": "enabled"}, "reasoning_effort": "low"}),
        (AZURE, "off", {"reasoning_effort": ABSENT, "temperature": 0.7}),
        (AZURE, "low", {"reasoning_effort": "low", "temperature": ABSENT, "max_completion_tokens": 1124}),
    ],
)
async def test_each_provider_is_told_the_effort_in_its_own_terms(llm, client_of, model, effort, sent):
    llm.say(Say(["I'm here", " with you."]))
    assert await say(client_of(model), model, effort) == "I'm here with you."
    (request,) = llm.requests
    assert {name: request.get(name) for name in sent} == sent


@pytest.mark.parametrize(("model", "calls"), [(AZURE, 3), (OLLAMA, 3), ("azure/gpt-4o", 2)])
async def test_an_effort_that_a_model_cannot_take_is_reported_once_and_left_out(llm, client_of, caplog, model, calls):
    llm.default = lambda body: Say([], status=400) if body.keys() & {"reasoning_effort", "think"} else "Hello."
    client = client_of(model)
    assert [await say(client, model, "low") for _ in range(2)] == ["Hello."] * 2
    assert len(llm.requests) == calls
    assert caplog.text.count("does not take the reasoning effort low") == 1


@pytest.mark.parametrize(
    ("model", "ending", "filtered"),
    [
        (MODEL, "length", False),
        (AZURE, "content_filter", True),
        (CLAUDE, "max_tokens", False),
        (CLAUDE, "refusal", True),
        (OLLAMA, "length", False),
        ("ollama/scripted", "length", False),
    ],
)
async def test_an_answer_that_was_cut_short_says_so_after_its_last_piece(llm, client_of, model, ending, filtered):
    llm.say(Say(["That is hard. ", "I think"], ending=ending))
    text = ""
    with pytest.raises(CutShort) as cut:
        async for piece in client_of(model).stream(HELLO, LlmConfig(model=model)):
            text += piece
    assert (text, cut.value.filtered, len(llm.requests)) == ("That is hard. I think", filtered, 1)


@pytest.mark.parametrize("model", [MODEL, AZURE, CLAUDE, OLLAMA])
async def test_a_wait_that_outlasts_the_deadline_fails_at_once(llm, client_of, model):
    llm.say(Say([], status=429, headers={"Retry-After": "90"}))
    with pytest.raises(LlmFailure) as failure:
        await say(client_of(model), model)
    assert (failure.value.retry_after, len(llm.requests)) == (90, 1)


async def test_an_endpoint_serves_its_own_provider_and_any_model_can_have_another(llm, client_of, monkeypatch):
    async with scripted_llm() as usual, scripted_llm() as named:
        monkeypatch.setenv("ANTHROPIC_API_BASE", usual.root)
        models = ["openai/second", CLAUDE, "openai/third"]
        client = client_of(MODEL, models=models, api_bases={"openai/third": named.url})
        for model in [MODEL, *models]:
            await say(client, model)
    called = [[request["model"] for request in server.requests] for server in (llm, usual, named)]
    assert called == [["scripted", "second"], ["claude-sonnet-4-5"], ["third"]]


def test_endpoints_are_read_as_pairs(monkeypatch):
    monkeypatch.setenv("HEARTKEEP_API_BASES", "openai/a = http://127.0.0.1/v1?x=1, ollama/b:3b=https://127.0.0.1,")
    assert Settings().api_bases == {"openai/a": "http://127.0.0.1/v1?x=1", "ollama/b:3b": "https://127.0.0.1"}
    monkeypatch.setenv("HEARTKEEP_API_BASES", "http://127.0.0.1/v1")
    with pytest.raises(ValidationError, match="MODEL=URL"):
        Settings()


async def test_ollama_loads_its_model_behind_the_start_and_is_asked_nothing_else(llm, client_of):
    async def asked():
        return llm.requests

    model, loaded = "ollama_chat/never-seen", asyncio.Event()
    llm.say(Say([loaded, "Hi"]))
    client = client_of(model)
    await client.warm()
    (load,) = await eventually(asked)
    assert (load["model"], load["keep_alive"], load["options"]["num_predict"]) == ("never-seen", -1, 1)
    loaded.set()
    await say(client, model)
    assert llm.paths == ["/api/chat"] * 2


async def test_ollama_is_asked_to_load_a_model_that_was_too_slow(llm, client_of):
    async def loading():
        return [request for request in llm.requests if request["options"]["num_predict"] == 1]

    llm.default = lambda body: Say(["Hi"] if body["options"]["num_predict"] == 1 else [asyncio.Event()])
    with pytest.raises(LlmFailure, match="slow"):
        await say(client_of(OLLAMA, llm_first_token_seconds=0.2), OLLAMA)
    assert len(await eventually(loading)) == 1


async def test_a_failed_load_is_logged_and_the_start_goes_on(llm, client_of, caplog):
    async def logged():
        return f"Ollama did not load {OLLAMA}" in caplog.text

    llm.say(Say([], status=500))
    await client_of(OLLAMA).warm()
    assert await eventually(logged)


async def test_anthropic_gets_three_cache_markers_and_only_when_asked(llm, client_of):
    await say(client_of(CLAUDE), CLAUDE, messages=SESSION, cached=True)
    await say(client_of(CLAUDE), CLAUDE, messages=SESSION)
    marked, plain = llm.requests
    blocks = marked["system"] + [block for message in marked["messages"] for block in message["content"]]
    assert [block["text"] for block in blocks if "cache_control" in block] == ["text 0", "text 1", "text 4"]
    assert "cache_control" not in json.dumps(plain)


@pytest.mark.parametrize("model", [MODEL, "openai/claude-sonnet-4-5", AZURE, OLLAMA])
async def test_other_providers_get_plain_messages(llm, client_of, model):
    await say(client_of(model), model, messages=SESSION, cached=True)
    assert [(message["role"], message["content"]) for message in llm.requests[0]["messages"]] == [
        (message["role"], message["content"]) for message in SESSION
    ]
    assert "cache" not in json.dumps(llm.requests[0])


@pytest.mark.parametrize("model", [MODEL, CLAUDE])
async def test_cached_tokens_are_counted(llm, client_of, model):
    def count():
        return REGISTRY.get_sample_value("heartkeep_llm_tokens_total", {"model": model, "kind": "cached"}) or 0

    before = count()
    llm.say(Say(["Hello."], cached_tokens=7))
    await say(client_of(model), model)
    assert count() - before == 7
