"""A model's thoughts are never passed on, and a model without any is streamed."""

import asyncio

import pytest

from heartkeep.runtime.llm import CutShort, Llm, LlmFailure
from heartkeep.runtime.llm.thoughts import Thoughts
from tests.support.scripted_llm import Say, Thought

HELLO = [{"role": "user", "content": "hello"}]
REPLY = "I'm here. Is 2 < 3 [still]?"


@pytest.fixture
def stream(llm_settings):
    client = Llm(llm_settings)
    return lambda: client.stream(HELLO, llm_settings.llm_config())


async def whole(pieces):
    return "".join([piece async for piece in pieces])


@pytest.mark.parametrize(
    "thought",
    [
        "",
        "\n<think>They seem low.</think>\n",
        "<thinking>They seem low.</thinking>",
        "<reasoning>They seem low.</reasoning><think>Very.</think>",
        "[THINK]They seem low.[/THINK] ",
        "Okay, so they seem low. Be kind.\n</think>\n\n",
        "The user seems low. Be kind.</think>",
        "用户很难过。要温和。</think>",
    ],
)
def test_thoughts_are_dropped_however_the_text_is_cut(thought):
    text = thought + REPLY
    for size in range(1, len(text)):
        thoughts, given = Thoughts(wary=False, structured=False), ""
        for start in range(0, len(text), size):
            thoughts.add(text[start : start + size])
            given += thoughts.take()
        assert given == REPLY


@pytest.mark.parametrize("first", [[], [Thought("They seem low.")]])
async def test_an_ordinary_models_first_reply_is_streamed(llm, stream, first):
    may_finish = asyncio.Event()
    llm.say(Say([*first, "I'm here. ", may_finish, "Go on."]))
    pieces = stream()
    assert await anext(pieces) == "I'm here. "
    may_finish.set()
    assert await whole(pieces) == "Go on."


async def test_a_model_named_for_thinking_is_held_until_its_closing_tag(llm, llm_settings):
    settings = llm_settings.model_copy(update={"model": "openai/DeepSeek-R1-Distill"})
    may_finish = asyncio.Event()
    llm.say(Say(["They seem low. ", 0.7, "</think>I'm here. ", may_finish]))
    pieces = Llm(settings).stream(HELLO, settings.llm_config())
    assert await anext(pieces) == "I'm here. "
    await pieces.aclose()


async def test_a_first_reply_is_held_long_enough_for_a_quick_closing_tag(llm, stream, monkeypatch):
    monkeypatch.setattr("heartkeep.runtime.llm.reading._PROBATION_SECONDS", 20)
    llm.say(Say(["They seem low. ", 0.05, "</think>I'm here."]))
    assert await whole(stream()) == "I'm here."


async def test_thoughts_that_got_through_fail_the_answer_and_never_get_through_again(llm, stream):
    may_close = asyncio.Event()
    llm.say(Say(["They seem low. ", may_close, "</think>I'm here."]), Say(["Still low. ", 0.7, "</think>Go on."]))
    pieces = stream()
    await anext(pieces)
    may_close.set()
    with pytest.raises(LlmFailure, match="thoughts"):
        await anext(pieces)
    assert await whole(stream()) == "Go on."
    assert llm.requests[1]["chat_template_kwargs"] == {"enable_thinking": False}
    assert llm.requests[1]["max_tokens"] > llm.requests[0]["max_tokens"]


@pytest.mark.parametrize("text", ["<think>They seem low. I", "The user seems low. I"])
async def test_thoughts_that_use_up_the_limit_are_not_an_answer(llm, stream, text):
    llm.say(Say([text], ending="length"))
    with pytest.raises(CutShort):
        await anext(stream())
