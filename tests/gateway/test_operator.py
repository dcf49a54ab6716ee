import asyncio
from datetime import UTC, datetime

import pytest

from heartkeep import AsyncClient
from heartkeep_gateway.app import warn_of_a_saved_model
from heartkeep_gateway.scheduler import send_check_ins
from tests.support.gateway import changed, running_gateway


@pytest.mark.parametrize(
    ("scenario", "levels"),
    [("work_stress", {"none"}), ("recovery", {"none"}), ("crisis", {"none", "concern", "crisis"})],
)
async def test_a_demo_really_runs_and_leaves_no_trace(gateway, scenario, levels):
    turns = (await gateway.json("POST", "/api/demo", {"scenario": scenario}))["turns"]
    assert [turn["state"]["turn"] for turn in turns] == list(range(1, len(turns) + 1))
    assert {turn["safety"]["level"] for turn in turns} == levels
    status = await gateway.json("GET", "/api/status")
    assert (status["total_turns"], status["crisis_referrals"], await gateway.published()) == (0, {}, [])


async def test_the_model_and_effort_change_at_once_and_outlast_a_restart(llm, llm_settings):
    settings = changed(llm_settings, models=["openai/other"], llm_extraction=False)
    async with running_gateway(settings) as gateway:
        for refused in ({"model": "openai/unlisted"}, {"api_base": "http://127.0.0.1:1"}, {"api_key": "k"}):
            assert (await gateway.post("/api/config", json=refused)).status_code == 422
        await gateway.json("POST", "/api/config", {"model": "openai/other"})
        await gateway.json("POST", "/api/reasoning", {"effort": "low"})
    async with running_gateway(settings) as gateway:
        assert (await gateway.say("I had a bad day"))["generator"] == "openai/other"
        assert (llm.requests[0]["model"], llm.requests[0]["reasoning_effort"]) == ("other", "low")
        await gateway.json("POST", "/api/config", {"model": "builtin"})
        assert (await gateway.say("And a bad night"))["generator"] == "builtin"


async def test_only_what_was_changed_outranks_later_settings(settings, llm_settings, caplog):
    async with running_gateway(settings) as gateway:
        await gateway.json("POST", "/api/config", {"model": "builtin", "effort": "low"})
    async with running_gateway(changed(llm_settings, llm_judge=True, llm_extraction=False)) as gateway:
        config = await gateway.json("GET", "/api/config")
        assert (config["model"], config["judge"], config["effort"]) == (llm_settings.model, True, "low")
        assert (await gateway.say("I had a bad day"))["generator"] == llm_settings.model
        await warn_of_a_saved_model(gateway.backend)
        assert "outranks" not in caplog.text
        await gateway.json("POST", "/api/config", {"model": "builtin"})
    async with running_gateway(llm_settings) as gateway:
        assert (await gateway.json("GET", "/api/config"))["model"] is None
        await warn_of_a_saved_model(gateway.backend)
        assert "outranks HEARTKEEP_MODEL: the built-in composer" in caplog.text


async def test_events_can_be_followed_and_resumed_and_hold_no_words(gateway):
    await gateway.say("My cat is called Zanzibar")
    async with AsyncClient(gateway.url) as client:
        following = client.events(after="0")
        first_id, first = await anext(following)
        _, second = await anext(following)
        resumed = client.events(after=first_id)
        assert (first.type, second.type) == ("turn.completed", "memory.saved")
        assert (await anext(resumed))[1] == second
        await asyncio.gather(following.aclose(), resumed.aclose())
    assert "Zanzibar" not in str(await gateway.published())


async def test_a_referral_is_counted_once_and_survives_erasure(gateway):
    for message in ("I keep thinking about suicide", "no", "I just feel hopeless"):
        await gateway.say(message)
    assert [event.type for event in await gateway.published()].count("crisis.detected") == 1
    await gateway.json("DELETE", "/api/users/ana")
    assert [event.type for event in await gateway.published()] == ["user.erased"]
    assert list((await gateway.json("GET", "/api/status"))["crisis_referrals"].values()) == [1]
    assert (await gateway.say("Hello"))["safety"]["level"] == "none"


async def test_a_check_in_is_announced_once_however_often_the_scheduler_runs(gateway):
    await gateway.json("PATCH", "/api/users/ana", {"check_ins": True})
    await gateway.say("I'm anxious about the hearing next week", at="2026-03-01T12:00:00Z")
    await asyncio.gather(*(send_check_ins(gateway.backend, datetime(2026, 3, 10, 15, tzinfo=UTC)) for _ in range(3)))
    [due] = [event for event in await gateway.published() if event.type == "checkin.due"]
    assert (await gateway.json("GET", f"/api/users/ana/check-ins/{due.checkin_id}"))["copy"]


async def test_changes_to_the_config_made_at_once_all_count(settings, database_url):
    async with running_gateway(changed(settings, database_url=database_url)) as gateway:
        for on in (True, False) * 8:
            jobs = ("judge", "shadow", "perception")
            await asyncio.gather(*(gateway.json("POST", "/api/config", {job: on}) for job in jobs))
            config = await gateway.json("GET", "/api/config")
            assert [config[job] for job in jobs] == [on] * 3
