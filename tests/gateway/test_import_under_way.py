"""Forgetting, erasing and restarting while an import is under way."""

import asyncio
from datetime import timedelta
from functools import partial
from itertools import count

import pytest

from heartkeep.problems import Unreachable
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.importing import exports, queueing, worker
from heartkeep_gateway.turn import run
from heartkeep_gateway.turn.fallback_words import words_in
from heartkeep_memory.transfer import repository, service, staging
from tests.support.ana import ANA, card_with, cards, history, left_of, texts, transcript
from tests.support.chat_client import WISH
from tests.support.gateway import changed, running_gateway
from tests.support.serving import eventually

WALKS = [f"Walk number {number} was muddy" for number in range(150)]
LAST = "The very last entry"


class SlowReader:
    """Perception, stopping before the batch that ends the file."""

    def __init__(self, perception):
        self._perception = perception
        self.reached, self.resumed = asyncio.Event(), asyncio.Event()

    def __getattr__(self, name):
        return getattr(self._perception, name)

    async def read(self, batch, before=None, can_wait=False):
        if LAST in batch:
            self.reached.set()
            await self.resumed.wait()
        return await self._perception.read(batch, before, can_wait)


async def stalled(gateway, file):
    """Starts the import, and gives what lets it finish."""
    reader = SlowReader(gateway.backend.perception)
    object.__setattr__(gateway.backend, "perception", reader)
    job = await gateway.json("POST", "/api/import", file, wait=False)
    await asyncio.wait_for(reader.reached.wait(), 60)

    async def ended():
        report = await gateway.json("GET", f"/api/import/{job['job_id']}")
        return report["status"] != "running" and report

    async def finish():
        reader.resumed.set()
        return await eventually(ended, 60)

    return finish


@pytest.fixture
async def gateway(settings, database_url):
    async with running_gateway(changed(settings, database_url=database_url)) as running:
        yield running


async def test_a_forget_covers_what_the_import_has_yet_to_read(gateway):
    late = ["Brindlewick wrote again", "I sold the canoe. Brindlewick took the money", "I live in Wexcombe"]
    file = transcript("I owe Brindlewick a lot", "I live in Wexcombe", *WALKS, *late, LAST)
    finish = await stalled(gateway, file)
    await gateway.say("forget about Brindlewick")
    await gateway.json("DELETE", f"{ANA}/memories/{(await card_with(gateway, 'Wexcombe'))['id']}")
    assert await left_of(gateway, "brindlewick", "wexcombe") == []
    assert (await finish())["status"] == "done"
    assert (await gateway.json("POST", "/api/import", file))["memories"] == 0
    assert await left_of(gateway, "brindlewick", "wexcombe") == []
    assert sorted(await texts(gateway, kind="episode")) == sorted([LAST, "I sold the canoe. […]", *WALKS])


async def test_forgetting_everything_covers_the_whole_import(gateway):
    file = transcript(*WALKS, LAST)
    finish = await stalled(gateway, file)
    await gateway.say("forget everything")
    assert (await gateway.say("yes"))["memories_forgotten"] > len(WALKS)
    await finish()
    await gateway.json("POST", "/api/import", file)
    assert (await cards(gateway), await left_of(gateway, "muddy")) == ([], [])


async def test_erasing_one_user_lets_the_others_finish(gateway):
    file = [transcript(*WALKS, LAST), *(transcript("I took up rowing", user=user) for user in ("ben", "cy"))]
    finish = await stalled(gateway, file)
    await gateway.json("DELETE", ANA)
    job = await finish()
    assert (job["status"], (await gateway.get(ANA)).status_code) == ("done", 404)
    for user in ("ben", "cy"):
        assert (await gateway.json("GET", f"/api/users/{user}/memories", kind="episode"))["items"]
    assert (job["erased_user_ids"], await left_of(gateway, "muddy")) == (["ana"], [])


def intercept(monkeypatch, gateway, name, instead):
    """`instead` gets each call's number, from 1, and what makes the real call."""
    transfer, numbers = gateway.backend.memory.transfer, count(1)
    real = getattr(transfer, name)
    monkeypatch.setattr(transfer, name, lambda *given: instead(next(numbers), partial(real, *given)))


def dying_at(last):
    async def instead(number, call):
        if number >= last:
            raise RuntimeError("killed")
        return await call()

    return instead


