"""litellm in a child process, as `heartkeep serve` runs it."""

import asyncio
import functools
import sys

import psutil
import pytest
from fastapi.responses import StreamingResponse
from prometheus_client import REGISTRY

from heartkeep.contracts.passthrough import Outcome
from heartkeep.runtime.llm import Llm, LlmFailure, Refused
from heartkeep.runtime.llm.apart import litellm_apart
from tests.support.scripted_llm import MODEL, Call, Say
from tests.support.serving import eventually

PARENT = """
import asyncio, sys
from heartkeep.runtime.llm import Llm
from heartkeep.runtime.llm.apart import litellm_apart
from heartkeep.runtime.settings import Settings

async def main():
    async with litellm_apart():
        await Llm(Settings(model="openai/scripted")).warm()
        print("litellm" in sys.modules, flush=True)
        await asyncio.Event().wait()

asyncio.run(main())
"""


def children(pid=None):
    alive = (child for child in psutil.Process(pid).children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in alive if child.cmdline()[-1:] == ["heartkeep.runtime.llm.child"]]


def asking(settings):
    client, config = Llm(settings), settings.llm_config()
    return lambda text="hello", **options: client.stream([{"role": "user", "content": text}], config, **options)


async def whole(pieces):
    return "".join([piece async for piece in pieces])


def tokens():
    return REGISTRY.get_sample_value("heartkeep_llm_tokens_total", {"model": MODEL, "kind": "prompt"}) or 0


@pytest.fixture
def patient(llm_settings):
    return llm_settings.model_copy(update={"llm_first_token_seconds": 120, "llm_reply_seconds": 120})


async def test_answers_calls_counts_and_failures_each_reach_their_own_caller(llm, patient):
    async with litellm_apart():
        ask = asking(patient)
        llm.default = lambda request: Say(["You said ", 0.01, request["messages"][0]["content"][:8]])
        texts = [f"{number:08}" + "é" * 200_000 for number in range(6)]
        assert await asyncio.gather(*(whole(ask(text)) for text in texts)) == [f"You said {text[:8]}" for text in texts]

        outcome, before = Outcome(), tokens()
        llm.say(Call("weather", {"town": "Cork"}))
        await whole(ask(outcome=outcome, tools=[{"type": "function", "function": {"name": "weather"}}]))
        assert [call.function.arguments for call in outcome.tool_calls] == ['{"town": "Cork"}']
        assert tokens() - before == outcome.usage.prompt_tokens > 0

        llm.say(Say([], status=429, headers={"Retry-After": "3600"}))
        with pytest.raises(LlmFailure, match=r"^the model failed \(RateLimitError\)$") as failure:
            await whole(ask())
        assert failure.value.retry_after == 3600

        with pytest.raises(Refused):
            await whole(ask(tools=functools.reduce(lambda inner, _: [inner], range(5000), [])))
        assert await whole(ask()) == "You said hello"
        assert len(children()) == 1
    assert children() == []


async def test_leaving_an_answer_stops_the_provider(llm, patient, monkeypatch):
    ended, send = asyncio.Event(), StreamingResponse.__call__

    async def noted(*arguments):
        try:
            await send(*arguments)
        finally:
            ended.set()

    monkeypatch.setattr(StreamingResponse, "__call__", noted)
    llm.say(Say(["It began. ", asyncio.Event()]))
    async with litellm_apart():
        pieces = asking(patient)()
        await anext(pieces)
        assert not ended.is_set()
        await pieces.aclose()
        await asyncio.wait_for(ended.wait(), 30)


async def test_a_child_that_dies_fails_the_answer_in_hand_and_is_replaced(llm, patient):
    llm.say(Say(["It began. ", asyncio.Event()]), "Again.")
    async with litellm_apart():
        ask = asking(patient)
        pieces = ask()
        await anext(pieces)
        [child] = children()
        child.kill()
        with pytest.raises(LlmFailure, match="ChildProcessError"):
            await whole(pieces)
        assert await whole(ask()) == "Again."


async def test_no_child_runs_without_a_model(settings):
    async with litellm_apart():
        await Llm(settings).warm()
        assert children() == []


async def test_the_parent_never_loads_litellm_and_its_death_ends_the_child():
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", PARENT, stdout=asyncio.subprocess.PIPE)
    try:
        assert await parent.stdout.readline() == b"False\n"
        [child] = children(parent.pid)
    finally:
        parent.kill()
        await parent.wait()

    async def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    await eventually(has_ended)
