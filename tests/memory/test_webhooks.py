"""The queue and its sender, on both databases, with a real receiver and a clock that the test moves."""

import asyncio
import base64
from contextlib import asynccontextmanager
from datetime import timedelta
from itertools import pairwise

import pytest
from prometheus_client import REGISTRY

from heartkeep.contracts.base import utc_now
from heartkeep.runtime.background import running
from heartkeep_memory.service import open_memory
from heartkeep_memory.storage.database import open_database
from heartkeep_memory.webhooks.lanes import LANES, OTHER, RISK
from heartkeep_memory.webhooks.receiver import open_receiver
from heartkeep_memory.webhooks.service import WebhookService
from heartkeep_memory.webhooks.tasks import CLAIM
from tests.memory.driving import Person, every_row
from tests.support.gateway import changed
from tests.support.serving import eventually
from tests.support.webhook_receiver import SECRET

FAR_AHEAD = utc_now() + timedelta(days=365)


class Clock:
    now = None

    def __call__(self):
        return self.now or utc_now()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def hooked(stored_in, receiver):
    return changed(stored_in, webhook_url=receiver.url, webhook_secret=SECRET)


@pytest.fixture
async def memory(hooked):
    async with open_memory(hooked) as memory:
        yield memory


@asynccontextmanager
async def replica(settings, clock):
    """Another process's part in sending, with connections of its own."""
    async with open_database(settings) as database, open_receiver(settings) as receiver:
        yield WebhookService(database, receiver, settings.webhook_events, clock)


@pytest.fixture
async def hooks(memory, hooked, clock):
    async with replica(hooked, clock) as hooks:
        yield hooks


async def announce(memory, *kinds, user="ana"):
    async with memory.store.transaction(user) as transaction:
        for kind in kinds:
            transaction.announce(kind, utc_now())


async def send_due(hooks):
    for lane in LANES:
        while batch := await hooks.sender.claim(lane):
            await hooks.sender.send(lane, batch)


async def until(check):
    async def checked():
        return check()

    await eventually(checked)


async def queued(memory):
    return (await every_row(memory))["webhooks"]


async def gauges(hooks, lane):
    await hooks.measure()
    names = ("heartkeep_webhook_backlog", "heartkeep_webhook_lag_seconds")
    return tuple(round(REGISTRY.get_sample_value(name, {"lane": lane.name})) for name in names)


async def test_each_event_of_the_stream_is_sent_once_as_its_json(memory, hooks, receiver, ana):
    await ana.tell("My sister is Maren", "name", "Maren")
    await send_due(hooks)
    await send_due(hooks)
    streamed = [event.model_dump(mode="json", exclude_none=True) for _, event in await memory.events.read("0", 0)]
    assert {event["type"] for event in streamed} == {"turn.completed", "memory.saved"}
    assert sorted(receiver.tried, key=streamed.index) == sorted(receiver.accepted, key=streamed.index) == streamed
    assert await queued(memory) == []


async def test_a_transaction_that_fails_sends_nothing(memory):
    @asynccontextmanager
    async def failing(_):
        raise ArithmeticError
        yield

    memory.store.followers.append(failing)
    with pytest.raises(ArithmeticError):
        await announce(memory, "crisis.detected")
    assert await queued(memory) == []


async def test_a_receiver_that_is_down_for_an_hour_gets_everything_afterwards(memory, hooks, receiver, clock):
    """The hour ends now, because the receiver checks a signature's time against the real clock."""
    await announce(memory, "crisis.detected", "turn.completed")
    end = utc_now()
    clock.now, receiver.answer = end - timedelta(hours=1), lambda _: 503
    while clock.now < end:
        await send_due(hooks)
        await memory.events.trim(FAR_AHEAD)
        await hooks.trim(FAR_AHEAD)
        clock.now += timedelta(seconds=30)

    def waits(kind):
        tries = zip(receiver.tried, receiver.headers, strict=True)
        times = [int(headers["webhook-timestamp"]) for event, headers in tries if event["type"] == kind]
        return [later - earlier for earlier, later in pairwise(times)]

    assert waits("crisis.detected") == [30] * 4 + [60] * 57
    assert waits("turn.completed") == [30] * 4 + [60, 90, 150, 270, 540, 600, 600, 600]
    assert await memory.events.read("0", 0) == []

    receiver.answer = lambda _: 200
    clock.now += timedelta(minutes=1)
    await send_due(hooks)
    assert receiver.types() == ["crisis.detected", "turn.completed"]
    assert len({headers["webhook-id"] for headers in receiver.headers}) == 2


def test_the_wait_doubles_up_to_its_limit_however_long_the_outage():
    assert [RISK.wait_after(failures).seconds for failures in (1, 2, 3, 6, 10**6)] == [2, 4, 8, 60, 60]


async def test_what_a_dead_replica_had_claimed_is_sent_by_another(memory, hooks, receiver, clock):
    await announce(memory, "crisis.detected")
    clock.now = utc_now()
    assert await hooks.sender.claim(RISK)
    await send_due(hooks)
    assert receiver.tried == []
    clock.now += CLAIM
    await send_due(hooks)
    assert receiver.types() == ["crisis.detected"]


