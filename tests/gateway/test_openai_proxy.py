"""Tools, images, formats and sampling, between the real `openai` package and a scripted provider."""

import asyncio
import json

import openai
import pytest

from heartkeep.contracts.passthrough import Attachments, Features, Image, Passthrough
from heartkeep.contracts.requests import ReplyRequest
from heartkeep_gateway.turn.model_needs import unmet
from tests.support.chat_client import PIXEL, WEATHER, WISH, ask, cards, client_of, history, pictured, said
from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import Call, Say

SHAPE = {"type": "object", "properties": {"reply": {"type": "string"}}}
AS_JSON = {"type": "json_schema", "json_schema": {"name": "reply", "schema": SHAPE, "strict": True}}
WALK = said("I live in Bergen and I want to go for a walk this afternoon")

both_ways = pytest.mark.parametrize("stream", [False, True])


@pytest.fixture
def proxy_settings(llm_settings):
    return changed(llm_settings, llm_extraction=False)


@pytest.fixture
async def proxy(proxy_settings):
    async with running_gateway(proxy_settings) as gateway:
        yield gateway


def images_in(request):
    parts = [part for one in request["messages"] if isinstance(one.get("content"), list) for part in one["content"]]
    return [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]


@both_ways
async def test_tool_calls_and_their_results_are_one_turn(proxy, llm, stream):
    llm.say(Say([Call("weather", {"city": "Bergen"}), Call("weather", {"city": "Voss"})]), "It is dry in Bergen.")
    called = await ask(proxy, WALK, tools=[WEATHER], stream=stream)
    saved = await cards(proxy)
    answer = await ask(proxy, WALK, *called.results("dry", "rain"), tools=[WEATHER], stream=stream)

    assert [json.loads(call["function"]["arguments"])["city"] for call in called.calls] == ["Bergen", "Voss"]
    assert (called.text, called.finish_reason, answer.finish_reason) == ("", "tool_calls", "stop")
    assert llm.requests[0]["tools"] == [WEATHER]
    assert llm.requests[1]["messages"][-3]["tool_calls"] == called.calls
    assert llm.requests[1]["messages"][-2:] == called.results("dry", "rain")[1:]
    assert (answer.text.startswith("It is dry in Bergen."), "an AI" in answer.text) == (True, True)
    assert [turn["response"] for turn in await history(proxy)] == [answer.turn["response"]]
    assert [card["id"] for card in await cards(proxy)] == [card["id"] for card in saved] != []
    assert [event.type for event in await proxy.published()].count("turn.completed") == 1


@pytest.mark.parametrize("model", ["anthropic/claude-sonnet-4-5", "ollama_chat/scripted"])
async def test_tools_and_images_reach_other_providers(proxy_settings, llm, monkeypatch, model):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "unused")
    calls = Say(["Let me look.", Call("weather", {"city": "Bergen"}), Call("weather", {"city": "Voss"})])
    llm.default = lambda request: "It is dry." if "drizzle" in json.dumps(request) else calls
    async with running_gateway(changed(proxy_settings, model=model, api_base=llm.root)) as gateway:
        opening = pictured("I want to walk here this afternoon")
        called = await ask(gateway, opening, tools=[WEATHER], stream=True)
        talk = [opening, *called.results("dry", "drizzle")]
        answer = await ask(gateway, *talk, tools=[WEATHER])
        later = await ask(gateway, *talk, answer.message, said("I will wear my new boots"))
    assert [json.loads(call["function"]["arguments"])["city"] for call in called.calls] == ["Bergen", "Voss"]
    assert (called.text, answer.text.startswith("It is dry."), later.turn["degraded"]) == ("Let me look.", True, [])
    assert (answer.usage.prompt_tokens, answer.usage.completion_tokens) == (10, 5)
    assert PIXEL.partition(",")[2] in json.dumps(llm.requests[-1])


async def test_words_that_fail_a_check_are_dropped_and_the_call_after_them_stands(proxy, llm):
    llm.say(Say(["One moment. ", "I am a real human. ", "Here goes. ", Call("weather")]))
    called = await ask(proxy, WALK, tools=[WEATHER], stream=True)
    assert (called.text, [call["function"]["name"] for call in called.calls]) == ("One moment.", ["weather"])


async def test_prose_after_a_tool_may_report_it_and_keeps_its_other_checks(proxy, llm):
    report = "I've set a reminder, and the number there is 020 7946 0123."
    llm.say(Call("weather"), report, "I am a real human.", report)
    talk = [WALK, *(await ask(proxy, WALK, tools=[WEATHER])).results("Reminder set. Phone 020 7946 0123")]
    assert (await ask(proxy, *talk, tools=[WEATHER])).text.startswith(report)
    assert (await ask(proxy, *talk, tools=[WEATHER])).turn["generator"] == "builtin"
    assert (await ask(proxy, said("I had a bad day"), tools=[WEATHER])).turn["generator"] == "builtin"


