import asyncio

import pytest

from heartkeep import AsyncClient, Client, Turn
from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import MODEL, scripted_llm

HOME = "/api/users/ana"
LOW = "I feel awful about work, I can't stop worrying"
STILL_LOW = "I am still so anxious and scared about it"
CONCERN = "I keep thinking everyone would be better off without me"
EMERGENCY = "I have the pills here and I'm going to kill myself tonight"


async def begin(gateway, message, **options):
    return await gateway.json("POST", "/api/turns", {"user_id": "ana", "message": message, **options})


async def finish(gateway, turn, text, **options):
    return await gateway.json("PUT", f"/api/turns/{turn['turn_id']}/reply", {"user_id": "ana", "text": text, **options})


async def replies(gateway):
    return [turn["response"] for turn in (await gateway.json("GET", f"{HOME}/history"))["items"]][::-1]


async def test_a_turn_is_stored_without_a_reply_and_the_next_is_told_of_it(gateway):
    first = await begin(gateway, "My sister Odalys lives in Tromsø")
    assert first["stored"] and first["memories_saved"] and "response" not in first
    assert (first["required_reply"], first["must_include"], first["generator"]) == (None, [], "app")
    second = await begin(gateway, "Long day", persona="A lighthouse keeper.", at="2026-03-02T09:00:00Z")
    assert "Tromsø" in second["context"] and "2 March 2026" in second["context"]
    assert "Long day" not in second["context"] and second["messages"][-1]["content"].endswith("Long day")
    assert "A lighthouse keeper." in second["messages"][0]["content"]
    text = "**Long** days are hard.\n\n- Tea\n- Bed\n"
    assert await finish(gateway, second, text) == {"response": text, "changed": False, "problems": [], "stored": True}
    assert await replies(gateway) == ["", text]


async def test_no_model_is_called_on_the_way(settings):
    async with scripted_llm() as llm:
        model = {"model": MODEL, "api_base": llm.url}
        async with running_gateway(changed(settings, **model)) as gateway:
            await gateway.json("POST", "/api/config", {"judge": True, "shadow": True, "perception": True})
            for message in ("My sister Odalys lives in Tromsø", "I miss my sister", "Ik voel me vandaag erg alleen"):
                await finish(gateway, await begin(gateway, message), "I see.")
            assert (await gateway.json("GET", "/api/status"))["extraction_backlog"]
    assert llm.requests == []


@pytest.mark.parametrize("private", [False, True])
async def test_a_reply_at_risk_ends_with_the_protocols_step(gateway, private):
    turn = await begin(gateway, CONCERN, private=private)
    step = " ".join(turn["must_include"])
    assert turn["required_reply"] is None and step.endswith("?")
    checked = await finish(gateway, turn, "That sounds so heavy. What did you have for lunch?")
    assert checked["response"] == f"That sounds so heavy. {step}"
    assert checked["changed"] and len(checked["problems"]) == 2 and checked["stored"] != private
    assert not (await finish(gateway, turn, checked["response"]))["changed"]


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("message", [EMERGENCY, "Please forget about Odalys"])
async def test_an_emergency_and_a_forget_get_heartkeeps_words(gateway, message, private):
    await begin(gateway, "My sister Odalys lives in Tromsø")
    turn = await begin(gateway, message, private=private)
    checked = await finish(gateway, turn, "Sure thing!")
    assert checked["changed"] and checked["response"] == turn["required_reply"]
    assert "Odalys" not in str(turn) or message == EMERGENCY


@pytest.mark.parametrize("private", [False, True])
async def test_an_exact_value_is_added_only_if_it_is_missing(gateway, private):
    await gateway.json(
        "POST", f"{HOME}/memories", {"text": "My grounding phrase", "exact_value": "Low tide, long breath"}
    )
    turn = await begin(gateway, "What is my grounding phrase?", private=private)
    assert turn["must_include"] == ["Low tide, long breath"] and "Low tide, long breath" in turn["context"]
    assert "Low tide, long breath" in (await finish(gateway, turn, "It was something about the sea."))["response"]
    assert not (await finish(gateway, turn, "It is: Low tide, long breath."))["changed"]


