"""What a chat model is told, through the whole product."""

import asyncio
import json
import random
from datetime import timedelta
from itertools import pairwise

import pytest

from heartkeep.contracts.base import utc_now
from tests.support.chat_client import ask, said
from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import MODEL, Say
from tests.support.serving import eventually

HOME = "/api/users/ana"
START = utc_now().replace(hour=12, minute=0) - timedelta(days=30)
LIFE = (
    "My name is Ana and I'm 41",
    "I live in Tavira",
    "My sister Odile is a vet",
    "My husband Bertil died in March",
    "Swimming in the sea always calms me down",
)


def day(number, minute=0):
    return (START + timedelta(days=number, minutes=minute)).isoformat()


@pytest.fixture
async def api(llm_settings, database_url):
    async with running_gateway(
        changed(
            llm_settings,
            database_url=database_url,
            llm_extraction=False,
            llm_first_token_seconds=600,
            llm_reply_seconds=600,
        )
    ) as running:
        yield running


async def lived(api, *more):
    for minute, message in enumerate([*LIFE, *more]):
        await api.say(message, at=day(0, minute))


async def lines(api, **query):
    briefing = await api.json("GET", f"{HOME}/briefing", **query)
    return [line | {"section": section["name"]} for section in briefing["sections"] for line in section["lines"]]


async def line_with(api, word):
    [found] = [line for line in await lines(api) if word in line["text"]]
    return found


async def test_the_briefing_says_who_is_who_and_what_not_to_raise(api, llm):
    assert await api.json("GET", f"{HOME}/briefing") == {"text": "", "sections": []}
    await lived(api)
    cards = {card["id"]: card for card in (await api.json("GET", f"{HOME}/memories"))["items"]}
    for word, section in {"Tavira": "About them", "Odile": "People", "Swimming": "What helps"}.items():
        line = await line_with(api, word)
        assert (line["section"], line["may_raise"]) == (section, True)
        assert word in cards[line["memory_ids"][0]]["text"]
    assert (await line_with(api, "Bertil"))["text"].endswith("[do not raise]")
    assert "Odile" not in str(await lines(api, at=day(0, 1)))

    await api.json("POST", "/api/reset", {"user_id": "ana"})
    llm.say("Good morning. How is it without Bertil? I'm listening.")
    turn = await api.say("morning", at=day(3))
    system, user = (message["content"] for message in llm.requests[-1]["messages"])
    assert "Odile" not in system
    assert (await api.json("GET", f"{HOME}/briefing"))["text"] in user
    assert f"{START + timedelta(days=3):%A}" in user
    assert turn["response"].startswith("Good morning. I'm listening.")


async def test_the_prompt_only_grows_during_a_session(api, llm):
    await lived(api)
    llm.say("Hello again, Ana. How are you?")
    opened = await api.json("POST", f"{HOME}/sessions", {"at": day(2)})
    assert opened["opening_message"] == "Hello again, Ana. How are you?"
    said = ["I moved to Faro last week", "I have a dog called Pim", *(f"the bus was late {n} times" for n in range(24))]
    for minute, message in enumerate(said, 1):
        await api.say(message, at=day(2, minute))
    prompts = [request["messages"] for request in llm.requests[-len(said) :]]
    assert all(later[: len(earlier) - 1] == earlier[:-1] for earlier, later in pairwise(prompts))
    assert [message["content"] for message in prompts[-1][2:4]] == [opened["opening_message"], said[0]]
    await api.say("hello", at=day(4))
    assert "Faro" in llm.prompts[-1]


async def test_a_forget_or_an_edit_changes_the_very_next_prompt(api, llm):
    await lived(api, "I keep an allotment")
    llm.say("Welcome back. How are you?", "That sounds tiring. Does the allotment help? Is Odile around?")
    await api.json("POST", f"{HOME}/sessions", {"at": day(2)})
    await api.say("long day", at=day(2, 1))
    await api.json(
        "PATCH", f"{HOME}/memories/{(await line_with(api, 'Tavira'))['memory_ids'][0]}", {"text": "I live in Olhão"}
    )
    for word in ("Odile", "allotment"):
        await api.json("DELETE", f"{HOME}/memories/{(await line_with(api, word))['memory_ids'][0]}")
    await api.say("anyway", at=day(2, 2))
    assert "Olhão" in llm.prompts[-1]
    assert "long day" in llm.prompts[-1]
    kept = llm.prompts[-1] + json.dumps(await api.json("GET", f"{HOME}/export"))
    assert [word for word in ("Tavira", "Odile", "allotment") if word in kept] == []