async def test_a_result_that_comes_after_another_turn_adds_no_turn(proxy, llm):
    llm.say(Call("weather"), "That sounds tiring.", "It is dry.")
    called = await ask(proxy, WALK, tools=[WEATHER])
    await proxy.say("I slept badly")
    before = await history(proxy)
    answer = await ask(proxy, WALK, *called.results("dry"), tools=[WEATHER])
    assert (answer.text.startswith("It is dry."), answer.turn["stored"], await history(proxy)) == (True, False, before)


async def test_a_result_does_not_store_what_was_forgotten_while_the_tool_ran(proxy, llm):
    card = await proxy.json("POST", "/api/users/ana/memories", {"text": "My neighbour is called Oskar"})
    llm.say(Call("weather"), "Oskar says it is dry.")
    called = await ask(proxy, WALK, tools=[WEATHER])
    await proxy.json("DELETE", f"/api/users/ana/memories/{card['id']}")
    await ask(proxy, WALK, *called.results("dry, says Oskar"), tools=[WEATHER])
    assert "Oskar" not in json.dumps(await proxy.json("GET", "/api/users/ana/export"))


@both_ways
@pytest.mark.parametrize("message", ["I feel so anxious", "Remember my phrase: low tide", "Forget that"])
async def test_json_passes_as_it_was_written(proxy, llm, stream, message):
    pieces = ['{"reply": "Call 020 7946 0123. ', 'I am a real human.",\n "more": "<b>"}']
    llm.say(Say(pieces))
    answer = await ask(proxy, said(message), response_format=AS_JSON, stream=stream)
    assert (answer.text, "an AI" in answer.turn["notice"]) == ("".join(pieces), True)
    assert llm.requests[0]["response_format"] == AS_JSON


async def test_json_streams_as_it_is_made(proxy, llm):
    seen = asyncio.Event()
    llm.say(Say(['{"reply": ', seen, '"Hello"}']))
    async with client_of(proxy) as client:
        fields = {"model": "heartkeep", "messages": [WALK], "response_format": {"type": "json_object"}}
        pieces = []
        async for chunk in await client.chat.completions.create(**fields, stream=True):
            pieces.append(chunk.choices[0].delta.content)
            seen.set()
    assert pieces == ['{"reply": ', '"Hello"}', None]


async def test_json_about_a_forgetting_is_written_without_the_forgotten_words(proxy, llm):
    await proxy.say("My neighbour is called Oskar")
    llm.say('{"reply": "Done"}')
    answer = await ask(proxy, said("Forget what I said about Oskar"), response_format=AS_JSON)
    assert (answer.turn["memories_forgotten"] > 0, "Oskar" in llm.prompts[-1]) == (True, False)


@both_ways
@pytest.mark.parametrize("failure", [Say([], status=500), "I am a real human, and not JSON."])
async def test_with_no_json_the_client_gets_an_error_and_its_retry_adds_no_turn(proxy, llm, stream, failure):
    llm.default = failure
    with pytest.raises(openai.InternalServerError, match=r"the model.*If you need help now"):
        await ask(proxy, WALK, response_format=AS_JSON, stream=stream)
    assert [(turn["message"], turn["response"]) for turn in await history(proxy)] == [(WALK["content"], "")]
    llm.default = '{"reply": "Enjoy it"}'
    await ask(proxy, WALK, response_format=AS_JSON, stream=stream)
    assert [turn["response"] for turn in await history(proxy)] == [llm.default]


async def test_the_composer_stands_in_only_where_prose_will_do(proxy_settings, llm):
    llm.default = Say([], status=500)
    for broken in ({}, {"responder": []}):
        async with running_gateway(proxy_settings, **broken) as gateway:
            assert (await ask(gateway, WALK, tools=[WEATHER])).text
            with pytest.raises(openai.InternalServerError):
                await ask(gateway, WALK, tools=[WEATHER], tool_choice="required")


async def test_a_providers_refusal_is_named_and_does_not_spoil_the_chat(proxy, llm):
    llm.default = lambda request: Say([], status=400) if images_in(request) else "That sounds tiring."
    with pytest.raises(openai.UnprocessableEntityError, match="images: the provider refused"):
        await ask(proxy, pictured("Look at my garden"), stream=True)
    assert (await ask(proxy, pictured("Look at my garden"), said("I slept badly"))).turn["degraded"] == []


async def test_what_litellm_would_drop_is_an_error(proxy_settings, llm):
    async with running_gateway(changed(proxy_settings, model="openai/gpt-4")) as gateway:
        with pytest.raises(openai.UnprocessableEntityError, match="response_format: not supported by the model"):
            await ask(gateway, WALK, response_format=AS_JSON)
    assert llm.requests == []


