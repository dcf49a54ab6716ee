import asyncio
from datetime import timedelta

from heartkeep.contracts.users import Ablation
from heartkeep_memory.service import open_service
from heartkeep_memory.turns import tasks as consumer
from tests.memory.driving import Person, eventually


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


async def test_a_dip_within_a_sitting_and_a_low_that_ended_unseen_are_no_timed_recoveries(ana):
    for hours, timed, typical in ((24 * 30, 0, None), (48, 1, 48), (0, 1, 24), (48, 2, 48)):
        await ana.say("Work is grinding me down", valence=-0.7, topic="work")
        ana.wait(hours=hours)
        await ana.say("Work is good again", valence=0.6, topic="work")
        curve = (await ana.profile()).recovery_curve
        assert (curve.timed_periods, curve.typical_hours and round(curve.typical_hours)) == (timed, typical)
    assert curve.low_periods == 4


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
