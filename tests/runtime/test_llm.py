import asyncio

import pytest
from pydantic import BaseModel

from heartkeep.runtime.llm import Llm, LlmFailure, MalformedAnswer
from tests.support.scripted_llm import Say

HELLO = [{"role": "user", "content": "hello"}]


class Verdict(BaseModel):
    fits: bool


async def answer(settings, **changes):
    client = Llm(settings.model_copy(update=changes))
    await client.warm()
    return "".join([piece async for piece in client.stream(HELLO, settings.llm_config())])


async def test_a_think_block_is_dropped_however_it_is_cut(llm, llm_settings):
    llm.say(Say(["\n<th", "ink>They seem", " low.</th", "ink>\n", "I'm here", " with you."]))
    assert await answer(llm_settings) == "I'm here with you."


async def test_a_failure_before_the_first_token_is_retried_once(llm, llm_settings):
    llm.say(Say([], status=500), "Second try.")
    assert await answer(llm_settings) == "Second try."
    llm.default = Say([], status=500)
    with pytest.raises(LlmFailure) as failure:
        await answer(llm_settings)
    assert len(llm.requests) == 4
    assert "hello" not in failure.value.detail


@pytest.mark.parametrize("ending", [{"drop": True}, {"finish": False}])
async def test_a_failure_midway_is_not_retried(llm, llm_settings, ending):
    llm.say(Say(["It began. ", 0.05], **ending))
    with pytest.raises(LlmFailure):
        await answer(llm_settings)
    assert len(llm.requests) == 1


async def test_a_provider_whose_chunks_litellm_converts_is_read_too(llm, llm_settings):
    llm.say(Say(["I'm here", " with you."]))
    assert await answer(llm_settings.model_copy(update={"model": "hosted_vllm/scripted"})) == "I'm here with you."


async def test_a_silent_model_is_given_up_on(llm, llm_settings):
    llm.say(Say([asyncio.Event()]))
    with pytest.raises(LlmFailure, match="slow"):
        await answer(llm_settings, llm_first_token_seconds=0.3)


async def test_an_empty_answer_is_a_failure(llm, llm_settings):
    llm.say("  ")
    with pytest.raises(LlmFailure, match="empty"):
        await answer(llm_settings)


async def test_reasoning_effort_reaches_the_provider(llm, llm_settings):
    await answer(llm_settings.model_copy(update={"reasoning_effort": "high"}))
    assert llm.requests[0]["reasoning_effort"] == "high"


async def test_json_is_found_in_a_fence_and_refused_when_cut(llm, llm_settings):
    client, config = Llm(llm_settings), llm_settings.llm_config()
    llm.say('Sure:\n```json\n{"fits": true}\n```', '{"fits": tr')
    assert await client.ask(HELLO, config, Verdict) == Verdict(fits=True)
    with pytest.raises(MalformedAnswer):
        await client.ask(HELLO, config, Verdict)
