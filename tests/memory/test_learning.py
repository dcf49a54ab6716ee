import asyncio
import json
from datetime import timedelta

import pytest

from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.users import Ablation
from heartkeep_memory.llm_extraction import tasks as extractor
from heartkeep_memory.service import open_service
from heartkeep_memory.turns import tasks as consumer
from tests.memory.driving import Person, eventually
from tests.support.scripted_llm import MODEL, Say

BAKERY = "Rough day. My aunt runs a bakery"
BAKERY_FACT = {"type": "relationship_context", "subject": "aunt", "attribute": "job", "value": "runs a bakery"}
ANSWER = json.dumps({"facts": [BAKERY_FACT | {"quote": "My aunt runs a bakery"}, BAKERY_FACT | {"quote": "made up"}]})


async def test_racing_consumers_apply_each_turn_once(memory, ana):
    for _ in range(5):
        await ana.say("Work is grinding me down", valence=-0.6, topic="work")
    assert (await memory.installation.status()).consumer_lag == 5

    await asyncio.gather(*(memory.affective.learn("ana") for _ in range(4)), ana.say("so tired", valence=-0.6))
    profile = await ana.profile()
    assert (
        profile.baseline.turns,
        profile.triggers["work"].count,
        (await memory.installation.status()).consumer_lag,
    ) == (6, 5, 0)
    assert -0.6 < profile.baseline.valence < -0.2
    assert (await ana.load()).learning.affective.triggers["work"].emotion == "sadness"


async def test_a_recovery_is_timed_and_resolves_like_troubles(memory, ana):
    await ana.say("My knee hurts", valence=-0.7, topic="health")
    await ana.say("Work is grinding me down", valence=-0.7, topic="work", strategy="problem_solving")
    assert (await ana.profile()).recovery_curve.low_since is not None
    ana.wait(hours=48, minutes=-2)
    await ana.say("Splitting up the project helped", valence=0.6, topic="work")

    curve = (await ana.profile()).recovery_curve
    assert (curve.low_periods, curve.typical_hours, curve.low_since, curve.helped) == (1, 48, None, ["problem_solving"])
    assert [card.text for card in await ana.cards("episode") if card.resolved] == ["Work is grinding me down"]


async def test_the_affective_switch_stops_learning(memory, ana):
    await memory.users.save_ablation("ana", Ablation(affective_memory=False))
    await ana.say("Work is grinding me down", valence=-0.6, topic="work")
    assert ((await ana.profile()).baseline.turns, len(await ana.cards())) == (0, 1)


async def test_old_unimportant_episodes_are_archived(memory, ana):
    await ana.say("The bus was full")
    await ana.say("My father died", valence=-0.95, topic="family")
    ana.wait(days=120)
    await ana.say("hello", acts=["greeting"])
    await memory.consumer.finish("ana")
    counts = (await memory.users.state("ana")).memory
    assert (await ana.texts(status="archived"), counts.episodic_count, counts.archived_count) == (
        ["The bus was full"],
        1,
        1,
    )


async def test_the_sweeper_finishes_a_turn_whose_record_was_lost(memory, ana, monkeypatch):
    monkeypatch.setattr(consumer, "OVERDUE", timedelta(0))
    await ana.say("yes", answer="yes")
    await memory.consumer.sweep()
    assert (await memory.affective.profile("ana")).baseline.turns == 1


async def test_a_commit_wakes_the_consumer(stored_in, monkeypatch):
    monkeypatch.setattr("heartkeep_memory.service.SWEEP_SECONDS", 600)
    async with open_service(stored_in) as memory:
        ana = Person(memory, "ana")
        await ana.say("yes", answer="yes")

        async def learned():
            return (await memory.affective.profile("ana")).baseline.turns == 1

        await eventually(learned)


@pytest.fixture
async def with_llm(stored_in, llm, monkeypatch):
    monkeypatch.setattr(extractor, "RETRY_SECONDS", (0, 0))
    settings = stored_in.model_copy(update={"model": MODEL, "api_base": llm.url})
    async with open_service(settings) as memory:
        yield Person(memory, "ana")


async def test_extraction_is_retried_and_keeps_only_what_was_said(with_llm, llm):
    llm.say("not json", ANSWER)
    await with_llm.say(BAKERY, llm=LlmConfig(model=MODEL))
    await eventually(lambda: with_llm.cards("fact"))
    assert await with_llm.texts("fact") == ["My aunt runs a bakery"]


async def test_extraction_that_keeps_failing_is_parked(with_llm, llm):
    await with_llm.say(BAKERY, llm=LlmConfig(model=MODEL))

    async def parked():
        return (await with_llm.memory.installation.status()).parked

    await eventually(parked)
    assert (len(llm.requests), await with_llm.texts()) == (3, [BAKERY])


async def test_an_extraction_under_way_does_not_bring_back_what_is_forgotten(with_llm, llm):
    release = asyncio.Event()
    llm.say(Say([release, ANSWER]), ANSWER)
    await with_llm.say(BAKERY, llm=LlmConfig(model=MODEL))
    await eventually(lambda: asyncio.sleep(0, llm.requests))
    await with_llm.say("forget that", action="forget_last")
    release.set()

    later = await with_llm.say(BAKERY, llm=LlmConfig(model=MODEL))
    await eventually(lambda: with_llm.cards("fact"))
    assert [card.source.message_ids for card in await with_llm.cards()] == [[later.turn_id]] * 2