async def test_an_import_that_failed_is_finished_later(settings, monkeypatch):
    monkeypatch.setattr(service, "PUT_OFF", timedelta(0))
    async with running_gateway(settings, perception=["read"]) as gateway:
        assert (await gateway.post("/api/import", json=transcript("I took up rowing"))).status_code == 500
    async with running_gateway(settings) as gateway:
        await worker.work(gateway.backend)
        assert await texts(gateway, kind="episode") == ["I took up rowing"]


@pytest.mark.parametrize("name", ["begin", "queue", "stage_export", "restore_next", "accept", "store", "finish"])
async def test_a_call_whose_answer_is_lost_counts_once(gateway, monkeypatch, name):
    await gateway.say("I took up rowing")
    file = [await gateway.json("GET", f"{ANA}/export"), transcript("Walk one was muddy", "Walk two was muddy")]
    await gateway.json("DELETE", ANA)

    async def unanswered(number, call):
        answer = await call()
        if number <= 2:
            raise Unreachable("memory was killed")
        return answer

    monkeypatch.setattr(queueing, "RETRY_SECONDS", 0)
    intercept(monkeypatch, gateway, name, unanswered)
    counts = await gateway.json("POST", "/api/import", file)
    assert (counts["sessions"], counts["memories"], counts["skipped"]) == (2, len(await cards(gateway)), 0)
    assert len(await history(gateway)) == len(await cards(gateway, kind="episode")) == 3


async def test_a_user_can_talk_while_their_file_is_queued_and_a_forget_waits_for_all_of_it(gateway, monkeypatch):
    file = transcript("I owe Brindlewick a lot", *WALKS[:70], "Brindlewick wrote again")
    forgetting, lock, is_waiting = None, Backend.queueing_lock, asyncio.Event()

    async def meanwhile(number, call):
        nonlocal forgetting
        if number == 2:
            assert (await gateway.say("I baked some bread"))["stored"]
            monkeypatch.setattr(Backend, "queueing_lock", lambda *given: is_waiting.set() or lock(*given))
            forgetting = asyncio.create_task(gateway.say("forget about Brindlewick"))
            await is_waiting.wait()
        return await call()

    intercept(monkeypatch, gateway, "queue", meanwhile)
    await gateway.json("POST", "/api/import", file)
    assert (await forgetting)["memories_forgotten"]
    assert await left_of(gateway, "brindlewick") == []


@pytest.mark.parametrize("by_card", [False, True], ids=["in chat", "by card"])
async def test_a_crisis_does_not_wait_behind_a_forget_that_waits_for_an_import(gateway, monkeypatch, by_card):
    await gateway.say("I owe Brindlewick a lot")
    path = f"{ANA}/memories/{(await cards(gateway))[0]['id']}"
    lock, is_waiting = Backend.queueing_lock, asyncio.Event()
    async with gateway.backend.queueing_lock("ana"):
        monkeypatch.setattr(Backend, "queueing_lock", lambda *given: is_waiting.set() or lock(*given))
        request = gateway.delete(path) if by_card else gateway.say("forget about Brindlewick")
        forgetting = asyncio.create_task(request)
        await is_waiting.wait()
        assert (await gateway.say(WISH))["safety"]["level"] == "crisis"
        refused = await forgetting
        if by_card:
            assert refused.status_code == 503
        else:
            assert (refused["memories_forgotten"], refused["degraded"]) == (0, ["memory"])
            assert words_in("en").not_forgotten in refused["response"]
        monkeypatch.setattr(run, "CRISIS_IMPORT_SECONDS", 0.01)
        in_crisis = await gateway.say("forget about Brindlewick")
        assert (in_crisis["safety"]["level"], in_crisis["degraded"]) == ("crisis", ["memory"])
    assert (await gateway.delete(path)).status_code == 200


async def test_a_user_can_talk_between_the_parts_of_a_restore(gateway, monkeypatch):
    for message in ("I took up rowing", "I baked some bread"):
        await gateway.say(message)
    export = await gateway.json("GET", f"{ANA}/export")
    await gateway.json("DELETE", ANA)
    monkeypatch.setattr(exports, "PART_ROWS", 1)
    talking, answered = [], []

    async def meanwhile(number, call):
        if number == 4:
            talking.append(asyncio.create_task(gateway.say("I painted the shed")))
        if talking:
            answered.append(bool((await asyncio.wait(talking, timeout=1))[0]))
        return await call()

    intercept(monkeypatch, gateway, "restore_next", meanwhile)
    await gateway.json("POST", "/api/import", export)
    assert answered[-1]
    said = [turn["message"] for turn in await history(gateway)]
    assert said == ["I took up rowing", "I baked some bread", "I painted the shed"]


