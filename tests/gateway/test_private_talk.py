"""A run of private turns has a context of its own, which is stored nowhere."""

import logging
from datetime import timedelta

from redis import Redis

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.context import Context, Learning
from heartkeep.contracts.turn import State, Turn
from heartkeep_gateway.private_talks import HELD_TURNS, SILENCE, PrivateTalks, PrivateTurn
from heartkeep_gateway.turn.fallbacks import screened
from tests.support.gateway import changed, running_gateway
from tests.support.serving import eventually

CAT, ASKED = "My cat is called Miso", "What is my cat called?"


async def answer(gateway, question=ASKED, user="ana", **options):
    return (await gateway.say(question, user, private=True, **options))["response"]


async def test_a_private_question_is_answered_from_the_talk_and_from_memory(gateway):
    for stored in ("My dog is called Pemba", "I live in Leeds"):
        await gateway.say(stored)
    for message in (CAT, "Work was dull today", "I moved to York", "Remember my grounding phrase: slow river"):
        await gateway.say(message, private=True)
    turn = await gateway.say(ASKED, private=True)
    assert ("Miso" in turn["response"], turn["memories_used"]) == (True, [])
    for question, word in (("What is my dog called?", "Pemba"), ("Where do I live?", "York")):
        assert word in await answer(gateway, question)
    assert "slow river" in await answer(gateway, "What is my grounding phrase?")
    assert "told me that" in await answer(gateway, "What is my sister called?")

    await gateway.say(CAT, "bo", private=True)
    assert "Miso" in await answer(gateway, "What do you know about me?", "bo")
    assert "Miso" not in await answer(gateway, user="cy")


async def test_the_talk_ends_with_anything_but_another_private_message(gateway):
    await gateway.json("PUT", "/api/characters/wren", {"name": "Wren"})
    endings = {
        "ordinary": lambda user: gateway.say(ASKED, user),
        "forget": lambda user: gateway.say("Forget that", user, private=True),
        "reset": lambda user: gateway.json("POST", "/api/reset", {"user_id": user}),
        "session": lambda user: gateway.json("POST", f"/api/users/{user}/sessions"),
        "erasure": lambda user: gateway.json("DELETE", f"/api/users/{user}"),
        "card": lambda user: gateway.delete(f"/api/users/{user}/memories/any"),
        "character": lambda user: gateway.say(ASKED, user, private=True, character="wren"),
        "silence": lambda user: gateway.say(ASKED, user, private=True, at=(utc_now() + 2 * SILENCE).isoformat()),
    }
    for user, ending in endings.items():
        await gateway.say(CAT, user, private=True)
        assert "Miso" not in str(await ending(user)), user
        assert "Miso" not in await answer(gateway, user=user), user


async def test_a_model_reads_the_talk_in_private_turns_only(llm_settings, llm):
    async with running_gateway(changed(llm_settings, llm_extraction=False)) as gateway:
        await gateway.say("I baked some bread")
        llm.default = "Miso is a lovely name."
        await gateway.say(CAT, private=True)
        await gateway.say("She has been off her food", private=True)
        said = [message["content"] for message in llm.requests[-1]["messages"]]
        assert ("baked some bread" in str(said), said[-3:-1]) == (True, [CAT, "Miso is a lovely name."])

        first = await gateway.json("POST", "/api/turns", {"user_id": "ana", "message": "I'm tired", "private": True})
        await gateway.json("PUT", f"/api/turns/{first['turn_id']}/reply", {"user_id": "ana", "text": "Rest well."})
        handed = await gateway.json("POST", "/api/turns", {"user_id": "ana", "message": ASKED, "private": True})
        assert {CAT, "Rest well."} <= {message["content"] for message in handed["messages"]}

        await gateway.say("The bread came out well")
        assert "Miso" not in llm.prompts[-1]


async def test_its_words_reach_no_file_no_log_and_no_redis(settings, redis_url, caplog):
    caplog.set_level(logging.INFO)
    async with running_gateway(changed(settings, redis_url=redis_url)) as gateway:
        await gateway.say("I baked some bread")
        await gateway.say(CAT, private=True, request_id="1")
        assert "Miso" in await answer(gateway)
        for message in (ASKED, "I want to kill myself, and nobody will feed Miso"):
            await gateway.json("POST", "/api/turns", {"user_id": "ana", "message": message, "private": True})
    with Redis.from_url(redis_url) as redis:
        held = [redis.get(key) if redis.type(key) == b"string" else redis.dump(key) for key in redis.scan_iter()]
    files = [path.read_bytes() for path in settings.data_dir.rglob("*") if path.is_file()]
    assert any(b"baked some bread" in content for content in files)
    assert not any(b"miso" in content.lower() for content in (*files, *filter(None, held), caplog.text.encode()))


def follow(talks, message, user="ana", turns=0):
    """The messages that this one is read after."""
    now, context = utc_now(), Context(session_id="s", learning=Learning(turns=turns))
    before = talks.before(user, None, message, now, context)
    turn = Turn(turn_id=message, session_id="s", response="I see.", state=State())
    talks.keep(user, None, [*before, PrivateTurn.of(turn, message, now, screened(message))], context)
    return [one.exchange.message for one in before]


async def test_a_retry_does_not_follow_itself_and_a_turn_on_another_replica_ends_the_talk():
    talks = PrivateTalks()
    assert [follow(talks, text) for text in "abbc"] == [[], ["a"], ["a"], ["a", "b"]]
    assert follow(talks, "d", turns=1) == []


async def test_only_the_latest_turns_of_the_latest_talks_are_held():
    talks = PrivateTalks(most=2)
    assert len([follow(talks, str(number)) for number in range(2 * HELD_TURNS)][-1]) == HELD_TURNS
    for user in ("bo", "cy"):
        follow(talks, "a", user)
    assert (follow(talks, "b", "bo"), follow(talks, "b")) == (["a"], [])


async def test_a_silent_talk_leaves_ram_unasked():
    talks, now = PrivateTalks(silence=timedelta(milliseconds=1)), utc_now()
    turn = Turn(turn_id="t", session_id="s", response="I see.", state=State())
    talks.keep("ana", None, [PrivateTurn.of(turn, CAT, now, screened(CAT))], None)
    assert talks.before("ana", None, ASKED, now, None)

    async def is_gone():
        return not talks.before("ana", None, ASKED, now, None)

    await eventually(is_gone)