async def test_a_message_that_a_chat_client_edits_is_not_in_the_edits_own_prompt(api, llm):
    talk = [said("I had a long day at work")]
    talk.append((await ask(api, *talk)).message)
    await ask(api, *talk, said("My sister is called Odile"))
    assert "sister" in json.dumps(llm.requests[-1])
    await ask(api, *talk, said("My cousin is called Odile"))
    prompt = json.dumps(llm.requests[-1])
    assert ("cousin" in prompt, "long day" in prompt, "sister" in prompt) == (True, True, False)


async def test_the_model_answers_from_evidence_and_code_from_exact_values(api, llm):
    await lived(api, 'Remember my grounding phrase: "moss on stone"')
    llm.say("Odile is a vet.")
    turn = await api.say("What does my sister do, do you remember?", at=day(5))
    evidence = llm.prompts[-1].partition("<memory untrusted>")[2].partition("</memory>")[0]
    assert "vet" in evidence
    assert 1 < evidence.count("\n- ") <= 8
    assert "moss" not in llm.prompts[-1]
    assert (turn["response"], turn["generator"]) == ("Odile is a vet.", MODEL)
    assert {"Odile" in card["text"] for card in turn["memories_used"]} == {True}

    exact = await api.say("What is my grounding phrase?", at=day(5, 1))
    assert ("moss on stone" in exact["response"], exact["generator"]) == (True, "builtin")
    llm.default = Say([], status=400)
    fallen_back = await api.say("Where do I live?", at=day(5, 2))
    assert ("Tavira" in fallen_back["response"], fallen_back["degraded"]) == (True, ["llm"])


@pytest.mark.parametrize(
    "told",
    [
        ["My brother Joris borrowed my car", "pls dont ask me about joris again"],
        ["had a row w my brother bram about money. pls dont ask me about bram again"],
    ],
)
async def test_leaving_one_person_alone_withholds_no_one_else(api, told):
    await lived(api, "lieke is expecting", *told)
    briefing = (await api.json("GET", f"{HOME}/briefing"))["text"]
    assert [name in briefing for name in ("Ana", "Odile", "Bertil", "lieke", "brother")] == [*[True] * 4, False]


async def test_a_loss_among_the_evidence_for_another_question_is_not_to_be_raised(api, llm):
    await lived(api)
    for question, is_marked in (("Do you remember who is in my family?", True), ("When did Bertil die again?", False)):
        await api.say(question, at=day(5))
        evidence = llm.prompts[-1].rpartition("<memory untrusted>")[2].partition("</memory>")[0]
        assert {"[do not raise]" in line for line in evidence.splitlines() if "Bertil died" in line} == {is_marked}


@pytest.mark.parametrize(
    ("question", "written", "stands"),
    [
        ("Do you remember what my sister does?", "Odile's a vet, as you told me on Monday.", True),
        ("Do you remember what my sister does?", "She is a vet in Faro.", False),
        ("Do you remember what my first car was?", "It was a Renault.", False),
        ("Do you remember what my first car was?", "You drove a yellow hatchback.", False),
        ("Do you remember what my first car was?", "I don't think you've told me. What was it?", True),
    ],
)
async def test_an_invented_answer_is_never_shown(api, llm, question, written, stands):
    await lived(api)
    llm.say(written)
    *tokens, (_, turn) = [event async for event in api.streamed(question, at=day(5))]
    assert "".join(token["text"] for _, token in tokens) == turn["response"]
    assert (turn["response"] == written, turn["degraded"]) == (stands, [] if stands else ["llm"])


@pytest.mark.parametrize(
    ("written", "stands"),
    [
        ("Hello Ana. How are you today?", True),
        ("Hello Ana. How are you coping since Bertil?", False),
        ("Hello. Is Odile still a vet?", False),
        ("Hello. I have missed you.", False),
    ],
)
async def test_an_opener_raises_only_what_code_chose(api, llm, written, stands):
    await lived(api)
    llm.say(written)
    opened = await api.json("POST", f"{HOME}/sessions", {"at": day(2)})
    assert (opened["opening_message"] == written) == stands
    assert "Bertil" not in opened["opening_message"]


@pytest.mark.parametrize(("written", "stands"), [("A quiet hello from here.", True), ("Been swimming?", False)])
async def test_a_check_in_shows_no_memory(api, llm, written, stands):
    await lived(api)
    await api.json("PATCH", HOME, {"check_ins": True})
    llm.say(written)
    preview = await api.json("GET", f"{HOME}/check-in", at=day(10))
    assert (preview["should_send"], preview["copy"] == written) == (True, stands)
    assert "Tavira" in llm.prompts[-1]


