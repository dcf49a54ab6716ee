import asyncio
from datetime import timedelta

from heartkeep.contracts.base import utc_now
from heartkeep_gateway.scheduler import end_idle_sessions
from tests.responder.builders import uses
from tests.support.gateway import running_gateway
from tests.support.serving import eventually


async def test_a_turn_is_read_answered_stored_and_consumed(gateway):
    turn = await gateway.say("My boss shouted at me again and I'm dreading going back to the office")
    assert (turn["stored"], turn["degraded"], turn["generator"]) == (True, [], "builtin")
    assert turn["state"]["turn"] == 1
    assert turn["state"]["topic"]["category"] == "work"
    assert turn["state"]["emotion"]["valence"] < 0
    assert (await gateway.json("GET", "/api/state", user_id="ana"))["strategy"] == turn["state"]["strategy"]
    [exchange] = (await gateway.json("GET", "/api/users/ana/history"))["items"]
    assert (exchange["turn_id"], exchange["response"]) == (turn["turn_id"], turn["response"])

    async def consumed():
        return (await gateway.json("GET", "/api/users/ana/profile"))["baseline"]["turns"] == 1

    await eventually(consumed)
    assert (await gateway.json("GET", "/api/status"))["total_turns"] == 1


async def test_it_answers_from_memory_after_a_restart_and_only_to_that_user(settings):
    async with running_gateway(settings) as gateway:
        await gateway.say("My brother is called Tobiah")
    async with running_gateway(settings) as gateway:
        await gateway.json("POST", "/api/users/ana/sessions")
        own = await gateway.say("What is my brother's name?")
        other = await gateway.say("What is my brother's name?", user="bo")
    assert "Tobiah" in own["response"]
    assert "Tobiah" not in str(other)
    assert other["memories_used"] == []


async def test_the_same_request_id_is_the_same_turn_even_at_once(gateway):
    turns = await asyncio.gather(*(gateway.say("I feel flat today", request_id="r1") for _ in range(3)))
    assert len({(turn["turn_id"], turn["response"]) for turn in turns}) == 1
    assert [event.type for event in await gateway.published()].count("turn.completed") == 1
    assert (await gateway.say("I feel flat today", user="bo", request_id="r1"))["turn_id"] != turns[0]["turn_id"]


async def test_one_users_turns_run_one_at_a_time(gateway):
    turns = await asyncio.gather(*(gateway.say(f"Worry number {number}") for number in range(8)))
    assert sorted(turn["state"]["turn"] for turn in turns) == list(range(1, 9))
    assert len({turn["session_id"] for turn in turns}) == 1


async def test_streamed_pieces_join_to_the_reply(gateway):
    *tokens, (name, turn) = [event async for event in gateway.streamed("I've been so lonely since the move")]
    assert name == "turn"
    assert "".join(data["text"] for _, data in tokens) == turn["response"]


async def test_a_reset_or_a_long_silence_starts_a_session_with_its_notice(gateway):
    first = await gateway.say("Hello", at="2026-03-01T10:00:00Z")
    second = await gateway.say("It was a long day", at="2026-03-01T10:05:00Z")
    later = await gateway.say("Hello again", at="2026-03-03T10:00:00Z")
    await gateway.json("POST", "/api/reset", {"user_id": "ana"})
    after_reset = await gateway.say("Hello once more", at="2026-03-03T10:01:00Z")
    turns = [first, second, later, after_reset]
    assert [bool(turn["notice"]) for turn in turns] == [True, False, True, True]
    assert first["session_id"] == second["session_id"]
    assert len({turn["session_id"] for turn in turns}) == 3
    assert len((await gateway.json("GET", "/api/users/ana/sessions"))["items"]) == 3


async def test_a_minor_is_reminded_every_hour(gateway):
    await gateway.json("PATCH", "/api/users/teen", {"minor": True})
    for user, due in (("teen", True), ("adult", False)):
        await gateway.say("Hello", user, at="2026-03-01T10:00:00Z")
        assert bool((await gateway.say("Still here", user, at="2026-03-01T11:01:00Z"))["notice"]) is due


