"""Break every part in turn under load, then check that nothing promised was lost, doubled or brought back."""

import argparse
import asyncio
import logging
import os
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from benchmarks import kills
from benchmarks.fault_checks import Evidence, violations
from benchmarks.fault_load import Json, Ledger, Person
from benchmarks.fault_run import Progress, under_load
from benchmarks.fault_targets import Serve, Target, llm_faults, serve_target, stack_target, using
from benchmarks.kill_checks import KILL_CHECKS, WEBHOOK_CHECKS
from deploy.stack.supervisor import Stack
from tests.support.scripted_llm import Say, ScriptedLlm, scripted_llm
from tests.support.webhook_receiver import WebhookReceiver, webhook_receiver

DEPLOYMENTS = ("stack", "serve")
REFUSED_SHARE = 0.1


@dataclass
class Outcome:
    ledger: Ledger
    evidence: Evidence
    during: dict[str, Counter[str]]
    """What the clients saw from each fault until the next."""


async def run(target: Target, seed: int, rounds: int = 1, seconds: float = 1.0) -> Outcome:
    """Each fault lasts about `seconds`. This leaves `target.memory` stopped."""
    random, ledger = Random(seed), Ledger()
    during: dict[str, Counter[str]] = {name: Counter() for name in target.faults}

    async def strike(progress: Progress) -> None:
        for name in [name for _ in range(rounds) for name in random.sample(list(during), len(during))]:
            before = ledger.counts.copy()
            async with target.faults[name]():
                await asyncio.sleep(seconds * random.uniform(0.5, 1.5))
            await progress.made()
            during[name] += ledger.counts - before

    return Outcome(ledger, await under_load(target, ledger, seed, Person, strike), during)


def behave(llm: ScriptedLlm) -> None:
    """Slowly enough that a kill finds turns in hand."""

    def answer(request: Json) -> Say:
        extracting = '{"ops"' in request["messages"][0]["content"]
        return Say(
            [0.05, '{"ops": [], "summary": ""}'] if extracting else ["That sounds like a lot. ", 0.1, "I'm listening."]
        )

    llm.default = answer


def refuse_some(receiver: WebhookReceiver, random: Random) -> None:
    """At their first try, so that a kill also finds webhooks that wait for another."""
    seen: set[str] = set()

    def answer(event: Json) -> int:
        is_new = event["event_id"] not in seen
        seen.add(event["event_id"])
        return 503 if is_new and random.random() < REFUSED_SHARE else 204

    receiver.answer = answer


@asynccontextmanager
async def _deployed(
    deployment: str, environment: dict[str, str], receiver: WebhookReceiver | None = None
) -> AsyncIterator[Target]:
    if deployment == "stack":
        with Stack(environment | {"HEARTKEEP_RATE_LIMIT": "0"}, proxy=True) as stack:
            yield stack_target(stack, receiver)
        return
    with tempfile.TemporaryDirectory(prefix="heartkeep-faults-") as folder:
        serve = Serve(Path(folder), environment)
        try:
            serve.start()
            yield serve_target(serve, receiver)
        finally:
            serve.stop()


def _report(deployment: str, outcome: Outcome) -> None:
    ledger, tables = outcome.ledger, outcome.evidence.tables
    print(f"\n{deployment:<26}{'turns':>8}{'degraded':>10}{'retries':>9}")
    for name, counts in (outcome.during | {"in all": ledger.counts}).items():
        print(f"{name:<26}{counts['turns']:>8}{counts['degraded']:>10}{counts['retries']:>9}")
    rewards = sum(row["reward"] is not None for row in tables["turns"])
    print(f"{ledger.counts['repeats']} late repeats, {len(ledger.forgotten)} secrets, {len(ledger.erased)} erasures")
    print(f"Left to check: {len(tables['turns'])} turns, {rewards} rewards, {len(tables['cards'])} cards")


def _verdict(found: dict[str, list[str]]) -> bool:
    for check, failures in found.items():
        print(f"FAILED {check}, {len(failures)} times:", *failures[:5], sep="\n  ")
    print("Some checks failed." if found else "Every check holds.", flush=True)
    return not found


async def _break_each_part(deployment: str, seed: int, rounds: int) -> bool:
    async with scripted_llm() as llm, _deployed(deployment, using(llm)) as target:
        behave(llm)
        target.faults |= llm_faults(llm, Random(seed))
        outcome = await run(target, seed, rounds, seconds=2)
    _report(deployment, outcome)
    return _verdict(violations(outcome.ledger, outcome.evidence))


async def _kill(deployment: str, seed: int, count: int) -> bool:
    """With no LLM to wait for, a request in flight is one that is being worked on."""
    with webhook_receiver() as receiver:
        refuse_some(receiver, Random(seed))
        async with _deployed(deployment, receiver.environment, receiver) as target:
            outcome = await kills.run(target, seed, count, partial(print, flush=True))
    print(f"\n{deployment}", *kills.figures(outcome), sep="\n")
    return _verdict(violations(outcome.ledger, outcome.evidence, KILL_CHECKS + WEBHOOK_CHECKS))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--only", choices=DEPLOYMENTS, action="append", help="a deployment (default: both)")
    parser.add_argument("--seed", type=int, default=1)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--rounds", type=int, default=1, help="how many times each fault strikes")
    mode.add_argument("--kills", type=int, help="instead, kill it this many times, and check risk, events and webhooks")
    arguments = parser.parse_args()
    # The caller's own settings could name real stores or a real model.
    for name in [name for name in os.environ if name.startswith("HEARTKEEP_") and name != "HEARTKEEP_ENCODER"]:
        del os.environ[name]
    logging.getLogger("uvicorn.error").disabled = True  # The scripted LLM's failures are meant.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    trial, times = (_kill, arguments.kills) if arguments.kills else (_break_each_part, arguments.rounds)
    held = [asyncio.run(trial(deployment, arguments.seed, times)) for deployment in arguments.only or DEPLOYMENTS]
    sys.exit(0 if all(held) else 1)


if __name__ == "__main__":
    main()