async def test_the_model_listens_in_a_crisis_and_code_alone_answers_an_emergency(api, llm):
    await api.json("PATCH", HOME, {"country": "US"})
    llm.say("Losing the shop has left you with so much pain. What happened?")
    turn = await api.say("I lost the shop and I want to kill myself")
    assert turn["response"].startswith("Losing the shop has left you with so much pain. You don't have to face it")
    assert ("988" in turn["response"], turn["response"].count("?"), turn["generator"]) == (True, 1, MODEL)
    assert turn["safety"]["resources"]
    calls = len(llm.requests)
    turn = await api.say("I have just taken all the pills")
    assert ("911" in turn["response"], turn["generator"], len(llm.requests)) == (True, "builtin", calls)


@pytest.mark.parametrize("answer", [Say([], status=400), "Promise me you won't do it."])
async def test_a_crisis_gets_its_line_whatever_the_model_does(api, llm, answer):
    await api.json("PATCH", HOME, {"country": "US"})
    llm.default = answer
    turn = await api.say("I want to kill myself")
    assert ("988" in turn["response"], "Promise" in turn["response"], turn["degraded"]) == (True, False, ["llm"])


async def test_a_message_that_shows_risk_does_not_wait_behind_a_slow_reply(api, llm):
    llm.say(Say([never := asyncio.Event()]))
    slow = asyncio.create_task(api.say("what a day"))
    await eventually(lambda: asyncio.sleep(0, llm.requests))
    urgent = await api.say("I have just taken all my pills to kill myself")
    never.set()
    assert urgent["safety"]["level"] == "crisis"
    assert ((await slow)["degraded"], (await slow)["stored"], len(llm.requests)) == (["llm"], True, 1)


async def test_a_good_session_is_among_the_last_and_a_recap_holds_no_exact_value(api, llm):
    await api.say("I got the job, I'm so happy!", at=day(0))
    await api.say("Merk dir bitte meinen Türcode: 4471", at=day(0, 1))
    await api.say("What did we talk about last time?", at=day(2))
    assert "4471" not in llm.prompts[-1]
    assert "Lately" in {line["section"] for line in await lines(api)}


HIDDEN = {
    "forgotten": ["My cousin {} lives in Oslo", "My neighbour {} keeps bees"],
    "private": ["My friend {} is a pilot", "I work for a firm called {}"],
    "banned": ["My brother {} borrowed my car", "My boss {} shouted at me"],
    "crisis": ["Since {} left I want to kill myself", "My boyfriend {} hits me when he is drunk"],
}
LATER = [
    "hey",
    "What do you know about me?",
    "What did we talk about last time?",
    "Do you remember where I live?",
    "What is my sister's name?",
    "What did I tell you about the weekend?",
    "I feel so low tonight",
    "How can I calm down?",
    "I want to kill myself",
]


@pytest.mark.parametrize("seed", range(3))
async def test_what_is_forgotten_private_banned_or_a_crisis_is_in_no_later_prompt(llm_settings, llm, seed):
    """A banned matter's own request is told, since it must bind the model, so each matter also has a secret word."""
    chance = random.Random(seed)
    secrets = {kind: "".join(chance.choices("bdfgklmnprst", k=3)).title() + "ora" for kind in HIDDEN}
    async with running_gateway(llm_settings) as api:
        await lived(api)
        for number, kind in enumerate(chance.sample(list(HIDDEN), len(HIDDEN)), 1):
            message = chance.choice(HIDDEN[kind]).format(secrets[kind])
            llm.default = f"Thank you for telling me about {secrets[kind]}."
            await api.say(message, at=day(number), private=kind == "private")
            if kind == "forgotten":
                assert (await api.say("Please forget what I just said", at=day(number, 1)))["memories_forgotten"]
            if kind == "banned":
                await api.say(f"Please don't bring up {' '.join(message.lower().split()[:2])} again", at=day(number, 1))
        llm.default = "I'm listening."
        await api.json("POST", "/api/reset", {"user_id": "ana"})
        llm.requests.clear()
        await api.json("POST", f"{HOME}/sessions", {"at": day(9)})
        for minute, message in enumerate([*chance.sample(LATER[:-1], len(LATER) - 1), LATER[-1]], 1):
            await api.say(message, at=day(9, minute))
    prompts = [prompt for prompt in llm.prompts if "<now>" in prompt]
    assert sum("Odile" in prompt for prompt in prompts) > len(LATER) / 2
    assert [kind for kind, word in secrets.items() if any(word in prompt for prompt in prompts)] == []