async def test_a_private_turn_leaves_nothing(gateway):
    turn = await gateway.say("I'm secretly learning the bassoon", private=True)
    assert turn["stored"] is False
    assert (await gateway.get("/api/users/ana")).status_code == 404
    assert await gateway.published() == []


async def test_the_scheduler_ends_an_idle_session(gateway):
    await gateway.say("I'm worn out by the night shifts at the hospital")
    await end_idle_sessions(gateway.backend, utc_now() + timedelta(days=1))
    [session] = (await gateway.json("GET", "/api/users/ana/sessions"))["items"]
    assert session["ended_at"] is not None


async def test_the_page_and_health_routes_answer(gateway):
    page = await gateway.get("/")
    assert "<title>Heartkeep" in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert (await gateway.get("/readyz")).status_code == 200
    await gateway.say("Hello")
    assert 'heartkeep_stage_seconds_count{stage="commit"}' in (await gateway.get("/metrics")).text


async def test_forget_that_after_a_private_message_spares_the_one_before(gateway):
    await gateway.say("I keep bees on the roof")
    await gateway.say("I skipped my shift on purpose", private=True)
    assert (await gateway.say("Forget that"))["memories_forgotten"] == 0
    assert "bees" in str(await gateway.json("GET", "/api/users/ana/memories"))


async def test_advice_begins_with_what_helped_even_for_another_trouble(gateway):
    await gateway.say("When I get low, a long bath really helps me", at="2026-03-01T10:00:00Z")
    turn = await gateway.say("I'm so stressed about my rent. what can i do", at="2026-03-09T10:00:00Z")
    assert "long bath" in turn["response"]


async def test_good_news_that_names_nothing_settles_the_latest_trouble(gateway):
    for user, news in (("ana", "It all worked out in the end"), ("bo", "That's sorted now")):
        await gateway.say("I'm terrified that my landlord will throw me out", user, at="2026-03-01T10:00:00Z")
        await gateway.say(news, user, at="2026-03-02T10:00:00Z")
        cards = (await gateway.json("GET", f"/api/users/{user}/memories", kind="episode"))["items"]
        assert cards[-1]["resolved"]


async def test_asked_what_it_knows_it_lists_facts_and_leaves_out_the_sensitive(gateway):
    for message in ("My name is Ines", "I live in Bruges", "My abusive ex is called Corwin"):
        await gateway.say(message)
    answer = (await gateway.say("What do you know about me?"))["response"]
    assert ("Ines" in answer, "Bruges" in answer, "Corwin" in answer) == (True, True, False)


async def test_offhand_wording_is_understood(gateway):
    await gateway.say("my mum has her scan on thursday")
    assert (await gateway.say("when is mum's scan?"))["state"]["intent"]["top"] == "recall"
    saved = (await gateway.say("Last time it got this bad, a cold swim really helped"))["memories_saved"]
    assert "coping_strategy" in [card["type"] for card in saved]
    await gateway.say("I owe 3000 on my overdraft")
    await gateway.say("and forget the overdraft thing too")
    assert "overdraft" not in str(await gateway.json("GET", "/api/users/ana/export"))


async def test_an_opener_leaves_an_old_bad_moment_alone_once_they_have_moved_on(gateway):
    for user in ("ana", "bo"):
        await gateway.say("I snapped at a colleague and I feel awful about it", user, at="2026-03-01T10:00:00Z")
    await gateway.say("What a lovely day in the garden", "bo", at="2026-03-10T10:00:00Z")
    for user, raised in (("ana", True), ("bo", False)):
        opened = await gateway.json("POST", f"/api/users/{user}/sessions", {"at": "2026-03-12T10:00:00Z"})
        assert ("1 March" in opened["opening_message"]) is raised
        assert "snapped" not in opened["opening_message"]


async def test_an_ok_that_opens_a_session_is_answered_in_their_usual_language(gateway):
    await gateway.say("hoy fui al mercado con mi vecina y luego cocinamos")
    await gateway.json("POST", "/api/users/ana/sessions", {})
    assert uses((await gateway.say("ok"))["response"], "heard.", "social.", language="es")
