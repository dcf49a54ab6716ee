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
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import httpx

from benchmarks.fault_checks import Evidence, gather, violations
from benchmarks.fault_load import Json, Ledger, Person
from benchmarks.fault_targets import Serve, Target, llm_faults, serve_target, stack_target, using
from deploy.stack.supervisor import Stack
from heartkeep_memory.retrieval import REPAIR_SECONDS
from tests.support.scripted_llm import Say, ScriptedLlm, scripted_llm

PEOPLE = 6
SETTLE_SECONDS = 60
DEPLOYMENTS = ("stack", "serve")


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
    async with httpx.AsyncClient(base_url=target.url, timeout=60, trust_env=False) as client:
        async with _under_load(client, ledger, seed) as progress:
            await progress.made()
            for name in [name for _ in range(rounds) for name in random.sample(list(during), len(during))]:
                before = ledger.counts.copy()
                async with target.faults[name]():
                    await asyncio.sleep(seconds * random.uniform(0.5, 1.5))
                await progress.made()
                during[name] += ledger.counts - before
        await _settle(client)
        profiles = {user: await _get(client, f"/api/users/{user}/profile") for user in ledger.said}
    await asyncio.to_thread(target.memory.stop)
    return Outcome(ledger, await gather(target.stores, profiles, target.logs), during)


@dataclass
class _Progress:
    ledger: Ledger
    people: list[asyncio.Task[None]]

    async def made(self) -> None:
        """Wait for some turns to be stored, so that the next fault hits a working system."""
        wanted = self.ledger.counts["turns"] + PEOPLE
        while self.ledger.counts["turns"] < wanted and not all(person.done() for person in self.people):
            await asyncio.wait(self.people, timeout=0.05)


@asynccontextmanager
async def _under_load(client: httpx.AsyncClient, ledger: Ledger, seed: int) -> AsyncIterator[_Progress]:
    ending = asyncio.Event()
    names = [f"faults-{seed}-{number}" for number in range(PEOPLE)]
    people = [Person(client, ledger, name, Random(name), leaves=name in names[:2]) for name in names]
    async with asyncio.TaskGroup() as group:
        yield _Progress(ledger, [group.create_task(person.live(ending)) for person in people])
        ending.set()


async def _settle(client: httpx.AsyncClient) -> None:
    """Let the consumer and one repair of the index finish. If they do not, the checks say so."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SETTLE_SECONDS):
            while (await _get(client, "/api/status"))["consumer_lag"]:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
    await asyncio.sleep(REPAIR_SECONDS + 1)


async def _get(client: httpx.AsyncClient, path: str) -> Json:
    answer: Json = (await client.get(path)).raise_for_status().json()
    return answer


def behave(llm: ScriptedLlm) -> None:
    """Slowly enough that a kill finds turns in hand."""

    def answer(request: Json) -> Say:
        extracting = '{"facts"' in request["messages"][0]["content"]
        return Say([0.05, '{"facts": []}'] if extracting else ["That sounds like a lot. ", 0.1, "I'm listening."])

    llm.default = answer


@asynccontextmanager
async def _deployed(deployment: str, llm: ScriptedLlm) -> AsyncIterator[Target]:
    if deployment == "stack":
        with Stack(using(llm) | {"HEARTKEEP_RATE_LIMIT": "0"}, proxy=True) as stack:
            yield stack_target(stack)
        return
    with tempfile.TemporaryDirectory(prefix="heartkeep-faults-") as folder:
        serve = Serve(Path(folder), using(llm))
        try:
            serve.start()
            yield serve_target(serve)
        finally:
            serve.stop()


def _report(deployment: str, outcome: Outcome) -> bool:
    ledger, tables = outcome.ledger, outcome.evidence.tables
    print(f"\n{deployment:<26}{'turns':>8}{'degraded':>10}{'retries':>9}")
    for name, counts in (outcome.during | {"in all": ledger.counts}).items():
        print(f"{name:<26}{counts['turns']:>8}{counts['degraded']:>10}{counts['retries']:>9}")
    rewards = sum(row["reward"] is not None for row in tables["turns"])
    print(f"{ledger.counts['repeats']} late repeats, {len(ledger.forgotten)} secrets, {len(ledger.erased)} erasures")
    print(f"Left to check: {len(tables['turns'])} turns, {rewards} rewards, {len(tables['cards'])} cards")
    found = violations(ledger, outcome.evidence)
    for check, failures in found.items():
        print(f"FAILED {check}, {len(failures)} times:", *failures[:5], sep="\n  ")
    print("Some checks failed." if found else "Every check holds.", flush=True)
    return not found


async def _run_all(deployments: list[str], seed: int, rounds: int) -> bool:
    held = []
    for deployment in deployments:
        async with scripted_llm() as llm, _deployed(deployment, llm) as target:
            behave(llm)
            target.faults |= llm_faults(llm, Random(seed))
            outcome = await run(target, seed, rounds, seconds=2)
        held.append(_report(deployment, outcome))
    return all(held)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--only", choices=DEPLOYMENTS, action="append", help="a deployment (default: both)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=1, help="how many times each fault strikes")
    arguments = parser.parse_args()
    # The caller's own settings could name real stores or a real model.
    for name in [name for name in os.environ if name.startswith("HEARTKEEP_") and name != "HEARTKEEP_ENCODER"]:
        del os.environ[name]
    logging.getLogger("uvicorn.error").disabled = True  # The scripted LLM's failures are meant.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    held = asyncio.run(_run_all(arguments.only or list(DEPLOYMENTS), arguments.seed, arguments.rounds))
    sys.exit(0 if held else 1)


if __name__ == "__main__":
    main()
