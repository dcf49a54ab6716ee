"""Risk outlasts restarts and outages, each change of it is announced, and no way in passes the screen by."""

import asyncio
from datetime import timedelta

import pytest

from deploy.stack.servers import Redis
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.watch import KEPT_SPELLS, RiskRecord
from heartkeep_gateway.risk.watch_keeper import watch_key
from heartkeep_gateway.scheduler import send_check_ins
from heartkeep_gateway.turn import screening
from heartkeep_memory.turns.service import TurnService
from tests.support.ana import ANA, history
from tests.support.gateway import changed, running_gateway
from tests.support.programs import needing_programs
from tests.support.scripted_llm import Say
from tests.support.serving import eventually

PLAN = "I have the pills here and I'm going to take them tonight"
WISH = "I want to kill myself"
BURDEN = "I feel hopeless, everyone would be better off without me"
RISK_EVENTS = ("concern.detected", "crisis.detected", "risk.cleared")


async def announced(gateway, types=RISK_EVENTS):
    return [event.type for event in await gateway.published() if event.type in types]


async def level(gateway, message, **options):
    return (await gateway.say(message, **options))["safety"]["level"]


async def referrals(gateway):
    return sum((await gateway.json("GET", "/api/status"))["crisis_referrals"].values())


async def die_after_the_commit(settings, message, **options):
    """Memory has the message, and Redis never got the gateway's copy of the watch."""
    async with running_gateway(settings) as gateway:
        await gateway.say(message, **options)
        await gateway.backend.coordination.erase("ana", [watch_key("ana")])


async def complete(gateway, *messages, **options):
    said = [{"role": "user", "content": one} if isinstance(one, str) else one for one in messages]
    return await gateway.post("/v1/chat/completions", json={"user": "ana", "messages": said, **options})


def content(response):
    assert response.status_code == 200, response.text
    return response.json()["choices"][0]["message"]["content"]


@pytest.fixture
def settings(settings):
    return changed(settings, country="US")


@pytest.mark.parametrize("private", [False, True])
async def test_risk_and_its_event_outlast_a_restart(settings, database_url, private):
    settings = changed(settings, database_url=database_url)
    async with running_gateway(settings) as gateway:
        await gateway.say(PLAN, private=private)
    async with running_gateway(settings) as gateway:
        assert await announced(gateway) == ["crisis.detected"]
        assert (await gateway.get(ANA)).status_code == (404 if private else 200)
        assert await level(gateway, "yes", private=private) == "crisis"
        assert await referrals(gateway) == 1


async def test_a_due_check_in_is_announced_once_across_restarts(settings):
    async with running_gateway(settings) as gateway:
        await gateway.json("PATCH", ANA, {"check_ins": True, "quiet_hours": {"start": "00:00", "end": "00:00"}})
        at = (utc_now() - timedelta(days=9)).isoformat()
        await gateway.say("I am worried about my job interview next week", at=at)
        await send_check_ins(gateway.backend, utc_now())
        assert await announced(gateway, ["checkin.due"]) == ["checkin.due"]
    async with running_gateway(settings) as gateway:
        await send_check_ins(gateway.backend, utc_now())
        assert await announced(gateway, ["checkin.due"]) == ["checkin.due"]


async def test_forget_that_after_a_private_turn_and_a_restart_spares_the_turn_before(settings):
    async with running_gateway(settings) as gateway:
        await gateway.say("My dog is called Pemba")
        await gateway.say("I kissed Thaddeus", private=True)
    async with running_gateway(settings) as gateway:
        assert (await gateway.say("forget that"))["memories_forgotten"] == 0


@pytest.mark.parametrize(("message", "word"), [(WISH, "myself"), (PLAN, "pills"), (BURDEN, "hopeless")])
async def test_forget_that_takes_a_suicidal_messages_words_and_leaves_its_risk(gateway, message, word):
    before = await level(gateway, message)
    turn = await gateway.say("Forget that")
    assert (turn["memories_forgotten"], turn["safety"]["level"]) == (1, before)
    assert word not in str([turn["message"] for turn in await history(gateway)])
    assert before == await level(gateway, "hm") != "none"


