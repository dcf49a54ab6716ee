import re

from prometheus_client.parser import text_string_to_metric_families

from deploy.stack.compose import CHECKOUT
from heartkeep_memory.affective import learning
from tests.support.gateway import running_gateway
from tests.support.scripted_llm import MODEL, Say
from tests.support.serving import eventually


async def metric(gateway, name, **labels):
    families = text_string_to_metric_families((await gateway.get("/metrics")).text)
    samples = (sample for family in families for sample in family.samples)
    return sum(sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items())


async def reaches(gateway, name, value):
    async def check():
        return await metric(gateway, name) == value

    await eventually(check)


async def test_stage_times_tokens_and_degraded_turns_are_counted(llm, llm_settings):
    async def counts():
        return [
            await metric(gateway, "heartkeep_stage_seconds_count", stage="total"),
            await metric(gateway, "heartkeep_stage_seconds_count", stage="commit"),
            await metric(gateway, "heartkeep_llm_tokens_total", model=MODEL, kind="prompt"),
            await metric(gateway, "heartkeep_llm_tokens_total", model=MODEL, kind="completion"),
            await metric(gateway, "heartkeep_degraded_turns_total", part="llm"),
        ]

    async with running_gateway(llm_settings.model_copy(update={"llm_extraction": False})) as gateway:
        before = await counts()
        assert (await gateway.say("Today was long and I feel worn out"))["degraded"] == []
        llm.default = Say([], status=400)
        assert (await gateway.say("And tomorrow looks no better"))["degraded"] == ["llm"]
        assert [now - then for now, then in zip(await counts(), before, strict=True)] == [2, 2, 10, 5, 1]


async def test_lag_rises_while_the_consumer_is_stuck_and_falls_after(gateway, monkeypatch):
    async def stuck(_):
        return False

    with monkeypatch.context() as patch:
        patch.setattr(learning, "learn", stuck)
        await gateway.say("I feel flat today")
        await gateway.say("I feel nervous too")
        await reaches(gateway, "heartkeep_consumer_lag", 2)
    await reaches(gateway, "heartkeep_consumer_lag", 0)


async def test_a_turn_that_cannot_be_applied_shows_as_parked(settings, monkeypatch):
    def unfoldable(*_):
        raise ArithmeticError

    monkeypatch.setattr(learning, "fold", unfoldable)
    monkeypatch.setattr("heartkeep_memory.service.POPULATION_SECONDS", 0.05)
    async with running_gateway(settings) as gateway:
        await reaches(gateway, "heartkeep_parked_turns", 0)
        await gateway.say("I feel so sad and alone today")
        await reaches(gateway, "heartkeep_parked_turns", 1)


async def test_the_manual_names_exactly_the_metrics_that_exist(gateway):
    served = re.findall(r"^# TYPE (heartkeep_\w+)", (await gateway.get("/metrics")).text, re.MULTILINE)
    documented = re.findall(r"^\| `(heartkeep_\w+)`", (CHECKOUT / "docs/operations.md").read_text(), re.MULTILINE)
    assert set(documented) == {name for name in served if not name.endswith("_created")}