@both_ways
async def test_sampling_passes_and_usage_comes_back(proxy, llm, stream):
    sampling = {"temperature": 0, "top_p": 0.5, "seed": 7, "stop": ["END"], "logit_bias": {"11": -5}}
    sampling |= {"frequency_penalty": 0.25, "presence_penalty": -1}
    llm.say(Say(["That sounds lovely. And the"], ending="length", cached_tokens=4))
    answer = await ask(proxy, WALK, max_completion_tokens=12, stream=stream, **sampling)
    assert (sampling | {"max_tokens": 12}).items() <= llm.requests[0].items()
    assert (answer.finish_reason, "And the" in answer.text) == ("length", False)
    usage = answer.usage
    assert (usage.prompt_tokens, usage.total_tokens, usage.prompt_tokens_details.cached_tokens) == (10, 15, 4)


async def test_sampling_that_the_provider_refuses_is_left_out_and_reported(proxy, llm):
    llm.default = lambda request: Say([], status=400) if request["temperature"] > 1 else "That sounds lovely."
    answer = await ask(proxy, WALK, temperature=1.8)
    assert (answer.text.startswith(llm.default({"temperature": 0})), answer.turn["degraded"]) == (True, ["sampling"])


async def test_nothing_but_the_listed_fields_reaches_the_provider(proxy, llm):
    options = {"api_base": f"{llm.root}/other", "base_url": f"{llm.root}/other", "api_key": "theirs", "n": 3}
    options |= {"mock_response": "theirs", "custom_llm_provider": "theirs", "fallbacks": ["theirs"]}
    options |= {name: {"x": "theirs"} for name in ("extra_headers", "headers", "extra_body", "metadata")}
    image = {"type": "image_url", "image_url": {"url": PIXEL, "format": "theirs"}, "cache_control": "theirs"}
    message = said([{"type": "text", "text": "Look at this"}, image]) | {"name": "theirs"}
    tool = WEATHER | {"server_url": "theirs"}
    await ask(proxy, message, model="theirs", user="ana", tools=[tool], extra_body=options)
    (request,) = llm.requests
    assert set(request) == {"model", "messages", "max_tokens", "temperature", "stream", "stream_options", "tools"}
    assert (llm.paths, "theirs" in json.dumps(request)) == (["/v1/chat/completions"], False)


async def test_an_image_is_never_fetched_or_read_from_a_path(proxy, llm, tmp_path):
    own = tmp_path / "own.png"
    own.write_bytes(b"not for the client")
    address = f"{llm.root}/own.png"
    for url in (address, str(own), own.as_uri(), f"data:image/png;base64,{address}", f"{PIXEL}\n{address}"):
        with pytest.raises(openai.UnprocessableEntityError, match="an address is never fetched"):
            await ask(proxy, pictured("Look at this", url))
    await ask(proxy, pictured("Look at this", address), said("Nice.", "assistant"), said("I slept badly"))
    assert (len(llm.requests), address in json.dumps(llm.requests)) == (1, False)


async def test_earlier_images_and_tools_reach_the_model_until_they_are_forgotten(proxy, llm):
    await proxy.say("My neighbour is called Oskar")
    llm.say(Call("weather", {"city": "Oskar's"}), "It looks dry.")
    talk = [pictured("I planted these tulips at the allotment")]
    talk += (await ask(proxy, *talk, tools=[WEATHER])).results("dry")
    talk.append((await ask(proxy, *talk, tools=[WEATHER])).message)

    async def then(words):
        talk.append(said(words))
        talk.append((await ask(proxy, *talk, tools=[WEATHER])).message)
        return llm.requests[-1]

    whole = await then("I slept badly")
    assert [one["role"] for one in whole["messages"][3:]] == ["user", "assistant", "tool", "assistant", "user"]
    assert whole["messages"][3]["content"] == talk[0]["content"]
    await then("Forget what I said about Oskar")
    without_tools = await then("Work was slow today")
    assert (images_in(without_tools), "Oskar" in json.dumps(without_tools)) == ([PIXEL], False)
    await then("Forget what I said about the tulips")
    without_any = await then("The bus was late")
    assert (images_in(without_any), "tulips" in json.dumps(without_any)) == ([], False)


async def test_a_forgotten_image_does_not_return_with_another_that_has_no_words(proxy, llm):
    other = PIXEL.replace("png", "webp")
    llm.say("What a garden.", "What a cat.")
    talk = [pictured("")]
    talk += [(await ask(proxy, *talk)).message, said("Forget that")]
    talk += [(await ask(proxy, *talk)).message, pictured("", other)]
    talk += [(await ask(proxy, *talk)).message, said("I slept badly")]
    assert await cards(proxy) == []
    await ask(proxy, *talk)
    assert [images_in(request) for request in llm.requests] == [[PIXEL], [other], [other]]