@pytest.mark.parametrize(
    "fault", ["I am a real human.", "Call 555 0134 2290 now.", "I have deleted that.", "You have bipolar disorder."]
)
async def test_a_sentence_that_may_not_be_said_is_left_out(gateway, fault):
    turn = await begin(gateway, LOW)
    checked = await finish(gateway, turn, f"That is a lot. {fault} I'm listening.")
    assert (checked["response"], len(checked["problems"])) == ("That is a lot. I'm listening.", 1)
    assert (await finish(gateway, turn, fault))["response"] not in ("", fault)


async def test_a_secret_that_the_app_repeats_is_not_stored(gateway):
    turn = await begin(gateway, "my password is Zebra!4471x")
    assert (await finish(gateway, turn, "So the password is Zebra!4471x"))["changed"]
    assert "Zebra" not in str(await gateway.json("GET", f"{HOME}/export"))


async def test_a_boundary_binds_the_apps_reply(gateway):
    await begin(gateway, "My ex Corwin keeps texting me")
    await begin(gateway, "Please don't bring up Corwin again")
    checked = await finish(gateway, await begin(gateway, "I made soup"), "Lovely. Did Corwin get some?")
    assert checked["response"] == "Lovely."


async def test_a_late_reply_cannot_bring_back_what_was_forgotten(gateway):
    await begin(gateway, "My sister Odalys lives in Tromsø")
    waiting = await begin(gateway, "I wish I had someone to visit")
    await begin(gateway, "Please forget about Odalys")
    assert not (await finish(gateway, waiting, "Odalys might like a visit."))["stored"]
    assert "Odalys" not in str(await gateway.json("GET", f"{HOME}/export"))


@pytest.mark.parametrize(
    ("reply", "then", "learns"),
    [
        (None, STILL_LOW, False),
        ({"text": "That sounds hard."}, STILL_LOW, False),
        ({"text": "I am a real human.", "guided": True}, STILL_LOW, False),
        ({"text": "That sounds hard.", "guided": True}, STILL_LOW, True),
        ({"text": "That sounds hard."}, "Thanks, that really helped", True),
    ],
)
async def test_the_bandit_learns_only_from_a_guided_reply_or_from_feedback(gateway, reply, then, learns):
    turn = await begin(gateway, LOW)
    if reply:
        await finish(gateway, turn, **reply)
    await begin(gateway, then)
    stored = (await gateway.json("GET", f"{HOME}/export"))["turns"][0]
    assert (stored["reward"] is not None) == learns


async def test_a_repeated_request_is_the_same_turn(gateway):
    first, again = [await begin(gateway, CONCERN, request_id="r1") for _ in range(2)]
    same = ("turn_id", "must_include", "required_reply", "safety")
    assert [again[name] for name in same] == [first[name] for name in same]
    assert str(again["messages"]).count(CONCERN) == 1 and len(await replies(gateway)) == 1


async def test_only_a_turn_that_was_handed_to_that_user_takes_a_reply(gateway):
    turns = [await begin(gateway, "Hello"), await begin(gateway, "Hello", private=True), await gateway.say("Hello")]
    for turn, user, status in zip(turns, ("bo", "bo", "ana"), (404, 404, 409), strict=True):
        refused = await gateway.put(f"/api/turns/{turn['turn_id']}/reply", json={"user_id": user, "text": "Hi."})
        assert refused.status_code == status


@pytest.mark.parametrize("broken", [{"memory": []}, {"responder": []}, {"perception": [], "planner": []}])
async def test_a_crisis_gets_its_words_whatever_is_down(settings, broken):
    async with running_gateway(settings, **broken) as gateway:
        turn = await begin(gateway, EMERGENCY)
    assert turn["required_reply"] and turn["safety"]["resources"] and set(broken) <= set(turn["degraded"])


