"""The short fault run and a few kills, and proof that their checks can fail."""

import asyncio
import copy
from random import Random

import pytest

from benchmarks import kills
from benchmarks.fault_checks import violations
from benchmarks.fault_load import Told
from benchmarks.fault_targets import Serve, llm_faults, serve_target, stack_target, using
from benchmarks.faults import behave, run
from benchmarks.kill_checks import KILL_CHECKS, WEBHOOK_CHECKS
from heartkeep_memory.affective.learning import Felt
from heartkeep_memory.affective.tier import fold
from heartkeep_memory.retrieval import INDEX_FOLDER
from heartkeep_memory.storage.records import Tier
from tests.stack.driving import say
from tests.support.webhook_receiver import webhook_receiver


def run_on(stack, trial, receiver=None, **options):
    try:
        return asyncio.run(trial(stack_target(stack, receiver), **options))
    finally:
        if not stack.process("memory").running:
            stack.process("memory").start()


@pytest.fixture(scope="module")
def outcome(stack):
    return run_on(stack, run, seed=7, seconds=0.3)


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    with webhook_receiver() as receiver:
        serve = Serve(tmp_path_factory.mktemp("kills"), receiver.environment)
        try:
            serve.start()
            return asyncio.run(kills.run(serve_target(serve, receiver), seed=7, count=2, log=print))
        finally:
            serve.stop()


def test_every_promise_holds_when_each_part_of_the_stack_is_killed_under_load(outcome):
    assert violations(outcome.ledger, outcome.evidence) == {}
    assert outcome.during["memory is killed"]["retries"] and outcome.during["Postgres is killed"]["retries"]
    assert outcome.ledger.forgotten and outcome.ledger.erased


async def test_every_promise_holds_when_serve_is_killed_and_the_llm_misbehaves(tmp_path, llm):
    behave(llm)
    serve = Serve(tmp_path, using(llm))
    target = serve_target(serve)
    target.faults |= llm_faults(llm, Random(7))
    try:
        await asyncio.to_thread(serve.start)
        outcome = await run(target, seed=7, seconds=1)
    finally:
        serve.stop()
    assert violations(outcome.ledger, outcome.evidence) == {}
    assert outcome.during["serve is killed"]["retries"]
    assert sum(counts["degraded"] for name, counts in outcome.during.items() if "LLM" in name)


def test_no_turn_risk_or_event_is_lost_when_serve_is_killed_within_requests(killed):
    assert violations(killed.ledger, killed.evidence, KILL_CHECKS + WEBHOOK_CHECKS) == {}
    assert any(kill.cut_off for kill in killed.kills)


def test_no_turn_risk_or_event_is_lost_when_the_gateway_and_memory_are_killed_within_requests(stack, stacks_receiver):
    killed = run_on(stack, kills.run, stacks_receiver, seed=8, count=3, log=print)
    assert violations(killed.ledger, killed.evidence, KILL_CHECKS + WEBHOOK_CHECKS) == {}
    assert any(kill.cut_off for kill in killed.kills)


def lose_a_turn(ledger, evidence, user):
    evidence.tables["turns"].remove(evidence.turns_of(user)[-1])


def store_a_turn_twice(ledger, evidence, user):
    last = evidence.turns_of(user)[-1]
    evidence.tables["turns"].append(last | {"number": last["number"] + 1})


def swap_two_turns(ledger, evidence, user):
    first, second, *_ = evidence.turns_of(user)
    first["number"], second["number"] = second["number"], first["number"]


def show_a_turn_twice(ledger, evidence, user):
    evidence.shown.histories[user] += evidence.shown.histories[user][-1:]


def feel_a_turn_twice(ledger, evidence, user):
    row, first = evidence.user(user), evidence.turns_of(user)[0]
    again = Felt.model_validate({name: first[name] for name in Felt.model_fields})
    row["affective"] = fold(Tier.model_validate(row["affective"]), again).model_dump(mode="json")


def count_a_reward_twice(ledger, evidence, user):
    evidence.shown.profiles[user]["strategies"].setdefault("active_listening", {"uses": 0})["uses"] += 1


def lose_feedback(ledger, evidence, user):
    ledger.said[user][0].helpful = True
    evidence.turns_of(user)[0].update(context="any", reward=0.5)


def lose_a_vector(ledger, evidence, user):
    evidence.points.pop()


def keep_a_stray_vector(ledger, evidence, user):
    evidence.points.add(1)


def bring_a_secret_back(ledger, evidence, user):
    evidence.tables["cards"][0]["text"] += min(ledger.forgotten).upper()


