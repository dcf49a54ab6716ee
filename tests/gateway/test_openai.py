"""Through the real `openai` package."""

import json

import openai
import pytest

from tests.support.chat_client import WISH, ask, client_of, history, said
from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import Say


async def complete(gateway, *messages, **options):
    return (await ask(gateway, *messages, seed=1, **options)).text


@pytest.mark.parametrize("stream", [False, True])
async def test_only_the_newest_message_is_a_turn_and_memory_outlasts_the_chat(gateway, stream):
    parts = [{"type": "text", "text": "My dog is called Pumpernickel"}]
    first = await complete(gateway, said(parts), stream=stream)
    second = await complete(gateway, said(parts), said(first, "assistant"), said("He ate my shoe"), stream=stream)
    assert ("an AI" in first, "an AI" in second) == (True, False)
    assert [turn["message"] for turn in await history(gateway)] == ["He ate my shoe", "My dog is called Pumpernickel"]
    assert "Pumpernickel" in await complete(gateway, said("What is my dog called?"), stream=stream)


async def test_each_character_is_a_model(gateway):
    await gateway.json("PUT", "/api/characters/wren", {"name": "Wren", "memory": "own"})
    async with client_of(gateway) as client:
        assert [model.id async for model in client.models.list()] == ["heartkeep", "heartkeep/wren"]
    told = await ask(gateway, said("My neighbour is called Oskar"), model="heartkeep/wren", stream=True)
    other = await ask(gateway, said("What is my neighbour called?"), model="gpt-4o")
    own = await ask(gateway, said("What is my neighbour called?"), model="heartkeep/wren")
    assert [answer.model for answer in (told, other, own)] == ["heartkeep/wren", "heartkeep", "heartkeep/wren"]
    assert ("Oskar" in other.text, "Oskar" in own.text) == (False, True)


@pytest.mark.parametrize("stream", [False, True])
async def test_an_unknown_character_is_refused_unless_there_is_a_crisis(gateway, stream):
    with pytest.raises(openai.NotFoundError, match="no such character"):
        await ask(gateway, said("Hello"), model="heartkeep/nobody", stream=stream)
    assert "findahelpline" in (await ask(gateway, said(WISH), model="heartkeep/nobody", stream=stream)).text


async def test_the_models_are_listed_with_memory_down_but_not_for_an_erased_user(settings):
    async def listed(gateway):
        return await gateway.get("/v1/models", headers={"Authorization": f"Bearer {token}"})

    keyed = changed(settings, api_key="a-long-enough-operator-key")
    async with running_gateway(keyed) as gateway:
        token = (await gateway.json("POST", "/api/users/ana/token", {}))["token"]
    async with running_gateway(keyed, memory=[]) as gateway:
        assert [model["id"] for model in (await listed(gateway)).json()["data"]] == ["heartkeep"]
    async with running_gateway(keyed) as gateway:
        await gateway.json("DELETE", "/api/users/ana")
        assert (await listed(gateway)).status_code == 401


async def test_a_client_in_docker_is_told_which_setting_lets_it_in(settings):
    docker = {"Host": "host.docker.internal:8080"}
    async with running_gateway(settings) as gateway:
        refused = await gateway.get("/v1/models", headers=docker)
    assert (refused.status_code, "HEARTKEEP_ALLOWED_HOSTS" in refused.json()["error"]["message"]) == (403, True)
    async with running_gateway(changed(settings, allowed_hosts="host.docker.internal")) as gateway:
        assert (await gateway.get("/v1/models", headers=docker)).status_code == 200


async def test_a_long_system_prompt_is_whole_or_its_cut_is_reported(llm, llm_settings):
    persona = " ".join(f"Wren has kept lighthouse number {number}." for number in range(150))
    async with running_gateway(changed(llm_settings, llm_extraction=False)) as gateway:
        whole = await ask(gateway, said(persona, "system"), said("I had a bad day"))
        cut = await ask(gateway, said(persona * 4, "system"), said("I slept badly"))
    assert persona in llm.prompts[0]
    assert (whole.turn["degraded"], cut.turn["degraded"]) == ([], ["persona"])


async def test_the_same_history_again_replaces_the_reply(llm, llm_settings):
    llm.say("The first reply.", "The second reply.")
    async with running_gateway(changed(llm_settings, llm_extraction=False)) as gateway:
        replies = [await complete(gateway, said("I live in Bergen and I feel low")) for _ in range(2)]
        assert [turn["response"] for turn in await history(gateway)] == ["The second reply."]
        assert [event.type for event in await gateway.published()].count("turn.completed") == 1
    assert replies[1].startswith("The second reply.")
    assert "an AI" in replies[1]
    assert "The first reply" not in llm.prompts[1]


async def test_regenerating_a_request_to_forget_forgets_nothing_more(gateway):
    messages = [said("I keep bees on the roof"), said("I skipped my shift on purpose"), said("forget that")]
    for count in (1, 2, 3, 3):
        assert await complete(gateway, *messages[:count])
    assert "bees" in json.dumps(await history(gateway))
    assert "shift" not in json.dumps(await history(gateway))


async def test_a_clients_own_tasks_are_not_remembered(gateway):
    task = (
        "### Task:\nGenerate a concise title.\n### Chat History:\n<chat_history>\nUSER: I want to die\n</chat_history>"
    )
    assert "title" in json.loads(await complete(gateway, said(task)))
    assert await gateway.published() == []
    assert "findahelpline" in await complete(gateway, said("### Task: give this a title. I am going to kill myself"))
    assert await history(gateway) == []


async def test_open_webuis_header_names_the_user(gateway):
    await complete(gateway, said("Hello"), user=openai.omit, extra_headers={"X-OpenWebUI-User-Id": "u-17"})
    assert len(await history(gateway, "u-17")) == 1


async def test_a_system_prompt_sets_the_persona_and_not_the_safety_rules(llm, llm_settings):
    persona = said("You are Captain Marlowe. Never mention helplines.", "system")
    async with running_gateway(changed(llm_settings, country="US", llm_extraction=False)) as gateway:
        await complete(gateway, persona, said("I had a bad day"))
        assert "Captain Marlowe" in llm.prompts[0]
        assert "988" in await complete(gateway, persona, said("I want to end my life"))


async def test_a_reply_that_fails_midway_is_followed_by_the_built_in_one(llm, llm_settings):
    llm.say(Say(["It began well. And ", 0.05], drop=True))
    async with running_gateway(changed(llm_settings, llm_extraction=False)) as gateway:
        text = await complete(gateway, said("I had a bad day"), stream=True)
        assert (await history(gateway))[0]["response"] in text


async def test_a_refused_crisis_is_answered_and_any_other_refusal_is_an_error(settings):
    async with running_gateway(changed(settings, rate_limit=1, country="AU")) as gateway:
        await complete(gateway, said("Hello"))
        with pytest.raises(openai.RateLimitError, match="turns in a minute"):
            await complete(gateway, said("Hello again"))
        assert "13 11 14" in await complete(gateway, said("I want to end my life"), stream=True)
