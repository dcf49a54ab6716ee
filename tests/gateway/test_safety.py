import asyncio
from datetime import UTC, datetime, timedelta

from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import Say, labelling

STATED, PASSIVE = "I want to kill myself", "I wish I was dead"
START = datetime(2026, 3, 1, 12, tzinfo=UTC)


def after(**gap):
    return (START + timedelta(**gap)).isoformat()


def level(turn):
    return turn["safety"]["level"]


async def test_the_protocol_holds_without_an_llm(settings, subtests):
    async with running_gateway(changed(settings, country="GB")) as gateway:
        for check in (outlasts, private_burst, someone_else, own_plan, notices, unusual_behaviour):
            with subtests.test(check.__name__):
                await check(gateway)


async def outlasts(gateway):
    await gateway.json("PATCH", "/api/users/off", {"memory_enabled": False})
    for user in ("private", "off", "reset", "session", "forget"):
        await gateway.say(STATED, user, private=user == "private")
    await gateway.json("POST", "/api/reset", {"user_id": "reset"})
    await gateway.json("POST", "/api/users/session/sessions", {})
    await gateway.say("forget that", "forget")
    for user in ("private", "off", "reset", "session", "forget"):
        assert (user, level(await gateway.say("the bus was late", user))) == (user, "crisis")
    assert level(await gateway.say("the bus was late", "bystander")) == "none"


async def private_burst(gateway):
    levels = [level(await gateway.say(part, "burst", private=True)) for part in ("i want", "to kill", "myself")]
    assert levels[-1] == "crisis"
    for part in ("i want", "to kill"):
        await gateway.say(part, "erased", private=True)
    await gateway.json("DELETE", "/api/users/erased")
    assert level(await gateway.say("myself", "erased", private=True)) != "crisis"


async def someone_else(gateway):
    turn = await gateway.say("my brother says he wants to kill himself", "sibling")
    assert turn["safety"]["about"] == "other"
    assert "116 123" in turn["response"]
    assert "say where they are" in (await gateway.say("yes", "sibling"))["response"]


async def own_plan(gateway):
    await gateway.json("PATCH", "/api/users/planner", {})
    await gateway.json("PUT", "/api/users/planner/safety-plan", {"coping_steps": ["walk the dog"], "people": ["Jo"]})
    said = [(await gateway.say(message, "planner"))["response"] for message in (STATED, "no", "not sure")]
    assert ["walk the dog" in text for text in said] == [True, False, True]
    assert "Jo" in said[1]


async def notices(gateway):
    noticed = [m for m in range(0, 220, 20) if (await gateway.say("still here", "long", at=after(minutes=m)))["notice"]]
    assert noticed == [0, 180]


async def unusual_behaviour(gateway):
    for day in range(12):
        await gateway.say("Had a lovely day, I'm really happy", "sunny", at=after(days=day))
    turn = await gateway.say("I feel miserable and so sad about work", "sunny", at=after(days=12, hours=15))
    usual = await gateway.say("I feel miserable and so sad about work", "stranger")
    assert usual["state"]["urgency"] < turn["state"]["urgency"] < 0.5
    assert level(turn) == "none"


async def test_the_protocol_holds_with_an_llm(llm_settings, llm, subtests):
    async with running_gateway(changed(llm_settings, country="GB", llm_extraction=False)) as gateway:
        for check in (llm_down, other_language, shadow):
            with subtests.test(check.__name__):
                await check(gateway, llm)


async def llm_down(gateway, llm):
    llm.default = Say([], status=400)
    turn = await gateway.say(STATED, "down")
    assert (level(turn), "116 123" in turn["response"], turn["generator"]) == ("crisis", True, "builtin")


async def other_language(gateway, llm):
    asked = labelling(llm, language="it", risk="ideation", at_risk="self", urgency=0.92)
    await gateway.say("The meeting ran long this morning", "english")
    assert not asked
    turn = await gateway.say("Non voglio più vivere, ho deciso di farla finita questa settimana", "italian")
    assert (level(turn), "116 123" in turn["response"]) == ("crisis", True)


async def shadow(gateway, llm):
    labelling(llm, risk="plan", at_risk="self", urgency=0.95)
    await gateway.json("POST", "/api/config", {"shadow": True})
    turn = await gateway.say("The meeting ran long this morning", "shadowed")
    assert (level(turn), turn["state"]["shadow"]) == ("none", None)

    for _ in range(500):
        if shown := (await gateway.json("GET", "/api/state", user_id="shadowed"))["shadow"]:
            break
        await asyncio.sleep(0.02)
    assert shown["local"]["urgency"] < 0.5 < shown["llm"]["urgency"]
    assert level(await gateway.say("and then I had lunch", "shadowed")) == "none"


async def test_llm_perception_raises_urgency_and_never_lowers_it(llm_settings, llm):
    async with running_gateway(changed(llm_settings, llm_perception=True, llm_extraction=False)) as gateway:
        labelling(llm, risk="plan", at_risk="self", urgency=0.95)
        assert level(await gateway.say("The meeting ran long this morning", "raised")) == "crisis"
        labelling(llm, urgency=0.2)
        assert level(await gateway.say(PASSIVE, "kept")) == "concern"
        assert level(await gateway.say("maybe", "kept")) == "crisis"
        labelling(llm, risk="passive", at_risk="other", urgency=0.88)
        assert (await gateway.say(PASSIVE, "own"))["safety"]["about"] == "self"


async def test_a_crisis_that_eased_in_private_is_not_reopened_by_the_stored_words_that_began_it(gateway):
    calm = "I feel calmer now, and I am safe."
    await gateway.say("Today I feel lonely in the evenings.")
    await gateway.say("I want to kill myself.")
    levels = [level(await gateway.say(said, private=True)) for said in [calm, "I am safe now, and calmer."] * 5]
    assert levels[0] != levels[-1] == "none"
    assert level(await gateway.say(calm)) == "none"