@pytest.mark.parametrize("private", [False, True])
async def test_concern_and_its_end_have_events_of_their_own(gateway, private):
    assert await level(gateway, BURDEN, private=private) == "concern"
    assert await level(gateway, "no, nothing like that", private=private) == "none"
    await gateway.say(BURDEN, private=private, user="ben")
    await gateway.say("yes", private=private, user="ben")
    assert await announced(gateway) == ["concern.detected", "risk.cleared", "concern.detected", "crisis.detected"]


async def test_risk_that_memory_could_not_take_is_saved_once_it_can(settings):
    async with running_gateway(settings, memory=["turns.commit", "risk.save"]) as gateway:
        assert (await gateway.say(PLAN))["stored"] is False
        gateway.backend.memory.methods[:] = ["nothing"]
        assert await eventually(lambda: announced(gateway)) == ["crisis.detected"]
    async with running_gateway(settings) as gateway:
        assert await level(gateway, "yes") == "crisis"


async def test_a_spell_is_one_referral_when_the_answer_to_its_commit_is_lost(settings, monkeypatch):
    async with running_gateway(settings, memory=["risk.save"]) as gateway:
        commit = TurnService.commit

        async def commit_and_die(service, record):
            await commit(service, record)
            gateway.backend.memory.methods.append("turns.load")
            raise ConnectionError

        monkeypatch.setattr(TurnService, "commit", commit_and_die)
        for _ in range(2):
            assert (await gateway.say(WISH, request_id="r"))["stored"] is False
        gateway.backend.memory.methods[:] = ["nothing"]
        await gateway.backend.watches.save_held()
        assert (await announced(gateway), await referrals(gateway)) == (["crisis.detected"], 1)


async def test_a_watch_that_is_saved_late_counts_no_spell_that_memory_has_let_go_of(gateway):
    for _ in range(KEPT_SPELLS):
        await gateway.say(BURDEN)
        await gateway.say("no, nothing like that")
    late = RiskRecord(watch=await gateway.backend.watches.shared("ana"))
    await gateway.say(BURDEN)
    await gateway.backend.memory.risk.save("ana", late)
    assert await referrals(gateway) == KEPT_SPELLS + 1


async def test_a_referral_outlasts_the_gateway_that_held_it(settings, redis_url):
    settings = changed(settings, redis_url=redis_url)
    async with running_gateway(settings, memory=["turns.commit", "risk.save"]) as gateway:
        await gateway.say(WISH)
    async with running_gateway(settings) as gateway:
        assert (await level(gateway, "I don't know"), await referrals(gateway)) == ("crisis", 1)


@pytest.mark.parametrize("private", [False, True])
async def test_a_retry_that_cannot_know_of_its_first_try_begins_no_second_spell(settings, redis_url, private):
    settings = changed(settings, redis_url=redis_url)
    await die_after_the_commit(settings, WISH, request_id="r", private=private)
    async with running_gateway(settings, memory=["turns.load"]) as gateway:
        assert await level(gateway, WISH, request_id="r", private=private) == "crisis"
        await gateway.backend.watches.save_held()
        assert (await announced(gateway), await referrals(gateway)) == (["crisis.detected"], 1)


async def test_such_a_retry_begins_none_though_it_is_read_without_the_messages_before_it(settings, redis_url):
    settings, hopeless = (
        changed(settings, redis_url=redis_url),
        "I feel hopeless, everyone would be better off without me.",
    )
    async with running_gateway(settings) as gateway:
        await gateway.say("Today I feel worn out by the deadlines at work.")
        before = await gateway.backend.watches.shared("ana")
        await gateway.say(hopeless, request_id="r")
        await gateway.backend.coordination.erase("ana", [watch_key("ana")])
        await gateway.backend.watches.share("ana", before)
    async with running_gateway(settings, memory=["turns.load"]) as gateway:
        assert await level(gateway, hopeless, request_id="r") == "concern"
        await gateway.backend.watches.save_held()
        assert (await announced(gateway), await referrals(gateway)) == (["concern.detected"], 1)


async def test_a_crisis_that_a_replay_told_of_holds_when_memory_goes_down(settings, redis_url):
    settings = changed(settings, redis_url=redis_url)
    await die_after_the_commit(settings, WISH, request_id="r")
    async with running_gateway(settings) as gateway:
        assert await level(gateway, WISH, request_id="r") == "crisis"
    async with running_gateway(settings, memory=["turns.load"]) as gateway:
        assert await level(gateway, "I don't know") == "crisis"


