"""Forgetting, erasing and restarting while an import is under way."""

import asyncio
from datetime import timedelta

import pytest

from heartkeep_gateway.importing import jobs
from tests.support.ana import ANA, card_with, cards, left_of, texts, transcript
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

    async def read(self, batch, before=None):
        if LAST in batch:
            self.reached.set()
            await self.resumed.wait()
        return await self._perception.read(batch, before)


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


async def test_an_import_whose_gateway_stopped_is_finished_later(settings, monkeypatch):
    async with running_gateway(settings, perception=["read"]) as gateway:
        assert (await gateway.post("/api/import", json=transcript("I took up rowing"))).status_code == 500
    monkeypatch.setattr(jobs, "SILENCE", timedelta(0))
    async with running_gateway(settings) as gateway:
        await jobs.finish_abandoned(gateway.backend)
        assert await texts(gateway, kind="episode") == ["I took up rowing"]


async def test_a_forget_while_the_file_is_being_checked_stops_that_users_import(gateway, monkeypatch):
    await gateway.say("I owe Brindlewick a lot")
    own_names = gateway.backend.memory.transfer.own_names

    async def overtaken(user_id):
        await gateway.say("forget about Brindlewick")
        return await own_names(user_id)

    monkeypatch.setattr(gateway.backend.memory.transfer, "own_names", overtaken)
    refused = await gateway.post("/api/import", json=transcript("Brindlewick wrote again"))
    assert (refused.status_code, await left_of(gateway, "brindlewick")) == (409, [])