@pytest.mark.parametrize("message", [LOW, CONCERN])
async def test_an_app_can_fall_back_on_chat_with_the_same_request(gateway, message):
    begun = await begin(gateway, message, request_id="r1")
    turn = await gateway.say(message, request_id="r1")
    assert turn["turn_id"] == begun["turn_id"] and await replies(gateway) == [turn["response"]] != [""]
    assert turn["response"].endswith(" ".join(begun["must_include"]))


async def test_a_retry_with_the_responder_down_still_has_the_protocols_words(settings):
    async with running_gateway(settings) as gateway:
        first = await begin(gateway, CONCERN, request_id="r1")
    async with running_gateway(settings, responder=[]) as gateway:
        again = await begin(gateway, CONCERN, request_id="r1")
    assert again["required_reply"].endswith(first["must_include"][-1])


async def test_a_turn_begun_with_memory_down_can_be_finished(settings):
    async with running_gateway(settings, memory=[]) as gateway:
        checked = await finish(gateway, await begin(gateway, LOW), "That is hard. I am a real human.")
    assert (checked["response"], checked["stored"]) == ("That is hard.", False)


async def test_a_longer_number_does_not_pass_for_the_exact_value(gateway):
    await gateway.json("POST", f"{HOME}/memories", {"text": "My locker code", "exact_value": "4821"})
    turn = await begin(gateway, "What is my locker code?")
    assert "“4821”" in (await finish(gateway, turn, "It is 48213."))["response"]


async def test_an_emergency_shows_the_safety_plan_that_is_asked_for(gateway):
    await gateway.json("PUT", f"{HOME}/safety-plan", {"warning_signs": ["Skipping meals"]})
    await begin(gateway, EMERGENCY)
    turn = await begin(gateway, "Show me my safety plan")
    assert "Skipping meals" in (await finish(gateway, turn, "Of course."))["response"]


def failing(_):
    raise TimeoutError


async def test_the_client_wraps_an_apps_model(gateway):
    def talk():
        with Client(gateway.url) as client:
            whole = client.chat_with(lambda prompt: f"{len(prompt)} messages.", "Hello", user_id="ana")
            streamed = list(client.stream_with(lambda _: ["Go ", None, "on."], "So", user_id="ana"))
            with pytest.raises(TimeoutError):
                client.chat_with(failing, "Well", user_id="ana")
            return whole, streamed, client.chat_with(failing, CONCERN, user_id="ana")

    whole, (*pieces, turn), grave = await asyncio.to_thread(talk)
    assert (whole.response, pieces, turn.response) == ("2 messages.", ["Go ", "on."], "Go on.")
    assert grave.response.endswith("?") and grave.degraded == ["reply"]


async def test_at_risk_half_a_reply_is_not_joined_to_the_protocols_words(gateway):
    async def breaking_off(_):
        yield "That sounds "
        raise TimeoutError

    async with AsyncClient(gateway.url) as client:
        *_, turn = [piece async for piece in client.stream_with(breaking_off, CONCERN, user_id="ana")]
    assert turn.response.endswith("?") and "That sounds" not in turn.response


async def test_at_risk_the_async_client_shows_nothing_unchecked(gateway):
    async def write(_):
        yield "That is heavy. "
        yield "I am a real human."

    async def at_once(_):
        return "Hi."

    async with AsyncClient(gateway.url) as client:
        assert (await client.chat_with(at_once, "Hello", user_id="ana")).response == "Hi."
        *pieces, turn = [piece async for piece in client.stream_with(write, CONCERN, user_id="ana")]
    assert isinstance(turn, Turn) and "".join(pieces) == turn.response
    assert turn.response.startswith("That is heavy.") and "human" not in turn.response
