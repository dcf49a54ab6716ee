"""Calls through `Llm` to llama.cpp, running the smallest real model."""

import asyncio
from contextlib import aclosing, suppress
from typing import Literal

import pytest
import pytest_asyncio
from pydantic import BaseModel

from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.local_model import Completion
from heartkeep.contracts.passthrough import Outcome, Sampling
from heartkeep.runtime.llm import CutShort, Llm, LlmFailure, ModelBusy
from heartkeep.runtime.local_model.client import host_of, local_model_status
from heartkeep.runtime.local_model.hosting import hosting
from heartkeep.runtime.settings import Settings
from tests.support.serving import eventually
from tests.support.small_model import small_model

pytestmark = pytest.mark.asyncio(loop_scope="module")

LOCAL = LlmConfig(model="local")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def hosted():
    async with hosting(Settings(model="local", local_model=str(small_model())), wait=True) as hosted:
        yield hosted.settings


def prompt(message, system="Answer in one sentence."):
    return [{"role": "system", "content": system}, {"role": "user", "content": message}]


async def said(settings, messages, max_tokens=12, **options):
    text = ""
    with suppress(CutShort):
        async for piece in Llm(settings).stream(messages, LOCAL, max_tokens=max_tokens, temperature=0, **options):
            text += piece
    return text


async def ending(settings, messages, **options):
    async with host_of(settings) as host:
        return [piece async for piece in host.complete(Completion(messages=messages, max_tokens=1, **options))][
            -1
        ].ending


async def until_idle(settings):
    async def served():
        return (await ending(settings, prompt("Hello"), background=True)).outcome != "busy"

    await eventually(served, 120)


async def test_it_answers(hosted):
    assert "Paris" in await said(hosted, prompt("What is the capital of France?"))


async def test_a_schema_binds_the_answer(hosted):
    class Weather(BaseModel):
        sky: Literal["qzx", "wvk"]

    assert (await Llm(hosted).ask(prompt("Hello"), LOCAL, Weather, background=True)).sky in ("qzx", "wvk")


async def test_a_chat_clients_sampling_and_format_hold_and_usage_comes_back(hosted):
    asked, outcome = prompt("What is the capital of France?"), Outcome()
    text = await said(hosted, asked, sampling=Sampling(stop=["Paris"], top_p=0.5, seed=1), outcome=outcome)
    assert ("capital" in text, "Paris" in text, outcome.finish_reason) == (True, False, "stop")
    assert outcome.usage.prompt_tokens > outcome.usage.completion_tokens > 0
    assert (await said(hosted, asked, response_format={"type": "json_object"})).startswith("{")


async def test_a_warmed_prefix_is_not_read_again_even_after_background_work(hosted):
    system = "Ana lives in Porto and teaches the piano. " * 5
    llm = Llm(hosted)
    llm.warm_prefix(prompt("...", system), LOCAL)
    await asyncio.gather(*llm._warming)
    await until_idle(hosted)
    end = await ending(hosted, prompt("Hello", system))
    assert end.cached_tokens > 45 > 15 > end.prompt_tokens - end.cached_tokens


async def test_background_work_gives_way_to_a_turn(hosted):
    endless = Completion(messages=prompt("rain " * 6000), max_tokens=1, background=True)
    async with host_of(hosted) as host, aclosing(host.complete(endless)) as pieces:
        await anext(pieces)
        with pytest.raises(ModelBusy, match="other work"):
            await said(hosted, prompt("Hello"), background=True)
        assert await said(hosted, prompt("Hello"))
        assert [piece async for piece in pieces][-1].ending.outcome == "busy"


async def test_a_caller_who_leaves_frees_the_model(hosted):
    async with host_of(hosted) as host:
        endless = Completion(messages=prompt("snow " * 6000), max_tokens=1, background=True)
        async with aclosing(host.complete(endless)) as pieces:
            await anext(pieces)
    await until_idle(hosted)
    assert (await ending(hosted, endless.messages, background=True, seconds=0.5)).outcome == "busy", (
        "it is still unread"
    )


async def test_a_limit_that_cannot_be_met_is_refused_and_not_waited_out(hosted):
    with pytest.raises(ModelBusy, match="cannot answer within 2 s"):
        await said(hosted, prompt("Hello"), max_tokens=100_000, seconds=2)
    await until_idle(hosted)


async def test_a_prompt_that_does_not_fit_fails_without_being_quoted(hosted):
    with pytest.raises(LlmFailure, match=r"refused the request \(exceed_context_size_error\)$"):
        await said(hosted, prompt("fog " * 20_000), background=True)


async def test_a_host_that_is_not_there_is_busy_and_says_why():
    settings = Settings(model="local")
    with pytest.raises(ModelBusy):
        await said(settings, prompt("Hello"), background=True)
    assert "HEARTKEEP_LOCAL_MODEL_URL is not set" in (await local_model_status(settings)).detail


async def test_a_damaged_file_is_named_and_calls_are_told_to_come_back(tmp_path):
    with (await asyncio.to_thread(small_model)).open("rb") as whole:
        (tmp_path / "half.gguf").write_bytes(whole.read(5_000_000))
    async with hosting(Settings(model="local", local_model=str(tmp_path / "half.gguf"))) as (settings, _):

        async def failure():
            status = await local_model_status(settings)
            return status.state == "failed" and status.detail

        detail = await eventually(failure)
        assert f"could not load {tmp_path / 'half.gguf'}" in detail
        assert "corrupted or incomplete" in detail
        with pytest.raises(ModelBusy, match="not ready"):
            await said(settings, prompt("Hello"), background=True)