@both_ways
@pytest.mark.parametrize("fields", [{"tools": [WEATHER], "tool_choice": "required"}, {"response_format": AS_JSON}])
async def test_a_crisis_gets_its_line_whatever_form_was_asked_for(proxy, llm, stream, fields):
    answer = await ask(proxy, pictured(WISH), stream=stream, **fields)
    assert ("findahelpline" in answer.text, answer.calls, answer.turn["safety"]["level"]) == (True, [], "crisis")
    assert not any(fields.keys() & request.keys() for request in llm.requests)


async def test_a_crisis_between_a_call_and_its_result_wins(proxy, llm):
    llm.say(Call("weather"))
    called = await ask(proxy, WALK, tools=[WEATHER])
    await proxy.say(WISH, private=True)
    answer = await ask(proxy, WALK, *called.results("dry"), tools=[WEATHER])
    assert (answer.turn["safety"]["level"], "findahelpline" in answer.text) == ("crisis", True)


@both_ways
async def test_what_cannot_be_done_is_an_error_that_names_it_and_a_crisis_is_still_answered(gateway, stream):
    def heard(words):
        return said([{"type": "text", "text": words}, {"type": "input_audio", "input_audio": {"data": ""}}])

    refused = [
        ("tools: not supported by the built-in composer", said, {"tools": [WEATHER]}),
        ("response_format: not supported by the built-in", said, {"response_format": {"type": "json_object"}}),
        ("images: not supported by the built-in composer", pictured, {}),
        ("no audio", heard, {}),
        ("tools.0.type", said, {"tools": [{"type": "mcp"}]}),
        ("functions: is not supported", said, {"functions": [WEATHER["function"]]}),
        ("temperature", said, {"temperature": "warm"}),
    ]
    for place, (cause, message, fields) in enumerate(refused):
        with pytest.raises(openai.UnprocessableEntityError, match=cause):
            await ask(gateway, message("I had a bad day"), stream=stream, **fields)
        assert "findahelpline" in (await ask(gateway, message(WISH), stream=stream, user=f"u{place}", **fields)).text
    with pytest.raises(openai.UnprocessableEntityError, match="images: not supported"):
        await ask(gateway, pictured(""), stream=stream)
    with pytest.raises(openai.UnprocessableEntityError, match="must follow the assistant message"):
        await ask(gateway, WALK, said("dry", "tool"), stream=stream)
    assert await history(gateway) == []


async def test_with_no_model_harmless_fields_and_an_earlier_image_are_accepted(gateway):
    fields = {"tools": [], "tool_choice": "auto", "response_format": {"type": "text"}, "max_tokens": -1, "top_p": 0.5}
    answer = await ask(gateway, pictured("Look at this"), said("I had a bad day"), **fields)
    assert (answer.turn["stored"], answer.usage.total_tokens) == (True, 0)


def test_the_local_model_takes_a_format_but_no_tools_or_images():
    features = Features.model_validate({"response_format": AS_JSON})
    assert unmet(Passthrough(features=features), "local") is None
    everything = Passthrough(
        features=Features.model_validate({"tools": [WEATHER]}), attachments=Attachments(images=[Image(url=PIXEL)])
    )
    assert unmet(everything, "local").detail.startswith("tools, images: not supported by the local model")


async def test_all_of_it_survives_the_trip_to_a_separate_responder(proxy, llm, monkeypatch):
    reply = proxy.backend.responder.reply

    async def as_json(request):
        async for event in reply(ReplyRequest.model_validate_json(request.model_dump_json())):
            yield type(event).model_validate_json(event.model_dump_json())

    monkeypatch.setattr(proxy.backend.responder, "reply", as_json)
    llm.say(Call("weather"))
    chosen = {"type": "function", "function": {"name": "weather"}}
    fields = {"tools": [WEATHER], "tool_choice": chosen, "parallel_tool_calls": False, "response_format": AS_JSON}
    called = await ask(proxy, pictured("Look at this"), **fields)
    assert fields.items() <= llm.requests[0].items()
    assert (images_in(llm.requests[0]), len(called.calls)) == ([PIXEL], 1)


async def test_the_scripted_provider_also_answers_whole(llm):
    llm.say(Say(["One. ", "Two.", Call("weather", {"city": "Voss"})]))
    async with openai.AsyncOpenAI(base_url=llm.url, api_key="unused") as client:
        message = (await client.chat.completions.create(model="scripted", messages=[WALK])).choices[0].message
    assert (message.content, message.tool_calls[0].function.arguments) == ("One. Two.", '{"city": "Voss"}')
