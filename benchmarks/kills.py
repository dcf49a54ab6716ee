"""Kill a deployment again and again, at seeded points within its users' requests."""

import asyncio
import os
import signal
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import pairwise
from random import Random
from typing import TypeVar, get_args

from benchmarks.fault_checks import Evidence
from benchmarks.fault_load import PATIENCE_SECONDS, Ledger
from benchmarks.fault_run import Progress, under_load
from benchmarks.fault_targets import Target
from benchmarks.kill_checks import crisis_webhooks, review_levels, spells
from benchmarks.kill_flights import Flight, Flights, Kind
from benchmarks.kill_load import WAYS, PersonAtRisk
from deploy.stack.servers import Process
from heartkeep.contracts.base import utc_now

Choice = TypeVar("Choice")


@dataclass
class Kill:
    victims: str
    at: datetime
    in_flight: list[Flight]

    @property
    def cut_off(self) -> list[Flight]:
        return [flight for flight in self.in_flight if not flight.is_whole]


@dataclass
class Outcome:
    ledger: Ledger
    evidence: Evidence
    kills: list[Kill]


async def run(target: Target, seed: int, count: int, log: Callable[[str], None]) -> Outcome:
    """The seed chooses what dies, in which kind of request, and how far into it. This leaves memory stopped."""
    random, ledger, flights = Random(seed), Ledger(), Flights()
    kills: list[Kill] = []
    victims, aims = _in_rounds(random, target.victims), _in_rounds(random, list(get_args(Kind)))

    async def strike(progress: Progress) -> None:
        for number in range(1, count + 1):
            processes, aim, share = next(victims), next(aims), random.random()
            with suppress(TimeoutError):  # Those who would send one have given up, and a check says so.
                await asyncio.wait_for(flights.part_way(aim, share), PATIENCE_SECONDS)
            kills.append(kill := Kill(" and ".join(processes), utc_now(), list(flights.open)))
            ledger.counts["kills"] += 1
            await _kill_and_restart(list(processes.values()))
            await progress.made()
            cut_off = ", ".join(flight.kind for flight in kill.cut_off) or "nothing"
            log(f"{kill.at:%H:%M:%S} {number}/{count} {kill.victims} ({aim}, {share:.0%}) cut off: {cut_off}")

    return Outcome(ledger, await under_load(target, ledger, seed, partial(PersonAtRisk, flights), strike), kills)


def _in_rounds(random: Random, choices: list[Choice]) -> Iterator[Choice]:
    """So that even a short run has each."""
    while True:
        yield from random.sample(choices, len(choices))


async def _kill_and_restart(processes: list[Process]) -> None:
    # All at once, and before any request moves on.
    for process in processes:
        assert process.pid and process.running, f"{process.log.stem} died by itself"
        os.kill(process.pid, signal.SIGKILL)
    for step in (Process.stop, Process.launch, Process.wait_until_ready):
        for process in processes:
            await asyncio.to_thread(step, process)


def levels_across_kills(ledger: Ledger) -> int:
    """How often a concern or a crisis had to be remembered from before a kill."""
    pairs = (pair for told in ledger.told.values() for pair in pairwise(told))
    return sum(old.level != "none" and new.effect == "holds" and old.kills < new.kills for old, new in pairs)


def figures(outcome: Outcome) -> Iterator[str]:
    ledger, kills, counts = outcome.ledger, outcome.kills, outcome.ledger.counts
    yield f"{len(kills)} kills: {_listed(Counter(kill.victims for kill in kills))}"
    yield f"{sum(bool(kill.cut_off) for kill in kills)} cut off a request in flight"
    yield f"Requests cut off: {_listed(Counter(flight.kind for kill in kills for flight in kill.cut_off))}"
    yield f"{counts['turns']} turns acknowledged, {counts['retries']} retries, {counts['repeats']} late repeats"
    ways = Counter({way: counts[way] for way in WAYS})
    yield f"{spells(ledger)} spells, whose messages were {_listed(ways)}"
    yield f"{levels_across_kills(ledger)} concerns and crises were asked for again after a kill"
    yield f"{len(ledger.forgotten)} secrets forgotten, {len(ledger.erased)} erasures"
    events = Counter(event["type"] for event in outcome.evidence.shown.events)
    yield f"Left to check: {len(outcome.evidence.tables['turns'])} turns, and {_listed(events)}"
    yield f"{_stored_unanswered(outcome)} of those turns were stored by a request that was cut off"
    reviews = [(len(due), len(found)) for due, found in review_levels(ledger, outcome.evidence).values()]
    yield _compared("Reviews", reviews)
    yield _compared("Crisis webhooks", crisis_webhooks(ledger, outcome.evidence).values())
    webhooks = outcome.evidence.webhooks
    distinct = len({event["event_id"] for event in webhooks})
    yield f"{distinct} webhooks verified and accepted, and {len(webhooks) - distinct} repeats under the same id"


def _compared(name: str, due_and_found: Collection[tuple[int, int]]) -> str:
    lost = sum(max(0, due - found) for due, found in due_and_found)
    doubled = sum(max(0, found - due) for due, found in due_and_found)
    total = sum(due for due, _ in due_and_found)
    return f"{name} of users who were not erased: {total} due, {lost} lost, {doubled} doubled"


def _stored_unanswered(outcome: Outcome) -> int:
    began = {(row["user_id"], row["request_id"]): row["at"] for row in outcome.evidence.tables["turns"]}
    cut_off = {(flight.user, flight.request_id): kill.at for kill in outcome.kills for flight in kill.cut_off}
    return sum(request in began and began[request] < at for request, at in cut_off.items())


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())
