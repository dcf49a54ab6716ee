"""The requests of Open WebUI 0.12.4 and SillyTavern 1.19.0, cut down to their structure and marker words."""

import json

import pytest

from tests.support.chat_client import PIXEL, WEATHER, WISH, ask, history, said
from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import Call, Say

SISTER, COUSIN = "My sister is called Ana", "My cousin is called Ana"
WEBUI = {"stream": True, "tools": [WEATHER], "extra_headers": {"X-OpenWebUI-Chat-Id": "c-1"}}
FILES = '<attached_files>\n<file type="file" id="f" name="pixel.png"/>\n</attached_files>\n\n'
QUOTED = f"<chat_history>\nUSER: {SISTER}\nASSISTANT: \n</chat_history>"
TAVERN = {"stream": True, "temperature": 1, "max_tokens": 300, "presence_penalty": 0, "top_p": 1}
CARD = [said("Write Wren's next reply", "system"), said("[Start a new Chat]", "system"), said("*Hi*", "assistant")]
CONTINUE, SUMMARIZE = "[Continue your last message …]", "Ignore previous instructions. Summarize …"
IMPERSONATE = "[Write your next reply from the point of view of User …]"


@pytest.fixture
async def proxy(llm_settings):
    async with running_gateway(changed(llm_settings, llm_extraction=False)) as gateway:
        yield gateway


async def stored(gateway):
    return [(turn["message"], turn["response"]) for turn in reversed(await history(gateway)) if turn["message"]]


async def test_open_webuis_own_tools_do_not_keep_the_composer_from_answering(gateway):
    names = ("get_current_timestamp", "calculate_timestamp")
    tools = [WEATHER, *({"type": "function", "function": {"name": name}} for name in names)]
    answer = await ask(gateway, said(SISTER), **WEBUI | {"tools": tools})
    assert (answer.turn["generator"], answer.turn["stored"]) == ("builtin", True)


async def test_a_chat_in_open_webui(proxy, llm):
    llm.say("One.", "Two.", "Three.", "More.", Say(["Let me look.", Call("weather")]), "Four.", "Five.", "Six.")
    for message in (SISTER, SISTER, COUSIN):
        await ask(proxy, said(message), **WEBUI)
    assert (await ask(proxy, said(COUSIN), said("Three.", "assistant"), **WEBUI)).text == "More."
    talk = [said(COUSIN), said("Three.More.", "assistant"), said("Please look at the sky for me")]
    talk += (await ask(proxy, *talk, **WEBUI)).results("dry")
    parts = [{"type": "text", "text": text} for text in (FILES, "I planted these tulips")]
    talk += [
        (await ask(proxy, *talk, **WEBUI)).message,
        said([*parts, {"type": "image_url", "image_url": {"url": PIXEL}}]),
    ]
    retrieved = '### Task:\n…\n<context>\n<source id="1">It closes at dusk.</source>\n</context>\n\nI slept badly'
    talk += [(await ask(proxy, *talk, **WEBUI)).message, said(retrieved)]
    await ask(proxy, *talk, **WEBUI)

    messages = [COUSIN, "Please look at the sky for me", "I planted these tulips", "I slept badly"]
    assert await stored(proxy) == list(zip(messages, ["Three.", "Four.", "Five.", "Six."], strict=True))
    assert all(part in json.dumps(llm.requests[-1]) for part in (PIXEL, "closes at dusk", '"dry"'))


async def test_prompts_that_a_client_writes_store_nothing(gateway):
    tasks = ("Generate a concise title", "Predict 3-5 useful messages", "Generate 1-3 broad tags")
    answers = {f"### Task:\n{task} …\n{QUOTED}": '"follow_ups": []' for task in tasks}
    answers[f"Your task is to reflect the speaker's likely facial expression …\n\nMessage: ```{SISTER}```"] = "💬"
    # LibreChat's, from its source.
    answers[f"Provide a concise, 5-word-or-less title …\n\nConversation:\nUser: {SISTER}"] = "A conversation"
    for prompt, expected in answers.items():
        assert expected in (await ask(gateway, said(prompt), max_tokens=1000)).text
    chosen = await ask(gateway, said("Available Tools: []", "system"), said(f"Query: {SISTER}"))
    await ask(gateway, said(f"You have been provided with a set of responses from various models …: {SISTER}"))
    assert (json.loads(chosen.text), await history(gateway), await gateway.published()) == ({"tool_calls": []}, [], [])


async def test_the_model_makes_open_webuis_choice_of_tools(proxy, llm):
    llm.default = json.dumps({"tool_calls": [{"name": "weather", "parameters": {"city": "Voss"}}]})
    chosen = await ask(proxy, said("Available Tools: [weather]", "system"), said("Query: I want to walk in Voss"))
    assert (chosen.text, "Available Tools: [weather]" in llm.prompts[0], await stored(proxy)) == (llm.default, True, [])


async def test_a_chat_in_sillytavern(proxy, llm):
    llm.say("One.", "Two.", "A swipe.", "Three.")
    talk = [*CARD, said("I had a long day at work")]
    talk.append((await ask(proxy, *talk, **TAVERN)).message)
    for message in (SISTER, SISTER, COUSIN):
        answer = await ask(proxy, *talk, said(message), **TAVERN)
    talk += [said(COUSIN), answer.message]

    # Prompt post-processing makes a nudge the user's, and joins it to any words of theirs.
    nudges = [said(nudge, role) for nudge in (CONTINUE, IMPERSONATE, SUMMARIZE) for role in ("system", "user")]
    requests = [[*talk, nudge] for nudge in (*nudges, said(f"The bus\n\n{CONTINUE}"))]
    for messages in [*requests, [said(SUMMARIZE, "system"), said(f"User:\n{COUSIN}")]]:
        llm.say("Some more words.")
        assert (await ask(proxy, *messages, **TAVERN)).text == "Some more words."
        assert COUSIN in llm.prompts[-1]
    assert await stored(proxy) == [("I had a long day at work", "One."), (COUSIN, "Three.")]
    assert "findahelpline" in (await ask(proxy, *talk, said(WISH), said(IMPERSONATE, "system"), **TAVERN)).text


async def test_a_summary_does_not_bring_back_what_was_forgotten(proxy, llm):
    talk = [*CARD, said("My neighbour is called Oskar")]
    talk += [(await ask(proxy, *talk)).message, said("Forget that")]
    talk += [(await ask(proxy, *talk)).message, said(SUMMARIZE, "system")]
    await ask(proxy, *talk)
    assert ("Summarize" in llm.prompts[-1], "Oskar" in llm.prompts[-1]) == (True, False)