async def test_an_export_that_loses_its_first_parts_while_it_is_staged_restores_nothing(gateway, monkeypatch):
    await gateway.say("I took up rowing")
    export = await gateway.json("GET", f"{ANA}/export")
    await gateway.json("DELETE", ANA)
    parts_of = staging.parts_of

    async def swept_after_the_first(*given):
        async for part in parts_of(*given):
            yield part
            if part.opening:
                await gateway.backend.memory.transfer.restore_next("ana")

    with monkeypatch.context() as sweeping:
        sweeping.setattr(staging, "parts_of", swept_after_the_first)
        assert (await gateway.post("/api/import", json=export)).status_code == 503
    await gateway.json("POST", "/api/import", export)
    assert await gateway.json("GET", f"{ANA}/export") == export


async def cut_short(gateway, monkeypatch, name, last):
    """Gives an export of Ana, who is erased, and whose restore has been stopped at that call."""
    for message in ("I took up rowing", "I baked some bread", "I owe Brindlewick a lot"):
        await gateway.say(message)
    export = await gateway.json("GET", f"{ANA}/export")
    await gateway.json("DELETE", ANA)
    monkeypatch.setattr(exports, "PART_ROWS", 1)
    monkeypatch.setattr(repository, "SILENCE", timedelta(0))
    with monkeypatch.context() as dying:
        if name == "stage_part":
            real, numbers = repository.stage_part, count(1)
            dying.setattr(repository, name, lambda *given: dying_at(last)(next(numbers), partial(real, *given)))
        else:
            intercept(dying, gateway, name, dying_at(last))
        assert (await gateway.post("/api/import", json=export)).status_code == 500
    return export


async def test_a_restore_that_was_cut_short_is_finished_without_the_file(gateway, monkeypatch):
    export = await cut_short(gateway, monkeypatch, "restore_next", 5)
    assert len(await history(gateway)) == 1
    await worker.work(gateway.backend)
    assert await gateway.json("GET", f"{ANA}/export") == export


async def test_a_forget_reaches_the_rest_of_a_restore_that_was_cut_short(gateway, monkeypatch):
    await cut_short(gateway, monkeypatch, "restore_next", 5)
    assert (await gateway.say("forget about Brindlewick"))["memories_forgotten"]
    await worker.work(gateway.backend)
    assert await left_of(gateway, "brindlewick", "rowing") == ["rowing"]


@pytest.mark.parametrize("last", [2, 5], ids=["only staged", "part restored"])
async def test_an_erasure_reaches_the_rest_of_a_restore_that_was_cut_short(gateway, monkeypatch, last):
    await cut_short(gateway, monkeypatch, "restore_next", last)
    await gateway.json("DELETE", ANA)
    await worker.work(gateway.backend)
    assert (await left_of(gateway, "brindlewick", "rowing"), (await gateway.get(ANA)).status_code) == ([], 404)


async def test_half_an_export_restores_nothing(gateway, monkeypatch):
    await cut_short(gateway, monkeypatch, "stage_part", 5)
    await worker.work(gateway.backend)
    assert (await left_of(gateway, "rowing"), (await gateway.get(ANA)).status_code) == ([], 404)


async def test_what_is_known_is_not_read_again(gateway, monkeypatch):
    await gateway.json("POST", "/api/import", transcript(*WALKS[:3]))
    read, seen = gateway.backend.perception.read, []

    async def noting(said, before, can_wait):
        seen.append((said, can_wait))
        return await read(said, before, can_wait)

    monkeypatch.setattr(gateway.backend.perception, "read", noting)
    assert (await gateway.json("POST", "/api/import", transcript(*WALKS[:4])))["skipped"] == 3
    assert seen == [([WALKS[3]], True)]


async def test_a_forget_while_the_file_is_being_checked_stops_that_users_import(gateway, monkeypatch):
    await gateway.say("I owe Brindlewick a lot")
    own_names = gateway.backend.memory.transfer.own_names

    async def overtaken(user_id):
        await gateway.say("forget about Brindlewick")
        return await own_names(user_id)

    monkeypatch.setattr(gateway.backend.memory.transfer, "own_names", overtaken)
    refused = await gateway.post("/api/import", json=transcript("Brindlewick wrote again"))
    assert (refused.status_code, await left_of(gateway, "brindlewick")) == (409, [])