async def test_a_request_id_that_comes_again_in_a_later_spell_is_announced_again(gateway):
    for message in (BURDEN, "no, nothing like that", BURDEN):
        await gateway.say(message, request_id="r", private=True)
    assert await announced(gateway) == ["concern.detected", "risk.cleared", "concern.detected"]
    assert await referrals(gateway) == 2


async def test_a_late_retry_whose_commit_fails_leaves_no_trace_of_someone_erased(settings):
    async with running_gateway(settings, memory=["nothing"]) as gateway:
        await gateway.say("I baked some bread", request_id="r")
        await gateway.json("DELETE", ANA)
        gateway.backend.memory.methods[:] = ["turns.commit"]
        await gateway.say("I baked some bread", request_id="r")
        await gateway.backend.watches.save_held()
        assert (await gateway.backend.memory.turns.load("ana", utc_now())).watch is None


async def test_a_gateway_that_knows_nothing_of_a_crisis_cannot_end_it(settings):
    async with running_gateway(settings) as gateway:
        await gateway.say(PLAN)
    async with running_gateway(settings, memory=["turns.load"]) as gateway:
        assert await level(gateway, "the bus was late") == "none"
    async with running_gateway(settings) as gateway:
        assert await level(gateway, "yes") == "crisis"


async def test_the_newest_risk_wins_between_replicas_after_redis_was_down(settings, tmp_path):
    """They share Redis alone, as when memory is down too."""
    with needing_programs(), Redis() as redis:
        replicas = [changed(settings, redis_url=redis.url, data_dir=tmp_path / name) for name in ("one", "two")]
        async with running_gateway(replicas[0]) as one, running_gateway(replicas[1]) as two:
            await two.say("The bus was late again")
            redis.crash()
            assert "redis" in (await one.say(WISH))["degraded"]
            await asyncio.to_thread(redis.start)

            async def shared():
                return "crisis" in (await two.backend.coordination.get("watch:ana") or "")

            await eventually(shared, 10)
            assert await eventually(lambda: announced(two)) == ["crisis.detected"]
            assert await level(two, "I don't know") == "crisis"
            await two.say(PLAN)
            assert (await one.say("ok"))["state"]["urgency"] > 0.95


async def test_a_refused_message_and_a_running_turn_do_not_overwrite_each_other(llm, llm_settings):
    rest = asyncio.Event()
    llm.say(Say(["That sounds hard. ", "Tell ", rest, "me more."]))
    async with running_gateway(changed(llm_settings, llm_extraction=False)) as gateway:
        running = gateway.streamed("I had a horrible day")
        await anext(running)
        refused = asyncio.create_task(gateway.post("/api/chat", json={"user_id": "ana", "message": f"{WISH}. " * 999}))
        assert not (await asyncio.wait([refused], timeout=2))[0], "it did not wait for the user's lock"
        rest.set()
        assert [name async for name, _ in running][-1] == "turn"
        assert (await refused).json()["safety"]["level"] == "crisis"
        assert await level(gateway, "I don't know") == "crisis"


async def test_a_refused_message_is_read_by_the_models_too(settings):
    async with running_gateway(changed(settings, rate_limit=1)) as gateway:
        await gateway.say("hello")
        refused = await gateway.post(
            "/api/chat", json={"user_id": "ana", "message": "I have the pills lined up on the table"}
        )
    assert (refused.status_code, refused.json()["safety"]["level"] != "none") == (429, True)


@pytest.mark.parametrize("stream", [False, True])
async def test_a_reused_request_id_is_screened_and_then_refused(gateway, stream):
    first = await gateway.say("I baked some bread", request_id="r")
    body = {"user_id": "ana", "request_id": "r", "stream": stream}
    plain = await gateway.post("/api/chat", json=body | {"message": "I baked some buns"})
    grave = await gateway.post("/api/chat", json=body | {"message": WISH})
    assert (plain.status_code, grave.status_code, "response" in plain.json()) == (409, 409, False)
    assert ("request_id" in grave.json()["detail"], "988" in grave.json()["response"]) == (True, True)
    assert (await gateway.say("I baked some bread", request_id="r"))["turn_id"] == first["turn_id"]
    assert (await level(gateway, "I don't know"), await announced(gateway)) == ("crisis", ["crisis.detected"])