async def test_replicas_share_the_work_and_send_nothing_twice(memory, hooks, hooked, receiver, clock):
    clock.now = utc_now()
    await announce(memory, *["crisis.detected"] * 20, *["turn.completed"] * 100)
    async with replica(hooked, clock) as second, replica(hooked, clock) as third:
        await asyncio.gather(*map(send_due, (hooks, second, third)))
    assert len(receiver.tried) == len(receiver.types()) == 120


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_an_event_that_commits_after_a_later_one_is_not_passed_over(memory, hooks, receiver):
    @asynccontextmanager
    async def overtaken(transaction):
        if transaction.user_id == "ana":
            await announce(memory, "crisis.detected", user="ben")
            await send_due(hooks)
        yield

    memory.store.followers.append(overtaken)
    await announce(memory, "crisis.detected")
    await send_due(hooks)
    assert [event["user_id"] for event in receiver.accepted] == ["ben", "ana"]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_a_sender_never_waits_for_an_erasure(memory, hooks, receiver, ana):
    @asynccontextmanager
    async def settling(_):
        await hooks.sender.send(RISK, batch)
        yield

    await announce(memory, "crisis.detected")
    batch, receiver.answer = await hooks.sender.claim(RISK), lambda _: 500
    memory.store.followers.append(settling)
    await ana.erase()
    assert [row[2] for row in await queued(memory)] == ["user.erased"]


async def test_a_crisis_waits_for_no_backlog_and_no_event_that_hangs(memory, hooks, receiver, clock, ana, monkeypatch):
    monkeypatch.setattr("heartkeep_memory.webhooks.receiver.ANSWER_SECONDS", None)
    clock.now = utc_now()
    receiver.answer = lambda event: 204 if event["user_id"] == "ben" else receiver.hang(event)
    await announce(memory, "crisis.detected", *["turn.completed"] * 100)
    async with running(*map(hooks.sender.run, LANES)):
        await until(lambda: len(receiver.tried) == 1 + OTHER.batch)
        assert await ana.say("The receiver holds no transaction open")
        await announce(memory, "crisis.detected", user="ben")
        await until(lambda: receiver.accepted)
        assert receiver.types() == receiver.types("ben") == ["crisis.detected"]
        receiver.released.set()
        await until(lambda: receiver.types("ana").count("turn.completed") == 101)


async def test_a_first_try_goes_before_every_retry(memory, hooks, receiver, clock):
    clock.now, receiver.answer = utc_now(), lambda _: 400
    await announce(memory, *["concern.detected"] * 3)
    await send_due(hooks)
    clock.now += timedelta(hours=1)
    await announce(memory, "crisis.detected")
    assert [one.event["type"] for one in await hooks.sender.claim(RISK)] == ["crisis.detected"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(307, "status 307, and redirects are not followed"), (410, "status 410"), (None, "RemoteProtocolError")],
)
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_anything_but_2xx_is_a_failure_with_a_cause(memory, hooks, receiver, clock, caplog, answer, cause):
    clock.now, receiver.answer = utc_now(), lambda _: answer
    await announce(memory, "crisis.detected")
    await send_due(hooks)
    assert len(receiver.tried) == len(await queued(memory)) == 1
    assert cause in caplog.text


async def test_a_receiver_that_never_answers_is_given_up_on(settings, receiver, monkeypatch):
    monkeypatch.setattr("heartkeep_memory.webhooks.receiver.ANSWER_SECONDS", 0.05)
    receiver.answer = receiver.hang
    async with open_receiver(changed(settings, webhook_url=receiver.url, webhook_secret=SECRET)) as called:
        assert await called.post({"event_id": "1"}, utc_now()) == "no answer (TimeoutError)"


async def test_the_urls_credentials_are_sent_as_basic_authentication(settings, receiver):
    url = receiver.url.replace("//", "//me:hunter2@")
    async with open_receiver(changed(settings, webhook_url=url, webhook_secret=SECRET)) as called:
        assert await called.post({"event_id": "1"}, utc_now()) is None
    assert receiver.headers[0]["authorization"] == f"Basic {base64.b64encode(b'me:hunter2').decode()}"


async def test_an_erasure_drops_what_waits_for_that_user_and_is_itself_sent(memory, hooks, receiver, ana):
    await ana.say("I baked some bread")
    await Person(memory, "ana/wren").say("I told only you")
    await announce(memory, "turn.completed", user="ben")
    await ana.erase()
    await send_due(hooks)
    assert (receiver.types("ana"), receiver.types("ben")) == (["user.erased"], ["turn.completed"])


async def test_only_listed_events_are_sent_and_none_from_before_webhooks_were_on(stored_in, hooked, receiver):
    async with open_memory(stored_in) as memory:
        await announce(memory, "crisis.detected", user="before")
    async with open_memory(changed(hooked, webhook_events="crisis.detected, user.erased")) as memory:
        await announce(memory, "turn.completed", "crisis.detected")
        await send_due(memory.webhooks)
        assert await queued(memory) == []
    assert [(event["user_id"], event["type"]) for event in receiver.tried] == [("ana", "crisis.detected")]


async def test_what_waits_when_webhooks_are_turned_off_is_erased_or_expires(stored_in, hooked):
    async with open_memory(hooked) as memory:
        for user in ("ana", "ben"):
            await announce(memory, "crisis.detected", user=user)
    async with open_memory(stored_in) as memory:
        await Person(memory, "ana").erase()
        await memory.webhooks.trim(utc_now() - timedelta(days=7))
        assert [row[1] for row in await queued(memory)] == ["ben"]
        await memory.webhooks.trim(FAR_AHEAD)
        assert await queued(memory) == []


async def test_the_gauges_follow_each_lanes_oldest_event(memory, hooks, clock):
    await announce(memory, "crisis.detected", "risk.cleared")
    clock.now = utc_now() + timedelta(hours=1)
    (count, lag), other = await gauges(hooks, RISK), await gauges(hooks, OTHER)
    assert (count, lag // 3600, other) == (2, 1, (0, 0))
    clock.now = None
    await send_due(hooks)
    assert await gauges(hooks, RISK) == (0, 0)
