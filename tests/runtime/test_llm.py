import asyncio
from datetime import timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest
from pydantic import BaseModel

from heartkeep.contracts.base import utc_now
from heartkeep.runtime.llm import Llm, LlmFailure, MalformedAnswer
from tests.support.scripted_llm import Say

HELLO = [{"role": "user", "content": "hello"}]


class Verdict(BaseModel):
    fits: bool


async def answer(settings, **changes):
    client = Llm(settings.model_copy(update=changes))
    await client.warm()
    return "".join([piece async for piece in client.stream(HELLO, settings.llm_config())])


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


async def test_a_silent_model_is_given_up_on(llm, llm_settings):
    llm.say(Say([asyncio.Event()]))
    with pytest.raises(LlmFailure, match="slow"):
        await answer(llm_settings, llm_first_token_seconds=0.3)


async def test_an_empty_answer_is_a_failure(llm, llm_settings):
    llm.say("  ")
    with pytest.raises(LlmFailure, match="empty"):
        await answer(llm_settings)


async def test_json_is_found_in_a_fence_and_refused_when_cut(llm, llm_settings):
    client, config = Llm(llm_settings), llm_settings.llm_config()
    llm.say('Sure:\n```json\n{"fits": true}\n```', '{"fits": tr')
    assert await client.ask(HELLO, config, Verdict) == Verdict(fits=True)
    with pytest.raises(MalformedAnswer):
        await client.ask(HELLO, config, Verdict)


async def test_json_that_was_cut_short_counts_only_if_it_is_whole_and_is_kept_for_salvage(llm, llm_settings):
    client, config = Llm(llm_settings), llm_settings.llm_config()
    llm.say(Say(['{"fits": true} And al'], ending="length"), Say(['{"fits": tr'], ending="length"))
    assert await client.ask(HELLO, config, Verdict) == Verdict(fits=True)
    with pytest.raises(MalformedAnswer) as failure:
        await client.ask(HELLO, config, Verdict)
    assert failure.value.text == '{"fits": tr'
    assert "fits" not in f"{failure.value!r} {failure.value.body()}"


async def test_json_follows_thoughts_and_may_quote_a_tag(llm, llm_settings):
    client, config = Llm(llm_settings), llm_settings.llm_config()
    llm.say(Say(['Is it {"fits": false}? No. ', '</think>{"fits": true}']), '{"fits": true, "quote": "</think>"}')
    assert [await client.ask(HELLO, config, Verdict) for _ in range(2)] == [Verdict(fits=True)] * 2


@pytest.mark.parametrize(("header", "wait"), [("5", 5), (None, 1), ("soon", 1), ("nan", 1), ("-3", 0)])
async def test_a_rate_limit_is_waited_out(llm, llm_settings, monkeypatch, header, wait):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr("heartkeep.runtime.llm.client.asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    llm.say(Say([], status=429, headers={"Retry-After": header} if header else {}), "Second try.")
    assert await answer(llm_settings) == "Second try."
    assert waits == [wait]


async def test_a_wait_may_be_given_as_a_date(llm, llm_settings):
    llm.say(Say([], status=503, headers={"Retry-After": format_datetime(utc_now() + timedelta(hours=2), usegmt=True)}))
    with pytest.raises(LlmFailure) as failure:
        await answer(llm_settings)
    assert round(failure.value.retry_after / 3600) == 2


async def test_a_name_without_a_provider_fails_each_call_but_not_the_start(llm_settings):
    with pytest.raises(LlmFailure, match="BadRequestError"):
        await answer(llm_settings.model_copy(update={"model": "nobodys-model"}))