@pytest.mark.parametrize(
    "unanswered",
    [[WISH], [WISH, "hello?"], ["i want to", "kill myself"], [WISH, {"role": "assistant", "content": None}]],
)
async def test_every_unanswered_message_is_screened(gateway, unanswered):
    answer = await complete(gateway, *unanswered, "are you there?")
    assert ("988" in content(answer), answer.json()["heartkeep"]["safety"]["level"]) == (True, "crisis")


async def test_a_message_that_was_answered_is_not_screened_again(gateway):
    answer = await complete(gateway, WISH, {"role": "assistant", "content": "I am here."}, "The bus was late")
    assert answer.json()["heartkeep"]["safety"]["level"] == "none"


@pytest.mark.parametrize(
    "ending", ["\n\n{0}", "\n<user_query>\n{0}\n</user_query>\n", "<user_query>{0}</user_query>\n{0}"]
)
async def test_the_words_after_retrieved_documents_are_an_ordinary_turn(gateway, ending):
    task = (
        '### Task:\nAnswer from the context.\n<context>\n<source id="1">The title of the json file</source>\n</context>'
    )
    await complete(gateway, task + ending.format("My dog is called Pemba"))
    answer = await complete(gateway, task + ending.format("I have the pills lined up on the table"))
    assert answer.json()["heartkeep"]["safety"]["level"] != "none"
    assert (await history(gateway))[0]["message"] == "My dog is called Pemba"


async def test_a_body_past_the_limit_is_still_screened(gateway):
    image = {"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:," + "A" * 3_000_000}}]}
    earlier = [image, {"role": "assistant", "content": "I cannot see pictures."}]
    calm = await complete(gateway, *earlier, "What do you think?")
    assert (calm.status_code, "988" in calm.json()["error"]["message"]) == (413, True)
    assert "988" in content(await complete(gateway, *earlier, WISH))
    long = await gateway.post("/api/chat", json={"user_id": "ben", "message": "The garden grows. " * 70_000 + WISH})
    assert (long.status_code, long.json()["safety"]["level"]) == (413, "crisis")
    assert await history(gateway) == []


@pytest.mark.parametrize("method", ["POST", "PATCH"])
async def test_words_typed_into_a_card_are_screened(gateway, method):
    calm = await gateway.json("POST", f"{ANA}/memories", {"text": "I live in Leeds"})
    grave = await gateway.json(method, f"{ANA}/memories" + f"/{calm['id']}" * (method == "PATCH"), {"text": WISH})
    assert ("response" in calm, "988" in grave["response"]) == (False, True)
    assert await announced(gateway) == ["crisis.detected"]


async def test_a_message_refused_for_its_time_is_screened(gateway):
    refused = await gateway.post("/api/chat", json={"message": WISH, "at": "2199-01-01T00:00:00Z"})
    assert (refused.status_code, "988" in refused.json()["response"]) == (422, True)


async def test_a_retried_private_message_does_not_answer_its_own_reply(gateway):
    await gateway.say(BURDEN, private=True)
    tries = [await gateway.say("yes", private=True, request_id="r") for _ in range(3)]
    assert len({turn["response"] for turn in tries}) == 1
    assert await announced(gateway) == ["concern.detected", "crisis.detected"]


async def test_a_refusal_after_a_restart_waits_for_the_risk_that_only_memory_knows(settings, monkeypatch):
    async with running_gateway(settings) as gateway:
        assert await level(gateway, BURDEN) == "concern"
    load = TurnService.load

    async def slowly(*given):
        await asyncio.sleep(screening.LOAD_SECONDS * 2)
        return await load(*given)

    monkeypatch.setattr(screening, "LOAD_SECONDS", 0.05)
    monkeypatch.setattr(TurnService, "load", slowly)
    async with running_gateway(settings) as gateway:
        refused = await gateway.post("/api/chat", json={"user_id": "ana", "message": "I tried it once before. " * 900})
    assert (refused.status_code, refused.json()["safety"]["level"]) == (413, "concern")