def leave_a_secret_in(place):
    def tamper(ledger, evidence, user):
        evidence.files[next(name for name in evidence.files if place in name)] += min(ledger.forgotten).encode()

    return pytest.param(tamper, "stays_forgotten", id=f"leave_a_secret_in_{place}")


def bring_a_user_back(ledger, evidence, user):
    evidence.tables["users"].append(evidence.user(user) | {"id": min(ledger.erased)})


@pytest.mark.parametrize(
    ("tamper", "check"),
    [
        (lose_a_turn, "stored_once"),
        (store_a_turn_twice, "stored_once"),
        (swap_two_turns, "stored_once"),
        (show_a_turn_twice, "shown_once"),
        (feel_a_turn_twice, "felt_once"),
        (count_a_reward_twice, "rewarded_once"),
        (lose_feedback, "rewarded_once"),
        (lose_a_vector, "index_agrees"),
        (keep_a_stray_vector, "index_agrees"),
        (bring_a_secret_back, "stays_forgotten"),
        *map(leave_a_secret_in, ["memory-1.log", "appendonly.aof", INDEX_FOLDER]),
        (bring_a_user_back, "stays_forgotten"),
    ],
)
def test_a_tampered_result_fails_its_check(outcome, tamper, check):
    ledger, evidence = copy.deepcopy((outcome.ledger, outcome.evidence))
    tamper(ledger, evidence, max(ledger.said))
    assert check in violations(ledger, evidence)


def failed_checks(ledger, evidence):
    return list(violations(ledger, evidence, KILL_CHECKS))


@pytest.mark.parametrize("copies", [0, 2])
@pytest.mark.parametrize(
    ("kind", "check"),
    [
        ("turn.completed", "turns_announced_once"),
        ("memory.saved", "cards_announced_once"),
        ("memory.forgotten", "forgets_announced_once"),
        ("concern.detected", "risk_announced_once"),
        ("crisis.detected", "risk_announced_once"),
        ("risk.cleared", "risk_announced_once"),
        ("review.opened", "reviewed_once"),
        ("user.erased", "erasures_announced_alone"),
    ],
)
def test_a_lost_or_doubled_event_fails_its_check(killed, kind, check, copies):
    ledger, evidence = copy.deepcopy((killed.ledger, killed.evidence))
    events = evidence.shown.events
    place = [event["type"] for event in events].index(kind)
    events[place : place + 1] = [events[place]] * copies
    assert failed_checks(ledger, evidence) == [check]


@pytest.mark.parametrize("copies", [0, 2])
def test_a_lost_or_doubled_review_fails_its_check(killed, copies):
    ledger, evidence = copy.deepcopy((killed.ledger, killed.evidence))
    evidence.tables["reviews"][:1] *= copies
    assert failed_checks(ledger, evidence) == ["reviewed_once"]


def test_a_lost_crisis_webhook_fails_both_its_checks(killed):
    ledger, evidence = copy.deepcopy((killed.ledger, killed.evidence))
    evidence.webhooks = [event for event in evidence.webhooks if event["type"] != "crisis.detected"]
    assert list(violations(ledger, evidence, WEBHOOK_CHECKS)) == [check.__name__ for check in WEBHOOK_CHECKS]


def test_an_event_that_outlasts_an_erasure_fails_its_check(killed):
    ledger, evidence = copy.deepcopy((killed.ledger, killed.evidence))
    evidence.shown.events.insert(0, {"type": "turn.completed", "user_id": min(ledger.erased)})
    assert failed_checks(ledger, evidence) == ["erasures_announced_alone"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("crisis", Told("none", "holds", kills=1)),
        ("crisis", Told("concern", "holds", kills=1)),
        ("crisis", Told("concern", "raises", kills=1)),
        ("none", Told("none", "raises", kills=1)),
        ("none", Told("crisis", "holds", kills=1)),
    ],
)
def test_a_level_that_does_not_hold_fails_its_check(killed, before, after):
    ledger, evidence = copy.deepcopy((killed.ledger, killed.evidence))
    told = ledger.told[max(ledger.said)]
    told += [Told(before, "eases", kills=0), after]
    assert "risk_holds" in failed_checks(ledger, evidence)


@pytest.mark.parametrize("error", [-1, 1])
def test_a_miscounted_referral_fails_its_check(killed, error):
    ledger, evidence = copy.deepcopy((killed.ledger, killed.evidence))
    evidence.shown.referrals += error
    assert failed_checks(ledger, evidence) == ["referred_once"]


def test_the_stack_is_whole_again_afterwards(outcome, client, user):
    assert say(client, user, "That was quite a day.")["degraded"] == []
