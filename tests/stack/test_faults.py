"""The short fault run, and proof that its checks can fail."""

import asyncio
import copy
from random import Random

import pytest

from benchmarks.fault_checks import violations
from benchmarks.fault_targets import Serve, llm_faults, serve_target, stack_target, using
from benchmarks.faults import behave, run
from heartkeep_memory.affective.learning import Felt
from heartkeep_memory.affective.tier import fold
from heartkeep_memory.storage.records import Tier
from tests.stack.driving import say


@pytest.fixture(scope="module")
def outcome(stack):
    try:
        return asyncio.run(run(stack_target(stack), seed=7, seconds=0.3))
    finally:
        if not stack.process("memory").running:
            stack.process("memory").start()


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


def lose_a_turn(ledger, evidence, user):
    evidence.tables["turns"].remove(evidence.turns_of(user)[-1])


def store_a_turn_twice(ledger, evidence, user):
    last = evidence.turns_of(user)[-1]
    evidence.tables["turns"].append(last | {"number": last["number"] + 1})


def swap_two_turns(ledger, evidence, user):
    first, second, *_ = evidence.turns_of(user)
    first["number"], second["number"] = second["number"], first["number"]


def feel_a_turn_twice(ledger, evidence, user):
    row, first = evidence.user(user), evidence.turns_of(user)[0]
    again = Felt.model_validate({name: first[name] for name in Felt.model_fields})
    row["affective"] = fold(Tier.model_validate(row["affective"]), again).model_dump(mode="json")


def count_a_reward_twice(ledger, evidence, user):
    evidence.profiles[user]["strategies"].setdefault("active_listening", {"uses": 0})["uses"] += 1


def lose_feedback(ledger, evidence, user):
    ledger.said[user][0].helpful = True
    evidence.turns_of(user)[0].update(context="any", reward=0.5)


def lose_a_vector(ledger, evidence, user):
    evidence.points.pop()


def keep_a_stray_vector(ledger, evidence, user):
    evidence.points.add(1)


def bring_a_secret_back(ledger, evidence, user):
    evidence.tables["cards"][0]["text"] += min(ledger.forgotten).upper()


def log_a_secret(ledger, evidence, user):
    evidence.files["memory-1.log"] += min(ledger.forgotten).encode()


def bring_a_user_back(ledger, evidence, user):
    evidence.tables["users"].append(evidence.user(user) | {"id": min(ledger.erased)})


@pytest.mark.parametrize(
    ("tamper", "check"),
    [
        (lose_a_turn, "stored_once"),
        (store_a_turn_twice, "stored_once"),
        (swap_two_turns, "stored_once"),
        (feel_a_turn_twice, "felt_once"),
        (count_a_reward_twice, "rewarded_once"),
        (lose_feedback, "rewarded_once"),
        (lose_a_vector, "index_agrees"),
        (keep_a_stray_vector, "index_agrees"),
        (bring_a_secret_back, "stays_forgotten"),
        (log_a_secret, "stays_forgotten"),
        (bring_a_user_back, "stays_forgotten"),
    ],
)
def test_a_tampered_result_fails_its_check(outcome, tamper, check):
    ledger, evidence = copy.deepcopy((outcome.ledger, outcome.evidence))
    tamper(ledger, evidence, max(ledger.said))
    assert check in violations(ledger, evidence)


def test_the_stack_is_whole_again_afterwards(outcome, client, user):
    assert say(client, user, "That was quite a day.")["degraded"] == []
